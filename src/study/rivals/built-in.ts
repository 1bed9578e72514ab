import { BASELINES } from "../../eval/baselines.ts";
import type { StudyContext } from "../context.ts";
import { ABOUT } from "../plan/systems.ts";
import { timed } from "../runs/speed.ts";
import type { Rival } from "./rival.ts";

/** Those of the rules and the ready-made model that the study names. */
export function builtInRivals({ options, parser }: StudyContext): Rival[] {
  const all = {
    paragraphs: { run: async (documents) => ({ ends: documents.map(() => []) }) },
    punctuation: { run: (documents) => timed(documents, BASELINES.punctuation) },
    intl: { run: (documents) => timed(documents, BASELINES.intl) },
    model: {
      identity: parser.identity,
      async run(documents) {
        const model = await parser.open();
        return timed(documents, async (text) => (await model.segment(text)).map(({ end }) => end));
      },
    },
  } satisfies Record<string, Pick<Rival, "run" | "identity">>;
  return (Object.keys(all) as (keyof typeof all)[])
    .filter((name) => options.systems.includes(name))
    .map((name) => ({ name, family: "baseline", about: ABOUT[name], ...all[name] }));
}
