/**
 * Scores offline methods on every topic test set, as the table of docs/topics.md.
 *
 *   npx tsx scripts/topics/benchmark.ts CORPORA [METHOD...]
 *
 * A method is a name, or the flags of `fasila eval` in one argument: "--method embeddings --encoder FOLDER".
 */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { TopicReport, TopicScores } from "../../src/eval/topics/report.ts";
import { bundledSets } from "../../src/formats/manifest.ts";
import { sum } from "../../src/topics/segments.ts";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const [corpora, ...given] = process.argv.slice(2);
const methods = given.length > 0 ? given : ["texttiling", "texttiling-ar", "c99", "c99-ar", "embeddings", "model"];
const sets = bundledSets().filter(({ kind }) => kind === "topics");

function printRow(name: string, scores: TopicScores[]): void {
  const mean = (metric: "pk" | "windowDiff") => sum(scores.map((score) => score[metric])) / scores.length;
  const cells = [...scores, { pk: mean("pk"), windowDiff: mean("windowDiff") }];
  console.log(
    `| ${name} | ${cells.map(({ pk, windowDiff }) => `${pk.toFixed(3)} / ${windowDiff.toFixed(3)}`).join(" | ")} |`,
  );
}

console.log(
  `| Pk / WindowDiff | ${sets.map(({ name }) => name).join(" | ")} | Mean |\n|${"---|".repeat(sets.length + 2)}`,
);
for (const method of methods) {
  const flags = method.startsWith("--") ? method.split(" ") : ["--method", method];
  const reports = sets.map(({ name }): TopicReport => {
    const command = [main, "eval", name, "--corpora", corpora, "--topics", "--json", ...flags];
    return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })).topics;
  });
  const rows = { "No boundary": "noBoundary", "Even spacing": "evenSpacing" } as const;
  for (const [name, answer] of Object.entries({
    ...(method === methods[0] && rows),
    [`\`${method}\``]: "system",
  } as const)) {
    printRow(
      name,
      reports.map((report) => report[answer]),
    );
  }
}
