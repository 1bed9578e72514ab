import { copySentence, newSentence } from "../document/assemble.ts";
import type { Sentence } from "../document/document.ts";
import { surfaceTokens } from "../document/spacing.ts";
import { unwrap } from "../document/unwrap.ts";
import { writeConllu } from "../formats/conll/conllu.ts";
import type { Shown } from "./draft.ts";
import { html } from "./elements.ts";

/** One sentence a line, with a blank line between paragraphs. */
export const examplesOf = (shown: Shown[]): string[] =>
  shown.map(({ text, newParagraph }, s) => `${newParagraph && s > 0 ? "\n" : ""}${unwrap(text)}\n`);

/** A sentence without a tree gets its tokens as words. */
export async function conlluOf(text: string, shown: Shown[], trees: Map<string, Sentence>): Promise<string[]> {
  const sentences = shown.map((own, s) => {
    const tree = trees.get(own.text);
    if (tree === undefined) return newSentence(own);
    const sentence = { ...copySentence(tree), newParagraph: own.newParagraph };
    const tokens = surfaceTokens(sentence);
    tokens[tokens.length - 1].misc = shown[s + 1]?.start === own.end ? "SpaceAfter=No" : "_";
    return sentence;
  });
  const blocks: string[] = [];
  for await (const block of writeConllu([{ text, sentences }])) blocks.push(block);
  return blocks;
}

export function save(name: string, parts: string[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "text/plain;charset=utf-8" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
