/** How often a folder's ONNX graphs decide otherwise than the PyTorch weights that training left in it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeDocuments } from "../../src/formats/documents.ts";
import { diskFolder } from "../../src/model/folder/disk.ts";
import { readManifest } from "../../src/model/folder/manifest.ts";
import { Network } from "../../src/model/network/network.ts";
import { frameOf } from "../../src/training/batches/batch.ts";
import { ExampleBuilder } from "../../src/training/batches/example.ts";
import { markUnit, readCorpus } from "../../src/training/data/corpus.ts";
import type { Marked } from "../../src/training/data/marked.ts";
import { sourceSchema } from "../../src/training/options.ts";
import { runPython, SCRIPTS } from "../../src/training/run/python.ts";
import { withModel } from "../recipe/label.ts";

/** Writes trees for passages that no model has learnt, as they are and without marks and capitals. */
export async function writePassages(file: string): Promise<void> {
  const text = ["arabic", "english", "chinese"]
    .map((name) => readFileSync(`test/fixtures/accuracy/${name}.lines`, "utf8"))
    .join("\n")
    .replace(/(?<=.)\n(?=.)/g, " ");
  const both = `${text}\n${text.toLowerCase().replace(/\p{P}/gu, "")}`;
  await writeDocuments(file, [await withModel("small", 1, (model) => model.parse(both))]);
}

/** For each kind of decision, how many differ, and of how many. Each paragraph of `file` is one window. */
export async function disagreement(folder: string, file: string): Promise<Record<string, [number, number]>> {
  const manifest = await readManifest(diskFolder(folder));
  const { tokenizer } = await Network.open(diskFolder(folder), manifest);
  const builder = new ExampleBuilder(tokenizer, manifest);
  const corpus = await readCorpus(sourceSchema.parse({ file }));
  const paragraphs: Marked[][] = [[]];
  for (const unit of corpus.units) {
    paragraphs[paragraphs.length - 1].push(...markUnit(corpus, unit, "flat-orig"));
    if (unit.endsParagraph) paragraphs.push([]);
  }
  const input = paragraphs
    .filter((tokens) => tokens.length > 0)
    .map((tokens) => frameOf([builder.build({ tokens, opens: true, closes: true }, true)]));
  let printed = "";
  const onLine = (line: string): void => {
    printed = line;
  };
  await runPython(join(SCRIPTS, "trainer", "parity.py"), [folder], { input, onLine });
  return JSON.parse(printed);
}
