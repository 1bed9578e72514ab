import type { Word } from "./document.ts";

const CLAUSAL = new Set(["conj", "parataxis", "advcl", "dep"]);
const SUBORDINATORS = new Set(
  `如果 若 虽然 虽 尽管 因为 因 由于 即使 只要 一旦 除非 无论 为了 以 当 时 后 之后 前
   雖然 雖 儘管 因為 由於 無論 為了 當 時 後 之後`.split(/\s+/),
);

const universal = (word: Word): string => word.deprel.split(":")[0];

export const isChineseComma = (form: string): boolean => form === "，" || form === ",";

/**
 * The ids of the Chinese commas that end a sentence: those between loosely joined, complete clauses.
 *
 * The top clauses are the root and, repeatedly, their coordinated and adverbial children, unless subordinated.
 * Each word other than punctuation belongs to its nearest top clause. A comma counts when no top clause has words on
 * both sides of it, and the clause of the next word has a subject. The clause before needs none: Chinese drops subjects.
 */
export function sentenceEndingCommas(words: Word[]): number[] {
  const children: Word[][] = Array.from({ length: words.length + 1 }, () => []);
  for (const word of words) children[word.head ?? 0].push(word);
  const subordinated = (clause: Word): boolean =>
    children[clause.id].some(
      (child) => universal(child) === "case" || (universal(child) === "mark" && SUBORDINATORS.has(child.form)),
    );
  const hasSubject = (clause: number): boolean => children[clause].some((child) => /^[nc]subj$/.test(universal(child)));

  const clauseOf = new Int32Array(words.length + 1);
  const queue = [...children[0]];
  for (const word of queue) {
    const head = word.head ?? 0;
    const top = head === 0 || (clauseOf[head] === head && CLAUSAL.has(universal(word)) && !subordinated(word));
    clauseOf[word.id] = top ? word.id : clauseOf[head];
    queue.push(...children[word.id]);
  }

  const isContent = (word: Word): boolean => word.upos !== "PUNCT";
  const lastWordOf = new Int32Array(words.length + 1);
  for (const word of words) if (isContent(word)) lastWordOf[clauseOf[word.id]] = word.id;

  const commas: number[] = [];
  let waiting: number[] = [];
  let reach = 0;
  for (const word of words) {
    if (isContent(word)) {
      const clause = clauseOf[word.id];
      if (hasSubject(clause)) commas.push(...waiting);
      waiting = [];
      reach = Math.max(reach, lastWordOf[clause]);
    } else if (isChineseComma(word.form) && reach > 0 && reach < word.id) {
      waiting.push(word.id);
    }
  }
  return commas;
}
