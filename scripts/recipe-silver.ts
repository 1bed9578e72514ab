/** Silver trees: a trained model's parses, for corpora that have only sentences or only text. */
import { pMapIterable } from "p-map";
import { writeConllu } from "../src/formats/conllu.ts";
import { readDocuments } from "../src/formats/documents.ts";
import { writeOutput } from "../src/formats/files.ts";
import { load } from "../src/load.ts";
import { Random } from "../src/training/random.ts";
import { withSilverTrees } from "../src/training/silver.ts";

/** Keeps each corpus's own sentences, and gives them trees. */
export async function silverSentences(
  name: string,
  files: [from: string, to: string][],
  threads?: number,
): Promise<void> {
  const model = await load(name, { threads });
  for (const [from, to] of files) {
    const documents = pMapIterable(readDocuments(from), (document) => withSilverTrees(document, model), {
      concurrency: 8,
    });
    await writeOutput(to, writeConllu(documents));
  }
  await model.close();
}

const PASSAGE = 2500;

/** Parses about so many characters of each corpus of text, in passages drawn from all over it. */
export async function silverText(
  name: string,
  sources: { file: string; characters: number }[],
  to: string,
  threads?: number,
): Promise<void> {
  const random = new Random(1);
  const chosen: string[] = [];
  for (const { file, characters } of sources) {
    const passages: string[] = [];
    for await (const { text } of readDocuments(file)) {
      passages.push("");
      for (const line of text.split("\n")) {
        if (passages[passages.length - 1].length > PASSAGE) passages.push("");
        passages[passages.length - 1] += `${line.replace(/^#+ /, "")}\n\n`;
      }
    }
    let left = characters;
    for (const passage of random.shuffled(passages)) {
      if (left > 0 && passage.trim() !== "") chosen.push(passage);
      left -= passage.length;
    }
  }
  const model = await load(name, { threads });
  await writeOutput(to, writeConllu(pMapIterable(chosen, (text) => model.parse(text), { concurrency: 48 })));
  await model.close();
}
