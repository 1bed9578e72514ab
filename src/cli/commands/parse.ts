import type { Command } from "commander";
import { parseFileOptions, parseFiles } from "../../corpus/sentences/task.ts";
import { fileCommand } from "../file-command.ts";

export function command(): Command {
  return fileCommand("parse", parseFileOptions, parseFiles)
    .description("split text into sentences and words, and give each sentence its dependency tree")
    .addHelpText(
      "after",
      "\nExamples:\n  fasila parse article.txt\n  fasila parse --from lines sentences.txt\n  fasila parse words.conllu -o trees.conllu",
    );
}
