import type { Command } from "commander";
import { analysisCommand } from "../analysis/command.ts";

export function command(): Command {
  return analysisCommand("segment", "one sentence a line")
    .description("split text into sentences")
    .addHelpText(
      "after",
      "\nExamples:\n  fasila segment article.txt\n  fasila segment --from jsonl --to jsonl < posts.jsonl\n  fasila segment corpus/ -o sentences/ --model small",
    );
}
