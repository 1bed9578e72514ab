/** A punctuator for `base`, whose encoder was trained without one and stays as it is. */
import { share, sourcesFor } from "./sources.ts";
import type { Stages } from "./stages.ts";

export const baseMarks: Stages[string] = async (context) => {
  const { arabicBooks, chineseText, englishText, matching } = await sourcesFor(context);
  return context.training({
    init: await context.use("base"),
    heads: ["punctuator"],
    train: [
      ...share(matching(/^en-speech/), 36, 1),
      ...share(englishText, 5, 1),
      ...share(arabicBooks, 27, 1),
      ...share(chineseText, 20, 1),
      ...share(matching(/novels|classics|^(?!ar-|en-|zh-).*ntrex|^(fa|ja|hi)-wikipedia/), 12, 1),
    ],
    steps: 250,
    batch: 1000,
    epochs: 6,
    rate: 0.002,
    dropout: 0.2,
    seed: 31,
  });
};
