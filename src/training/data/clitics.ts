/** Some Arabic treebanks put spaces around every clitic. Learnt as it is, such text would teach that no token is ever cut. */
import { isEnclitic, isParticle, isProclitic, isPronoun, joinClitics } from "../../document/clitics.ts";
import type { Sentence, Word } from "../../document/document.ts";
import { areJoined } from "../../document/multiwords.ts";

/** One sentence in this many stays as it is, since the model will also be given such words to parse. */
const KEPT_APART = 4;

const isArabic = (word?: Word): word is Word => /^\+?[ء-يٱ]/.test(word?.form ?? "");

/** A word's form with CATiB's `+`, if it has one or is a clitic by its letters, its tag and its tree. */
function marked(word: Word, previous?: Word, next?: Word): string {
  const { form, upos, id, head } = word;
  if (isProclitic(form) || isEnclitic(form) || upos === "X") return form;
  // هم, هما and هن also stand alone, as subjects.
  const leans = !/^ه\p{M}*[من]/u.test(form) || head === id - 1 || previous?.head === id || previous?.head === head;
  if (upos === "PRON" && isPronoun(form) && isArabic(previous) && leans) return `+${form}`;
  return isParticle(form) && isArabic(next) ? `${form}+` : form;
}

/** If most of a treebank's proclitics stand alone, rewrites its sentences' text as people write it. */
export function rejoinClitics(sentences: Sentence[]): void {
  let balance = 0;
  for (const sentence of sentences) {
    sentence.words.forEach((word, w) => {
      const next = sentence.words[w + 1];
      if (word.head !== null && isParticle(word.form) && isArabic(next))
        balance += areJoined(sentence, word, next) || word.start === next.start ? -1 : 1;
    });
  }
  for (const sentence of balance > 0 ? sentences.filter((_, s) => s % KEPT_APART < KEPT_APART - 1) : []) {
    const { words } = sentence;
    if (words.length === 0 || sentence.multiwords.length > 0) continue;
    const forms = words.map((word, w) => marked(word, words[w - 1], words[w + 1]));
    joinClitics(
      sentence,
      forms,
      words.map((word, w) => word.start === words[w - 1]?.end),
    );
  }
}
