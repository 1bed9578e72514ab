import { documentOfWords, type Heading, isUnspaced, newSentence, newWord, withWords } from "./assemble.ts";
import type { Document, Sentence, Span } from "./document.ts";
import { edgeWords, oneLine, surfaceTokens } from "./spacing.ts";

/** Among given tokens, this one parts paragraphs. */
export const PARAGRAPH_MARK = "\n";

const LATIN_PAIR = /^[\p{sc=Latin}\d]{2}/u;

/** Lays given tokens out as a document. A sentence ends after each token whose label is true, and after the last. */
export function documentOfTokens(forms: string[], labels: boolean[], heading: Heading = {}, line?: number): Document {
  const unspaced = isUnspaced(forms.join(""));
  const sentences: Sentence[] = [];
  let open = false;
  let newParagraph = true;
  const words = forms.map((given, i) => {
    const form = oneLine(given.trim());
    const last = sentences.at(-1)?.words.at(-1);
    if (form === "") {
      open &&= !labels[i];
      newParagraph ||= given.includes(PARAGRAPH_MARK);
      return undefined;
    }
    if (last && newParagraph && open) last.misc = "SpacesAfter=\\n\\n";
    if (last && !newParagraph && unspaced && !LATIN_PAIR.test(last.form.slice(-1) + form)) last.misc = "SpaceAfter=No";
    if (!open) sentences.push(newSentence({ newParagraph, line }));
    const sentence = sentences[sentences.length - 1];
    sentence.words.push(newWord(sentence.words.length + 1, form));
    open = !labels[i];
    newParagraph = false;
    return sentence.words.at(-1);
  });

  const document = documentOfWords(sentences, heading);
  let end = 0;
  document.tokens = words.map((word, i) => {
    const start = word?.start ?? end;
    end = word?.end ?? end;
    return { text: forms[i], start, end };
  });
  return document;
}

/** The tokens that a document was given as, or else its own, with a mark between paragraphs. */
export function tokensOf(document: Document): Span[] {
  if (document.tokens) return document.tokens;
  const tokens: Span[] = [];
  for (const given of document.sentences) {
    const sentence = withWords(given, document.text);
    const before = tokens.at(-1)?.end;
    if (sentence.newParagraph && before) tokens.push({ text: PARAGRAPH_MARK, start: before, end: before });
    for (const token of surfaceTokens(sentence)) {
      const [first, last] = edgeWords(sentence, token);
      tokens.push({ text: token.form, start: first.start as number, end: last.end as number });
    }
  }
  return tokens;
}

/** For each token, 1 if a sentence ends with it or inside it. Paragraph marks get 0. */
export function labelTokens(tokens: Span[], sentences: Pick<Span, "end">[]): number[] {
  let next = 0;
  return tokens.map(({ start, end }) => {
    const before = next;
    while (start < end && next < sentences.length && sentences[next].end <= end) next++;
    return Number(next > before);
  });
}

/** The same text and tokens in other sentences, such as a segmenter's, without trees. No token is cut. */
export function resegment(document: Document, segments: (Pick<Span, "end"> & { score?: number })[]): Document {
  const sentences: Sentence[] = [];
  let next = 0;
  let open = false;
  for (const given of document.sentences) {
    const old = withWords(given, document.text);
    for (const token of surfaceTokens(old)) {
      const [first, last] = edgeWords(old, token);
      if (!open) sentences.push(newSentence({ start: first.start, newParagraph: old.newParagraph && first.id === 1 }));
      const sentence = sentences[sentences.length - 1];
      const shift = sentence.words.length + 1 - first.id;
      if (!("id" in token))
        sentence.multiwords.push({ ...token, first: token.first + shift, last: token.last + shift });
      for (const { id, form, misc, start, end } of old.words.slice(first.id - 1, last.id)) {
        sentence.words.push(newWord(id + shift, form, misc, start, end));
      }
      sentence.end = last.end as number;
      for (open = true; next < segments.length && segments[next].end <= sentence.end; next++) {
        open = false;
        sentence.score = segments[next].score;
      }
    }
  }
  for (const sentence of sentences) sentence.text = document.text.slice(sentence.start, sentence.end);
  return { ...document, sentences, verbatim: false };
}
