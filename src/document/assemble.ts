import { tokenize } from "../text/tokens.ts";
import type { Document, Sentence, Word } from "./document.ts";
import { wordLengths } from "./multiwords.ts";
import { spaceAfter, spelledSpace, surfaceTokens } from "./spacing.ts";

/** What a document has beside its text and sentences. */
export type Heading = Omit<Document, "text" | "sentences">;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** A sentence that is yet to be laid out in a document. */
export function newSentence(fields: Partial<Sentence> = {}): Sentence {
  return {
    text: "",
    start: 0,
    end: 0,
    newParagraph: false,
    comments: [],
    words: [],
    multiwords: [],
    emptyNodes: [],
    ...fields,
  };
}

/** A word of which only the form is known. */
export function newWord(id: number, form: string, misc = "_", start?: number, end?: number): Word {
  return {
    id,
    form,
    lemma: "_",
    upos: "_",
    xpos: "_",
    feats: "_",
    head: null,
    deprel: "_",
    deps: "_",
    misc,
    start,
    end,
  };
}

/** Whether a text is mostly Chinese or Japanese. One character of theirs says as much as three letters. */
export function isUnspaced(text: string): boolean {
  const others = text.replace(UNSPACED, "");
  return others.length < text.length && 3 * (text.length - others.length) > others.replace(/\P{L}/gu, "").length;
}

/** Words get their own parts of a multiword token, but in a contraction each gets the whole. */
function placeWords(words: Word[], token: string, start: number): void {
  const lengths = wordLengths(
    token,
    words.map(({ form }) => form),
  );
  let at = start;
  words.forEach((word, w) => {
    word.start = at;
    word.end = at + (lengths?.[w] ?? token.length);
    if (lengths) at = word.end;
  });
}

/** Lays sentences out by their forms and MISC, and sets their text and all offsets in place. */
export function documentOfWords(sentences: Sentence[], heading: Heading = {}): Document {
  let text = "";
  let lastMisc: string | undefined;
  for (const sentence of sentences) {
    const tokens = surfaceTokens(sentence);
    const before = spelledSpace(tokens[0].misc, "SpacesBefore") ?? "";
    if (lastMisc !== undefined) {
      const spelled = before !== "" || lastMisc.includes("SpacesAfter=");
      text += sentence.newParagraph && !spelled ? "\n\n" : spaceAfter(lastMisc);
    }
    text += before;
    const start = text.length;
    const parts: string[] = [];
    let at = start;
    for (const token of tokens) {
      if (at > start) {
        const gap = spaceAfter(lastMisc as string);
        parts.push(gap);
        at += gap.length;
      }
      const form = spelledSpace(token.misc, "Verbatim") ?? spelledSpace(token.misc, "SpacesInToken") ?? token.form;
      if ("id" in token) {
        token.start = at;
        token.end = at + form.length;
      } else placeWords(sentence.words.slice(token.first - 1, token.last), form, at);
      parts.push(form);
      at += form.length;
      lastMisc = token.misc;
    }
    sentence.text = parts.join("");
    sentence.start = start;
    sentence.end = at;
    text += sentence.text;
  }
  return { ...heading, text: text + (spelledSpace(lastMisc ?? "_", "SpacesAfter") ?? ""), sentences };
}

/**
 * Lays sentences out by their text, and moves all offsets in place. A space joins them; in Chinese and Japanese nothing
 * does, unless two Latin words or numbers would run together.
 */
export function documentOfTexts(sentences: Sentence[], heading: Heading = {}): Document {
  const unspaced = isUnspaced(sentences.map((sentence) => sentence.text).join(""));
  let text = "";
  let last = "";
  for (const sentence of sentences) {
    const glued = unspaced && !/^[\p{sc=Latin}\d]{2}/u.test(last + sentence.text[0]);
    if (text !== "") text += sentence.newParagraph ? "\n\n" : glued ? "" : " ";
    const shift = text.length - sentence.start;
    for (const word of sentence.words) {
      if (word.start === undefined || word.end === undefined) continue;
      word.start += shift;
      word.end += shift;
    }
    sentence.start = text.length;
    text += sentence.text;
    sentence.end = text.length;
    last = sentence.text.slice(-1);
  }
  return { ...heading, text, sentences };
}

/** The sentences of paragraphs of text, trimmed, without the blank ones. */
export function sentencesOfParagraphs(paragraphs: string[][], line?: number): Sentence[] {
  return paragraphs.flatMap((paragraph) =>
    paragraph
      .map((text) => text.trim())
      .filter(Boolean)
      .map((text, i) => newSentence({ text, newParagraph: i === 0, line })),
  );
}

/** A copy whose offsets, comments and words can change without touching the original. */
export function copySentence(sentence: Sentence): Sentence {
  return {
    ...sentence,
    comments: [...sentence.comments],
    words: sentence.words.map((word) => ({ ...word })),
    multiwords: sentence.multiwords.map((token) => ({ ...token })),
  };
}

/** The sentence itself if it has words, and otherwise a copy whose words are the tokens of its text. */
export function withWords(sentence: Sentence, documentText: string): Sentence {
  if (sentence.words.length > 0) return sentence;
  const { starts, ends } = tokenize(sentence.text);
  const words = starts.map((from, i) => {
    const [start, end] = [sentence.start + from, sentence.start + ends[i]];
    const glued = /\S/.test(documentText[end] ?? "");
    return newWord(i + 1, sentence.text.slice(from, ends[i]), glued ? "SpaceAfter=No" : "_", start, end);
  });
  return { ...sentence, words };
}

/** What a document says of itself, without what holds only for its present text. */
export function headingOf({ text: _text, sentences: _sentences, tokens: _tokens, ...heading }: Document): Heading {
  return heading;
}
