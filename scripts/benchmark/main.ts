/** Times fasila beside its peers, on equal cores. It needs Linux, GNU time, uv, micromamba and a built dist/. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { hasNativeRuntime } from "../../src/runtime/onnx/node.ts";
import { HEADLINE, PARTS, type Settings } from "./parts.ts";
import { LANGUAGES } from "./texts.ts";

const program = new Command("benchmark")
  .argument("<corpora>", "the folder of corpora")
  .addOption(new Option("--only <parts...>", "run just these").choices(["headline", ...Object.keys(PARTS)]))
  .addOption(new Option("--languages <codes...>").choices(LANGUAGES).default(LANGUAGES))
  .option("--rounds <n>", "how often each tool is timed", Number, 3)
  .option("--scale <n>", "multiply the texts' sizes by this", Number, 1)
  .option("--beside <clone>", "in the book, also time the small model of another built clone")
  .addHelpText("after", "\nExample:\n  npx tsx scripts/benchmark/main.ts ../corpora --only book --languages ar")
  .parse();
const { only = Object.keys(PARTS), ...flags } = program.opts<
  Omit<Settings, "corpora" | "scratch"> & { only?: string[] }
>();

assert.ok(hasNativeRuntime(), "onnxruntime-node is not installed");
// Without compiled bytecode, Python would start far more slowly than it does for users.
delete process.env.PYTHONDONTWRITEBYTECODE;
console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${flags.rounds} rounds\n`);
const scratch = mkdtempSync(join(tmpdir(), "fasila-benchmark-"));
try {
  for (const name of only.flatMap((part) => (part === "headline" ? Object.keys(HEADLINE) : part))) {
    const started = performance.now();
    const table = await PARTS[name as keyof typeof PARTS]({ ...flags, corpora: program.args[0], scratch });
    console.log(`${name} (${Math.round((performance.now() - started) / 1000)} s)\n${table}`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
