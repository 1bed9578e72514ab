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
