/**
 * The entry that bundlers take for a server, by the `module` condition. Workers, weights and a native runtime cannot go
 * into a bundle, so the bundle loads the installed package when it starts.
 */
import { installed } from "./installed.ts";

export const {
  BASELINES,
  FLUSH,
  InputError,
  adapt,
  applyCondition,
  bootstrap,
  chunk,
  convert,
  corpusStats,
  countBoundaries,
  downstream,
  evaluate,
  evaluateParser,
  evaluateSegmenters,
  formatChapters,
  formatDocuments,
  formatSentence,
  joinDocument,
  load,
  loadGold,
  pairedBootstrap,
  parse,
  readConllu,
  readDocuments,
  scoreBoundaries,
  scoreTrees,
  segment,
  splitDocument,
  stream,
  subtitles,
  toGraph,
  topicReport,
  topics,
  train,
  writeDocuments,
} = installed("fasila") as typeof import("../index.ts");
