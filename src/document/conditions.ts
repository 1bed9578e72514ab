import { copySentence, headingOf, isUnspaced } from "./assemble.ts";
import { commentValue, GENRE, NEWDOC, NEWPAR, TEXT, textComment } from "./comments.ts";
import type { Document, Sentence } from "./document.ts";
import { pruneWords } from "./prune.ts";
import { edgeWords, spaceAfter, surfaceTokens, withAttribute, withoutAttributes } from "./spacing.ts";

/** With paragraphs (pa) or without (np), and the same without punctuation. */
export const CONDITIONS = ["pa", "np", "nopnx-pa", "nopnx-np"] as const;
export type Condition = (typeof CONDITIONS)[number];

export const PUNCTUATION = /[\p{P}\p{S}]/u;
/** A stretch of what a condition removes, with the white space in and around it. */
const MARKS = /[\s\p{P}\p{S}]+/gu;
const MARKS_AND_DIGITS = /[\s\p{P}\p{S}\p{Nd}]+/gu;
/** Where this share of sentences begins or ends with a number, as verses and articles do, numbers give boundaries away. */
const NUMBERED = 0.6;

/** Holds the place of a character that leaves nothing behind. It counts as white space, but is never written. */
const CLOSED_UP = "\uFEFF";
const BESIDE_UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u;

/** Whether a mark with no space around it lies inside a word or number, as in don't, U.S and 3,000. */
export function isInnerMark(before: string, mark: string, after: string): boolean {
  return /^['’.]$/.test(mark) || (/^[,:٫٬]$/.test(mark) && /\p{Nd}$/u.test(before) && /^\p{Nd}/u.test(after));
}

/**
 * The text with its offsets unchanged, and white space in place of the removed characters. A space would give away where
 * a mark was in Chinese, and would break a word at an inner mark, so those places are closed up.
 */
function blank(text: string, removed: RegExp): string {
  return text.replaceAll(CLOSED_UP, " ").replace(removed, (found: string, at: number, whole: string) => {
    if (found.trim() === "") return found;
    const before = [...whole.slice(Math.max(at - 2, 0), at)].at(-1) ?? "";
    const [after = ""] = whole.slice(at + found.length, at + found.length + 2);
    const closes = BESIDE_UNSPACED.test(before + after) || isInnerMark(before, found, after);
    return (closes ? CLOSED_UP : " ").repeat(found.length);
  });
}

function charactersToRemove({ sentences }: Document): RegExp {
  const bare = sentences.map(({ text }) => blank(text, MARKS).trim()).filter(Boolean);
  const numbered = bare.filter((text) => /^\p{Nd}|\p{Nd}$/u.test(text));
  return numbered.length >= NUMBERED * bare.length ? MARKS_AND_DIGITS : MARKS;
}

/** A form without the removed characters. CATiB's `+` on a clitic is not part of the text, and stays. */
function bareForm(form: string, written: string, removed: RegExp): string {
  const bare = blank(form, removed).replaceAll(CLOSED_UP, "").trim().replace(/\s+/g, " ");
  if (bare === "" || !form.includes("+") || written.includes("+")) return bare;
  return `${form.startsWith("+") ? "+" : ""}${bare}${form.endsWith("+") ? "+" : ""}`;
}

/** Takes the removed characters out of a sentence's words. A multiword token that a space now parts becomes its words. */
function stripWords(sentence: Sentence, text: string, removed: RegExp): Sentence {
  sentence.multiwords = sentence.multiwords.filter((token) => {
    const spelled = sentence.words[token.first - 1].end !== sentence.words[token.last - 1].end;
    token.form = bareForm(token.form, token.form, removed);
    return !(spelled && token.form.includes(" "));
  });
  const keep = sentence.words.map((word) => {
    word.form = bareForm(word.form, text.slice(word.start, word.end), removed);
    return word.form !== "";
  });
  return keep.includes(false) ? pruneWords(sentence, keep) : sentence;
}

/** Builds the new text, and moves every offset and each token's MISC to match. */
class TextBuilder {
  text = "";
  private readonly moved: Int32Array;
  private readonly blanked: string;
  private end = 0;

  constructor(
    blanked: string,
    private readonly closesUp: boolean,
  ) {
    this.blanked = blanked;
    this.moved = new Int32Array(blanked.length + 1).fill(-1);
  }

  add(sentence: Sentence, gap: (written: string, neighbours: string) => string): void {
    const from = sentence.start;
    const parts: string[] = [];
    let at = -1;
    for (const { 0: run, index } of this.blanked.slice(from, sentence.end).matchAll(/\S+/g)) {
      if (at < 0) {
        const neighbours = this.blanked.slice(Math.max(this.end - 1, 0), this.end) + run[0];
        if (this.text !== "") this.text += gap(this.blanked.slice(this.end, from + index), neighbours);
        at = sentence.start = this.text.length;
      } else if (!this.closesUp || this.blanked[this.end] !== CLOSED_UP) {
        parts.push(" ");
        at++;
      }
      for (let i = 0; i < run.length; i++) this.moved[from + index + i] = at + i;
      parts.push(run);
      at += run.length;
      this.end = from + index + run.length;
    }
    sentence.text = parts.join("");
    this.text += sentence.text;
    sentence.end = this.text.length;
  }

  moveWords(sentence: Sentence): void {
    for (const word of sentence.words) {
      let [first, last] = [word.start as number, (word.end as number) - 1];
      while (first < last && this.moved[first] < 0) first++;
      while (first < last && this.moved[last] < 0) last--;
      word.start = Math.max(sentence.start, this.moved[first]);
      word.end = Math.max(word.start, this.moved[last] + 1);
    }
    for (const token of surfaceTokens(sentence)) {
      const glued = /\S/.test(this.text[edgeWords(sentence, token)[1].end as number] ?? "");
      if (spaceAfter(token.misc) === (glued ? "" : " ") && !/Spaces|TokenRange/.test(token.misc)) continue;
      token.misc = withoutAttributes(token.misc, /^(SpaceAfter|Spaces(After|Before|InToken)|TokenRange)$/);
      if (glued) token.misc = withAttribute(token.misc, "SpaceAfter=No");
    }
  }
}

/** A document under one of the paper's conditions. Sentences of punctuation alone disappear with it. */
export function applyCondition(document: Document, condition: Condition): Document {
  if (condition === "pa") return document;
  const removed = condition === "np" ? undefined : charactersToRemove(document);
  const blanked = removed ? blank(document.text, removed) : document.text;
  const unspaced = isUnspaced(document.text);
  const builder = new TextBuilder(blanked, removed !== undefined);
  const sentences: Sentence[] = [];
  // What a vanished sentence said of its document and paragraph goes to the next one.
  const opening = new Map<RegExp, string>();
  let newParagraph = false;
  for (const original of document.sentences) {
    newParagraph ||= original.newParagraph;
    if (blanked.slice(original.start, original.end).trim() === "") {
      for (const kind of [NEWDOC, GENRE, NEWPAR]) {
        const comment = original.comments.find((line) => kind.test(line));
        if (comment) opening.set(kind, comment);
      }
      continue;
    }
    const sentence = removed ? stripWords(copySentence(original), document.text, removed) : copySentence(original);
    const parted = newParagraph && condition === "nopnx-pa";
    builder.add(sentence, (gap, neighbours) => {
      if (parted) return "\n\n";
      if (removed) return gap === "" || BESIDE_UNSPACED.test(neighbours) ? "" : " ";
      return gap === "" || (unspaced && gap[0] === "\n" && gap.endsWith("\n")) ? "" : " ";
    });

    const inherited = [...opening].flatMap(([kind, comment]) =>
      commentValue(sentence.comments, kind) === undefined ? comment : [],
    );
    sentence.comments = [...inherited, ...sentence.comments]
      .filter((comment) => condition === "nopnx-pa" || !/^#\s*newpar/.test(comment))
      .map((comment) => (TEXT.test(comment) && sentence.text !== original.text ? textComment(sentence.text) : comment));
    sentence.newParagraph = parted || sentences.length === 0;
    sentences.push(sentence);
    opening.clear();
    newParagraph = false;
  }
  for (const sentence of sentences) builder.moveWords(sentence);
  return { ...headingOf(document), text: builder.text, sentences };
}

/** The conditions that make a difference on these documents. */
export function conditionsOf(documents: Document[]): Condition[] {
  const paragraphs = documents.some(({ sentences }) => sentences.some(({ newParagraph }, i) => i > 0 && newParagraph));
  const punctuated = documents.some(({ text }) => PUNCTUATION.test(text));
  return CONDITIONS.filter((name) => (paragraphs || name.endsWith("np")) && (punctuated || name.startsWith("nopnx")));
}
