/** The library's asynchronous functions beside `segment`. Each loads its modules when it is first called. */

/** The documents of a file, or of standard input for "-", one at a time. */
export const readDocuments: typeof import("./formats/documents.ts").readDocuments = async function* (...args) {
  yield* (await import("./formats/documents.ts")).readDocuments(...args);
};

/** Documents in a format, a piece at a time. */
export const formatDocuments: typeof import("./formats/documents.ts").formatDocuments = async function* (...args) {
  yield* (await import("./formats/documents.ts")).formatDocuments(...args);
};

/** Writes documents to a file, which is replaced only once it is whole, or to standard output. */
export const writeDocuments: typeof import("./formats/documents.ts").writeDocuments = async (...args) =>
  (await import("./formats/documents.ts")).writeDocuments(...args);

/** Splits documents, then applies a condition, then joins them, each only if asked. */
export const convert: typeof import("./formats/convert.ts").convert = async function* (...args) {
  yield* (await import("./formats/convert.ts")).convert(...args);
};

/** The text of an SRT or WebVTT file whose cues follow a transcript's sentences and clauses. */
export const subtitles: typeof import("./subtitles/subtitles.ts").subtitles = async (...args) =>
  (await import("./subtitles/subtitles.ts")).subtitles(...args);

/** All the gold documents, for running systems on. */
export const loadGold: typeof import("./eval/runs.ts").loadGold = async (...args) =>
  (await import("./eval/runs.ts")).loadGold(...args);

/** Scores a system's documents against gold ones with the same text. */
export const evaluate: typeof import("./eval/evaluate.ts").evaluate = async (...args) =>
  (await import("./eval/evaluate.ts")).evaluate(...args);

/** Runs segmenters on gold documents under each condition. */
export const evaluateSegmenters: typeof import("./eval/evaluate.ts").evaluateSegmenters = async (...args) =>
  (await import("./eval/evaluate.ts")).evaluateSegmenters(...args);

/** Parses gold documents from their raw text, and scores the words and trees. */
export const evaluateParser: typeof import("./eval/evaluate.ts").evaluateParser = async (...args) =>
  (await import("./eval/evaluate.ts")).evaluateParser(...args);

/** Scores one parser on the same gold words under several segmentations. */
export const downstream: typeof import("./eval/downstream.ts").downstream = async (...args) =>
  (await import("./eval/downstream.ts")).downstream(...args);

/** The corpus tables of the AraSeg paper. */
export const corpusStats: typeof import("./eval/corpus-stats.ts").corpusStats = async (...args) =>
  (await import("./eval/corpus-stats.ts")).corpusStats(...args);

/** Trains a model into a folder. Called again with the same options, it goes on from its last checkpoint. */
export const train: typeof import("./training/train.ts").train = async (...args) =>
  (await import("./training/train.ts")).train(...args);

/** Fits an adapter to documents whose sentences are as they should be. Saved as JSON, it is a file for `load`. */
export const adapt: typeof import("./training/adapt.ts").adapt = async (...args) =>
  (await import("./training/adapt.ts")).adapt(...args);
