#!/usr/bin/env node
/** Stands for Python with SaT: a paragraph ends after each "¶". It notes each start in the file that STARTS names. */
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [, , script, model] = process.argv;
if (script === "--version") process.exit();
if (model === "missing") {
  console.error("the weights of missing could not be downloaded or read");
  process.exit(1);
}
appendFileSync(process.env.STARTS, `${model}\n`);
for await (const line of createInterface({ input: process.stdin })) {
  const characters = [...JSON.parse(line)];
  console.log(JSON.stringify([...characters.flatMap((own, at) => (own === "¶" ? at + 1 : [])), characters.length]));
}
