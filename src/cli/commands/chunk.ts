import type { Command } from "commander";
import { chunkFileOptions, chunkFiles } from "../../corpus/chunks.ts";
import { fileCommand } from "../file-command.ts";

export function command(): Command {
  return fileCommand("chunk", chunkFileOptions, chunkFiles)
    .description("pack whole sentences into chunks under a size limit, for retrieval")
    .addHelpText("after", "\nExample:\n  fasila chunk manual.md --size 800 --overlap 100");
}
