import { Command } from "commander";
import { convertFileOptions, convertFiles } from "../../corpus/convert.ts";
import { addFlags, readFlags } from "../flags.ts";

export function command(): Command {
  const convertCommand = new Command("convert")
    .description("convert treebanks and corpora between formats, document trees and conditions")
    .argument("[files...]", "the input (default: standard input)")
    .option("-o, --output <file>", "write here, and not to standard output");
  return addFlags(convertCommand, convertFileOptions)
    .addHelpText("after", "\nExample:\n  fasila convert train.conllu.gz --variant flat -o documents.conllu")
    .action((files: string[], flags: object) =>
      convertFiles(files.length > 0 ? files : ["-"], readFlags(convertFileOptions, flags)),
    );
}
