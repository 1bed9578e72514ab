#!/usr/bin/env node
// Stands in for Python: it says a line that is no event, reads jobs, logs each, and answers with the weights it began with.
import { appendFileSync, copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";

const { JOB_LOG, FAIL_AFTER } = process.env;
if (process.argv[2] === "--version") process.exit(0);
console.log("Some library has something to say.");

let [bytes, job, steps] = [Buffer.alloc(0), undefined, 0];
for await (const chunk of process.stdin) {
  bytes = Buffer.concat([bytes, chunk]);
  while (bytes.length >= 4 && bytes.length >= 4 + bytes.readUInt32LE()) {
    const end = 4 + bytes.readUInt32LE();
    const header = JSON.parse(bytes.subarray(4, end));
    const size = Object.values(header.shapes).reduce((sum, shape) => sum + shape.reduce((a, b) => a * b, 4), 0);
    if (bytes.length < end + size) break;
    bytes = bytes.subarray(end + size);
    if (header.job) [job, steps] = [header.job, 0];
    else if (header.end) finish();
    else if (!header.dev) steps++;
  }
}

function finish() {
  if (JOB_LOG && readFileSync(JOB_LOG, "utf8").split("\n").length > Number(FAIL_AFTER)) {
    console.error("out of memory");
    process.exit(1);
  }
  if (JOB_LOG) appendFileSync(JOB_LOG, `${JSON.stringify(job)}\n`);
  for (const name of [
    "embeddings.bin",
    "encoder.onnx",
    "splitter.onnx",
    "parser.onnx",
    "labeler.onnx",
    "punctuator.onnx",
  ])
    copyFileSync(`${job.init}/${name}`, `${job.out}/${name}`);
  if (existsSync(`${job.out}/lexicon.json`)) writeFileSync(`${job.out}/tagger.onnx`, "");
  console.log(`${JSON.stringify({ step: steps, steps })}\n{"finished": true}`);
}
