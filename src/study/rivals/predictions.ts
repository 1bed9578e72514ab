import { existsSync } from "node:fs";
import type { Condition } from "../../document/conditions.ts";
import { InputError } from "../../errors.ts";
import type { SystemOutput } from "../../eval/evaluate.ts";
import type { Ends } from "../context.ts";
import type { Rival } from "./rival.ts";

const PLACEHOLDER = "{condition}";

/**
 * A system's output in files. `{condition}` in the path stands for each condition that has a file. A plain path is
 * for the study's one condition, or else for the test set as it is.
 */
export function predictionsRival(name: string, path: string, open: (file: string) => Promise<SystemOutput>): Rival {
  const found = new Map<Condition, Ends>();
  return {
    name,
    family: "baseline",
    about: "Predictions from a file.",
    async check(tests, given) {
      for (const [condition, documents] of tests) {
        const file = path.replaceAll(PLACEHOLDER, condition);
        if (file === path ? tests.size > 1 && condition !== given : !existsSync(file)) continue;
        const output = await open(file);
        const ends: Ends = [];
        for (const document of documents) ends.push((await output.cover(document)).ends);
        await output.finish();
        found.set(condition, ends);
      }
      if (found.size > 0) return;
      const names = [...tests.keys()].join(", ");
      throw new InputError(`there is no file for any of ${names}; ${PLACEHOLDER} in the path stands for each`, {
        file: path,
      });
    },
    async run(_, condition) {
      const ends = found.get(condition);
      return ends && { ends };
    },
  };
}
