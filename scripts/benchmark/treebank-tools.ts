/**
 * Times `fasila convert` beside udapi and `fasila eval` beside udeval on a million words, and checks that they agree.
 *
 *     npx tsx scripts/benchmark/treebank-tools.ts CORPORA [ROUNDS]
 *
 * `udapy` and `udeval` (udapi and udtools on PyPI) must be on the PATH, and dist/ built.
 */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { formatTable } from "../../src/cli/table.ts";
import { findSet, splitFiles } from "../../src/formats/manifest.ts";
import { median } from "./measure.ts";

const [corpora, rounds = "3"] = process.argv.slice(2);
if (!corpora) throw new Error("usage: treebank-tools.ts CORPORA [ROUNDS]");
const fasila = [process.execPath, fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url))];

/** Runs a command under the shell's `time`, for processor seconds that other load on the machine hardly changes. */
function run(command: string[]): { wall: number; cpu: number; output: string } {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "-", ...command], { encoding: "utf8", env });
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  const [wall, user, system] = (stderr.trim().split("\n").at(-1) as string).split(" ").map(Number);
  return { wall, cpu: user + system, output: stdout };
}

const folder = mkdtempSync(join(tmpdir(), "fasila-benchmark-"));
try {
  const [gold, system, ours, theirs] = ["gold", "system", "ours", "theirs"].map((name) =>
    join(folder, `${name}.conllu`),
  );
  const [train] = splitFiles(findSet("en-ewt", ["treebank"]), "train", corpora);
  const treebank = gunzipSync(readFileSync(train)).toString().repeat(5);
  writeFileSync(gold, treebank);
  writeFileSync(system, treebank.replaceAll("\tobl\t", "\tnmod\t").replaceAll("\tADV\t", "\tADJ\t"));

  const tasks = {
    "convert, udapi": [
      [...fasila, "convert", gold, "-o", ours],
      ["udapy", "-q", "read.Conllu", `files=${gold}`, "write.Conllu", `files=${theirs}`],
    ],
    "eval, udeval": [
      [...fasila, "eval", gold, system, "--json"],
      ["udeval", "-v", gold, system],
    ],
  };
  const rows = Object.entries(tasks).flatMap(([task, [own, peer]]) => {
    const pairs = Array.from({ length: Number(rounds) }, () => [run(own), run(peer)]);
    if (task.startsWith("eval")) {
      const official = /^LAS *\|.*?\|.*?\| *([\d.]+)/m.exec(pairs[0][1].output)?.[1];
      assert.equal(JSON.parse(pairs[0][0].output).trees.las.f1, Number(official));
    } else assert.ok(readFileSync(ours, "utf8") === treebank, "convert changed the treebank");
    return (["wall", "cpu"] as const).map((clock) => {
      const ratios = pairs.map(([a, b]) => b[clock] / a[clock]);
      const seconds = [0, 1].map((side) => median(pairs.map((pair) => pair[side][clock])).toFixed(1));
      return [
        task,
        clock,
        ...seconds,
        median(ratios).toFixed(1),
        `${Math.min(...ratios).toFixed(1)}-${Math.max(...ratios).toFixed(1)}`,
      ];
    });
  });
  console.log(`${treebank.match(/^\d+\t/gm)?.length} words`);
  console.log(formatTable(["Task, peer", "Clock", "fasila, s", "Peer, s", "Times as fast", "Spread"], rows, 2));
} finally {
  rmSync(folder, { recursive: true });
}
