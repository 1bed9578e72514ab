import type { Document } from "../../document/document.ts";
import type { Segmenter } from "../../eval/baselines.ts";
import { runSegmenter } from "../../eval/runs.ts";
import { load } from "../../pipeline/load.ts";
import type { Ends, StudyContext } from "../context.ts";
import { wordsIn } from "../plan/splits.ts";
import { nestedSubset } from "../plan/subsets.ts";
import { hashOf } from "../store.ts";
import { folderOf, keyOf, segmenterOf, type Trial } from "./trials.ts";

const WARMING_WORDS = 2000;
const TIMED_WORDS = 5000;

/** Runs a segmenter, and counts the processor's time, which other programs disturb less than they do the clock's. */
export async function timed(documents: Document[], segmenter: Segmenter): Promise<{ ends: Ends; seconds: number }> {
  const before = process.cpuUsage();
  const ends = await runSegmenter(documents, segmenter);
  const { user, system } = process.cpuUsage(before);
  return { ends, seconds: (user + system) / 1e6 };
}

const sample = (documents: Document[], words: number): Document[] =>
  nestedSubset(documents, (100 * words) / wordsIn(documents), 1);

/** The seconds that a trained model would take for its test set, from a sample. Nothing else may be running. */
export function secondsOf(trial: Trial, context: StudyContext): Promise<number> {
  return context.store.keep(hashOf("seconds", keyOf(trial, context)), async () => {
    const model = await load(folderOf(trial, context), { threads: 1 });
    const documents = sample(trial.test, TIMED_WORDS);
    try {
      await runSegmenter(sample(trial.dev, WARMING_WORDS), segmenterOf(model));
      return ((await timed(documents, segmenterOf(model))).seconds * wordsIn(trial.test)) / wordsIn(documents);
    } finally {
      await model.close();
    }
  });
}
