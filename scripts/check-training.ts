/** Trains briefly through the built command, and checks that the result resumes, loads and agrees with PyTorch. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { diskFolder } from "../src/model/folder/disk.ts";
import { readManifest } from "../src/model/folder/manifest.ts";
import { Network } from "../src/model/network/network.ts";
import { frameOf } from "../src/training/batches/batch.ts";
import { ExampleBuilder } from "../src/training/batches/example.ts";
import { markUnit, readCorpus } from "../src/training/data/corpus.ts";
import { sourceSchema } from "../src/training/options.ts";
import { runPython, SCRIPTS } from "../src/training/run/python.ts";
import { train } from "../src/training/train.ts";

const TREES = "treebanks/samples/trees.conllu";
const work = mkdtempSync(join(tmpdir(), "fasila-training-"));
const fasila = (...args: string[]): string =>
  execFileSync(process.execPath, ["dist/cli/main.js", ...args], { encoding: "utf8" });

async function checkAgreement(folder: string, tolerance: number): Promise<void> {
  const manifest = await readManifest(diskFolder(folder));
  const { tokenizer } = await Network.open(diskFolder(folder), manifest);
  const builder = new ExampleBuilder(tokenizer, manifest);
  const corpus = await readCorpus(sourceSchema.parse({ file: TREES }));
  const input = corpus.units.map((unit) =>
    frameOf([builder.build({ tokens: markUnit(corpus, unit, "flat-orig"), opens: true, closes: true }, false)]),
  );
  let differences: Record<string, number> = {};
  const onLine = (line: string): void => {
    differences = JSON.parse(line);
  };
  await runPython(join(SCRIPTS, "trainer", "parity.py"), [folder], { input, onLine });
  assert.equal(Object.keys(differences).length, 5);
  for (const [output, difference] of Object.entries(differences))
    assert(difference < tolerance, `${output} differs by ${difference}`);
  console.log(`ONNX and PyTorch differ by at most ${Math.max(...Object.values(differences)).toPrecision(2)}`);
}

for (const [init, tolerance, ...flags] of [
  ["small", 1e-4, "--float"],
  ["small", 0.1],
  ["base", 0.25],
] as const) {
  const out = join(work, init + flags.join(""));
  fasila(
    "train",
    TREES,
    "--dev",
    TREES,
    "--init",
    init,
    "--steps",
    "4",
    "--batch",
    "150",
    "--rate",
    "0.0002",
    "-o",
    out,
    ...flags,
  );
  await checkAgreement(out, tolerance);
  assert.equal(
    fasila("segment", "--model", out, "treebanks/samples/chinese.txt").split("\n")[1],
    "村口有一座小图书馆。",
  );
}

// Narrowing by a few units changes no sentence of a sample.
const narrowed = join(work, "narrowed");
const network = { width: 312, rank: 128, wordHidden: 156, wordRank: 128 };
await train({ train: [TREES], init: "small", network, steps: 0, batch: 600, out: narrowed });
const [before, after] = ["small", narrowed].map((model) =>
  fasila("segment", "--model", model, "treebanks/samples/chinese.txt"),
);
assert.equal(after, before);

// A study's token classifier leaves the biaffine layers unused.
const classifier = join(work, "classifier");
await train({ train: [TREES], fresh: true, network: { classifier: true }, steps: 2, batch: 150, out: classifier });
await checkAgreement(classifier, 0.25);

// A run that is interrupted and resumed ends with the weights of one that is not.
const plan = { train: [TREES], steps: 12, batch: 150, threads: 1, checkpointSeconds: 0 };
await train({ ...plan, out: join(work, "whole") });
const controller = new AbortController();
await assert.rejects(
  train(
    { ...plan, out: join(work, "resumed"), signal: controller.signal },
    ({ step }) => step === 5 && controller.abort(),
  ),
);
const steps: number[] = [];
await train({ ...plan, out: join(work, "resumed") }, ({ step }) => steps.push(step));
assert(steps[0] > 1, "the second run started over");
assert(readFileSync(join(work, "resumed", "encoder.onnx")).equals(readFileSync(join(work, "whole", "encoder.onnx"))));
console.log(`Resumed at step ${steps[0]}, with the same result`);
rmSync(work, { recursive: true });
