import { copySentence, newSentence } from "../document/assemble.ts";
import type { Sentence } from "../document/document.ts";
import { surfaceTokens } from "../document/spacing.ts";
import { unwrap } from "../document/unwrap.ts";
import { writeConllu } from "../formats/conll/conllu.ts";
import type { Shown } from "./work/draft.ts";

/** One sentence a line, with a blank line between paragraphs. */
export const examplesOf = (shown: Shown[]): string[] =>
  shown.map(({ text, newParagraph }, s) => `${newParagraph && s > 0 ? "\n" : ""}${unwrap(text)}\n`);

/** A sentence without a tree gets its tokens as words. */
export async function conlluOf(shown: Shown[], trees: Map<string, Sentence>): Promise<string[]> {
  let text = "";
  const sentences = shown.map((own, s) => {
    const { newParagraph } = own;
    const start = text.length;
    const isGlued = shown[s + 1]?.space === "" && !shown[s + 1].newParagraph;
    text += isGlued ? own.text : `${own.text} `;
    const tree = trees.get(own.text);
    if (tree === undefined) return newSentence({ text: own.text, start, end: start + own.text.length, newParagraph });
    const sentence = { ...copySentence(tree), newParagraph };
    const last = surfaceTokens(sentence).at(-1) as { misc: string };
    const kept = last.misc.split("|").filter((attribute) => !/^(_$|Spaces?After=)/.test(attribute));
    last.misc = [...kept, ...(isGlued ? ["SpaceAfter=No"] : [])].join("|") || "_";
    return sentence;
  });
  const blocks: string[] = [];
  for await (const block of writeConllu([{ text, sentences }])) blocks.push(block);
  return blocks;
}

export function save(name: string, parts: string[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
