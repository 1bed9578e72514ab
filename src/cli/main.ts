#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { InferenceError, InputError } from "../errors.ts";
import { asFileError } from "../formats/io/files.ts";

/** Each command's module is loaded only when it may run, which keeps start-up short. */
const commands: Record<string, () => Promise<{ command(): Command }>> = {
  segment: () => import("./commands/segment.ts"),
  parse: () => import("./commands/parse.ts"),
  convert: () => import("./commands/convert.ts"),
  train: () => import("./commands/train.ts"),
  adapt: () => import("./commands/adapt.ts"),
  eval: () => import("./commands/eval.ts"),
  compare: () => import("./commands/compare.ts"),
  serve: () => import("./commands/serve.ts"),
  stats: () => import("./commands/stats.ts"),
  topics: () => import("./commands/topics.ts"),
  chunk: () => import("./commands/chunk.ts"),
};

const { version, description } = createRequire(import.meta.url)("../../package.json");
const program = new Command("fasila")
  .description(description)
  .version(version)
  .addHelpText("after", "\nExample:\n  fasila segment article.txt");

const asked = process.argv[2];
for (const name of Object.hasOwn(commands, asked) ? [asked] : Object.keys(commands)) {
  program.addCommand((await commands[name]()).command());
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  process.stderr.write(`fasila: ${(asFileError(error, "standard output") as Error).message}\n`);
  process.exit(1);
});
// A message that cannot be shown is no reason to lose the results.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  const fromSystem = error instanceof Error && "syscall" in error;
  if (!(error instanceof InputError || error instanceof InferenceError || fromSystem)) throw error;
  process.stderr.write(`fasila: ${error.message}\n`);
  process.exitCode = 1;
}
