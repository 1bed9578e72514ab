import { documentOfTexts } from "../../document/assemble.ts";
import type { Document } from "../../document/document.ts";
import { oneLine } from "../../document/spacing.ts";
import type { Model } from "../../pipeline/model.ts";

/** The same sentences and paragraphs, with the words and trees that a model gives them. */
export async function withSilverTrees(document: Document, model: Model): Promise<Document> {
  const lines = document.sentences.map(({ text }) => oneLine(text)).join("\n");
  const { sentences } = await model.parse(lines, { presegmented: true });
  sentences.forEach((sentence, s) => {
    sentence.newParagraph = document.sentences[s].newParagraph;
    const id = sentence.words.length;
    (sentence.multiwords.find(({ last }) => last === id) ?? sentence.words[id - 1]).misc = "_";
  });
  return documentOfTexts(sentences, { id: document.id, genre: document.genre });
}
