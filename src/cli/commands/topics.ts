import type { Command } from "commander";
import { topicFileOptions, topicFiles } from "../../corpus/topics/task.ts";
import { fileCommand } from "../file-command.ts";

export function command(): Command {
  return fileCommand("topics", topicFileOptions, topicFiles)
    .description("split documents and transcripts into runs of utterances on one topic")
    .addHelpText("after", "\nExample:\n  fasila topics call.txt --from lines --to jsonl");
}
