/** The paragraphs that Segment any Text (SaT) finds, as topics. It runs in the Python environment of `compare`'s peers. */
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { runPython, SCRIPTS } from "../../training/run/python.ts";
import type { Utterance } from "../input/utterance.ts";

/** SaT takes seconds to load, so its process waits this long for another document before it ends. */
const PATIENCE_MS = 1000;

function start(model: string, signal?: AbortSignal) {
  const [input, replies] = [new PassThrough(), new EventEmitter()];
  const onLine = (line: string) => line.startsWith("[") && replies.emit("reply", JSON.parse(line));
  const script = join(SCRIPTS, "peers", "paragraphs.py");
  const ended = runPython(script, [model], { input, onLine, signal }, { project: "peers", group: "sat" });
  return { input, replies, ended };
}

/** The gap nearest to each offset, in code points, into texts that are joined by spaces. */
export function nearestGaps(texts: string[], offsets: number[]): number[] {
  const gaps = new Set<number>();
  let [at, start] = [0, 0];
  const sizes = texts.map((text) => [...text].length + 1);
  for (const offset of offsets) {
    while (at < texts.length && offset > start + sizes[at] / 2) start += sizes[at++];
    if (at > 0 && at < texts.length) gaps.add(at);
  }
  return [...gaps];
}

/** Gives the boundaries of one document after another. */
export function satParagraphs(model: string, signal?: AbortSignal): (utterances: Utterance[]) => Promise<number[]> {
  let python: ReturnType<typeof start> | undefined;
  let idle: NodeJS.Timeout | undefined;
  return async (utterances) => {
    clearTimeout(idle);
    python ??= start(model, signal);
    const { input, replies, ended } = python;
    const texts = utterances.map(({ text }) => text.replace(/\s+/g, " ").toWellFormed());
    input.write(`${JSON.stringify(texts.join(" "))}\n`);
    const [ends] = await Promise.race([once(replies, "reply"), ended.then(() => [[]])]);
    idle = setTimeout(() => {
      python = undefined;
      input.end();
    }, PATIENCE_MS);
    return nearestGaps(texts, ends);
  };
}
