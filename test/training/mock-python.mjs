#!/usr/bin/env node
// Stands in for Python: it says a line that is no event, reads its batches, and answers with the weights it began with.
import { copyFileSync, readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";

if (process.argv[2] === "--version") process.exit(0);
const { init, out, steps } = JSON.parse(readFileSync(process.argv[3], "utf8"));
console.log("Some library has something to say.");
await buffer(process.stdin);
for (const name of ["embeddings.bin", "encoder.onnx", "splitter.onnx", "parser.onnx", "labeler.onnx"])
  copyFileSync(`${init}/${name}`, `${out}/${name}`);
console.log(JSON.stringify({ step: steps, steps }));
