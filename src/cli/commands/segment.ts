import type { Command } from "commander";
import { segmentFileOptions, segmentFiles } from "../../corpus/sentences/task.ts";
import { fileCommand } from "../file-command.ts";

export function command(): Command {
  return fileCommand("segment", segmentFileOptions, segmentFiles)
    .description("split text into sentences")
    .addHelpText(
      "after",
      "\nExamples:\n  fasila segment article.txt\n  fasila segment --from jsonl --to jsonl < posts.jsonl\n  fasila segment corpus/ -o sentences/ --model small",
    );
}
