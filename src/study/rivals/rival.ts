/** The systems that a study runs but does not train. */

import type { Condition } from "../../document/conditions.ts";
import type { Document } from "../../document/document.ts";
import { InputError } from "../../errors.ts";
import type { Ends, StudyContext, SystemPredictions, Tests } from "../context.ts";
import { applies } from "../plan/systems.ts";
import type { Results, SystemInfo } from "../results/results.ts";
import { fingerprint, hashOf } from "../store.ts";

export type RivalOutput = Pick<SystemPredictions, "seconds" | "note"> & { ends: Ends };

export interface Rival extends SystemInfo {
  /** All that decides its output, beside the test set. Without one, it is run anew each time. */
  identity?: unknown;
  /** Refuses the study before it starts. `given` is the condition of the test set as it was read. */
  check?(tests: Tests, given: Condition): Promise<void>;
  /** An InputError says why it could not be run. Undefined means that it has nothing for this condition. */
  run(documents: Document[], condition: Condition, context: StudyContext): Promise<RivalOutput | undefined>;
}

/** A rival that fails is not tried in the conditions that remain, and gets no score there. */
export async function runRivals(
  rivals: Rival[],
  tests: Tests,
  context: StudyContext,
  onNote?: (note: string) => void,
): Promise<{ entries: SystemPredictions[]; notRun: Results["notRun"] }> {
  const entries: SystemPredictions[] = [];
  const notRun: Results["notRun"] = [];
  for (const [r, rival] of rivals.entries()) {
    const { name: system, identity } = rival;
    const left = [...tests].filter(([condition]) => applies(system, condition));
    try {
      for (; left.length > 0; left.shift()) {
        const [condition, documents] = left[0];
        context.onProgress({ task: `running ${system}, ${condition}`, fraction: r / rivals.length });
        const run = (): Promise<RivalOutput | undefined> => rival.run(documents, condition, context);
        const key = hashOf(system, identity, condition, fingerprint(documents));
        const outcome = await (identity === undefined ? run() : context.store.keep(key, run));
        if (outcome)
          entries.push({ system, condition, seeds: [outcome.ends], seconds: outcome.seconds, note: outcome.note });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notRun.push({ system, conditions: left.map(([condition]) => condition), reason: error.message });
      onNote?.(`${system} was not run: ${error.message}`);
    }
  }
  return { entries, notRun };
}
