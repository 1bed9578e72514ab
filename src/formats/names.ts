export const READABLE = [
  "conllu",
  "conllx",
  "text",
  "lines",
  "tokens",
  "labels",
  "barec",
  "csv",
  "jsonl",
  "araseg",
  "parquet",
] as const;
export const WRITABLE = [...READABLE, "predictions"] as const;
export type Format = (typeof WRITABLE)[number];

const EXTENSIONS = new Map<string, Format | "srt" | "vtt">([
  ["conllu", "conllu"],
  ["conllup", "conllu"],
  ["conll", "conllx"],
  ["conllx", "conllx"],
  ["txt", "text"],
  ["lines", "lines"],
  ["tok", "tokens"],
  ["tokens", "tokens"],
  ["labels", "labels"],
  ["csv", "csv"],
  ["tsv", "csv"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
  ["json", "jsonl"],
  ["parquet", "parquet"],
  ["srt", "srt"],
  ["vtt", "vtt"],
]);

/** The format that a path's extension names, in any letter case and under any .gz. */
export function formatOfPath(path = ""): Format | "srt" | "vtt" | undefined {
  return EXTENSIONS.get(/\.(\w+?)(\.gz)?$/.exec(path.toLowerCase())?.[1] ?? "");
}

/** The formats that mark sentences, and so are never read as prose. */
export const CORPORA = ["conllu", "conllx", "tokens", "labels", "barec", "csv", "araseg", "parquet"] as const;
export type CorpusFormat = (typeof CORPORA)[number];
export const isCorpus = (format?: string): format is CorpusFormat => CORPORA.includes(format as CorpusFormat);

export const isTable = (format?: string): boolean => format === "csv" || format === "barec" || format === "predictions";

/** The separator of a table that is written to this path. */
export const separatorOf = (path = ""): string => (/\.tsv(\.gz)?$/i.test(path) ? "\t" : ",");

/**
 * The format that an output's extension names. People save both CoNLL-X and CoNLL-U as .conll, so from one such file to
 * another it is CoNLL-U, whose writer gives back every line and column of either.
 */
export function formatOfOutput(output: string | undefined, inputs: string[]): ReturnType<typeof formatOfPath> {
  return [output ?? "", ...inputs].every((path) => /\.conll(\.gz)?$/i.test(path)) ? "conllu" : formatOfPath(output);
}
