/** Times loaded tools in turns on the same passages. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Shelf } from "./texts.ts";
import { onCores } from "./tools.ts";

export interface Entrant {
  name: string;
  command: string[];
  cores: number;
  /** A passage as calls, each of which takes several texts at once. The default is one call with one text. */
  calls?(text: string): string[][];
}

export interface Lap {
  seconds: number;
  words: number;
  calls: number;
  sentences: number;
}

/** Until one of these runs out, a tool is only warming up. */
const WARM_UP = { seconds: 2.5, passages: 20, words: 3000 };

function start({ name, command, cores, calls = (text) => [[text]] }: Entrant) {
  const [program, ...args] = onCores(cores, command);
  const child = spawn(program, args);
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  child.stdin.on("error", () => {});
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function run({ text, words }: { text: string; words: number }): Promise<Lap> {
    const lap = { seconds: 0, words, calls: 0, sentences: 0 };
    for (const texts of calls(text)) {
      child.stdin.write(`${JSON.stringify(texts)}\n`);
      const { done, value } = await answers.next();
      if (done) throw new Error(`${name} failed:\n${complaints}`);
      const answer = JSON.parse(value);
      lap.seconds += answer.seconds;
      lap.sentences += answer.sentences;
      lap.calls++;
    }
    return lap;
  }
  return { run, stop: () => child.stdin.end() };
}

/** Each entrant's laps, one for each round, on passages of about `words` words. */
export async function race(
  entrants: Entrant[],
  shelves: { timed: Shelf; warmUp: Shelf },
  words: number,
  rounds: number,
): Promise<Lap[][]> {
  const warmers = Array.from({ length: WARM_UP.passages }, () => shelves.warmUp.take(Math.min(words, WARM_UP.words)));
  const runners = entrants.map(start);
  try {
    for (const { run } of runners) {
      let spent = 0;
      for (const passage of warmers) if (spent < WARM_UP.seconds) spent += (await run(passage)).seconds;
    }
    const laps: Lap[][] = entrants.map(() => []);
    for (let round = 0; round < rounds; round++) {
      const passage = shelves.timed.take(words);
      for (const [e, { run }] of runners.entries()) laps[e].push(await run(passage));
    }
    return laps;
  } finally {
    for (const { stop } of runners) stop();
  }
}
