/** Trains briefly through the built command, and checks that the result resumes, loads and agrees with PyTorch. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { train } from "../src/training/train.ts";
import { disagreement, writePassages } from "./checks/parity.ts";

const TREES = "treebanks/samples/trees.conllu";
const work = mkdtempSync(join(tmpdir(), "fasila-training-"));
const fasila = (...args: string[]): string =>
  execFileSync(process.execPath, ["dist/cli/main.js", ...args], { encoding: "utf8" });

const passages = join(work, "passages.conllu");
await writePassages(passages);

/** The share of decisions that int8 may change. These four count only a hundred or so, where either side says yes. */
const INT8_SHARES: Record<string, number> = { boundaries: 0.03, marks: 0.08, cases: 0.08, cuts: 0.1 };
const INT8_SHARE = 0.02;
/** Float may change none. A transformer rounds at each of its 72 products, and may change twice what a BiLSTM does. */
const ALLOWANCES = { float: 0, recurrent: 1, transformer: 2 };

/** Even in float, one decision of each kind may differ, since a close one can fall either way. */
async function checkAgreement(folder: string, kind: keyof typeof ALLOWANCES): Promise<void> {
  const counts = Object.entries(await disagreement(folder, passages));
  console.log(counts.map(([name, [differing, total]]) => `${name} ${differing}/${total}`).join(", "));
  assert(counts.length >= 6, "some decisions were not compared");
  for (const [name, [differing, total]] of counts) {
    const share = ALLOWANCES[kind] * (INT8_SHARES[name] ?? INT8_SHARE);
    assert(differing <= 1 + share * total, `ONNX and PyTorch differ on ${differing} of ${total} ${name}`);
  }
}

for (const [init, ...flags] of [["small", "--float"], ["small"], ["base"]]) {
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
  await checkAgreement(out, flags.length > 0 ? "float" : init === "base" ? "transformer" : "recurrent");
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
// So young a network has no sure decision, and rounding would change many.
await train({
  train: [TREES],
  fresh: true,
  network: { classifier: true },
  float: true,
  steps: 2,
  batch: 150,
  out: classifier,
});
await checkAgreement(classifier, "float");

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
