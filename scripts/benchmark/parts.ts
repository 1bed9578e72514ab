/** The parts of the benchmark. In each group of a table, ratios are to the first row. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { formatTable } from "../../src/cli/table.ts";
import { median, ratioCells, rounded, timed } from "./measure.ts";
import { type Entrant, type Lap, race } from "./race.ts";
import { type Language, recordsOf, Shelf } from "./texts.ts";
import { FASILA, HERE, inNode, onCores, peerPrograms, sat, spacy, udpipe } from "./tools.ts";

export interface Settings {
  corpora: string;
  languages: Language[];
  rounds: number;
  /** Multiplies the size of every text. */
  scale: number;
  /** Another built clone, whose `small` is timed too. */
  beside?: string;
  scratch: string;
}

interface Group {
  entrants: Entrant[];
  words: number;
  /** The default is the language's unseen prose. */
  shelf?(corpora: string): Promise<Shelf>;
  check?(laps: Lap[][]): void;
}

const fasila = (task: string, model: string, cores: number, name = `fasila ${model}`): Entrant => ({
  name,
  command: inNode(task, model, cores),
  cores,
});
const segmenters = (): Entrant[] => [
  { name: "SaT, fast set-up", command: sat(2), cores: 2 },
  fasila("segment", "default", 2),
  fasila("segment", "small", 2),
];
const command = (args: string[], model: string): string[] =>
  onCores(2, [process.execPath, FASILA, ...args, ...(model === "default" ? [] : ["--model", model])]);

async function races(settings: Settings, groupsOf: (language: Language) => Group[]): Promise<string> {
  const rows: string[][] = [];
  for (const language of settings.languages) {
    for (const { entrants, words, shelf, check } of groupsOf(language)) {
      const timed = await (shelf?.(settings.corpora) ?? Shelf.unseen(language, settings.corpora));
      const warmUp = await Shelf.warmUp(language, settings.corpora);
      const laps = await race(entrants, { timed, warmUp }, words * settings.scale, settings.rounds);
      check?.(laps);
      const seconds = laps.map((own) => own.map((lap) => lap.seconds));
      for (const [e, { name, cores }] of entrants.entries()) {
        const speed = rounded(median(laps[e].map((lap) => lap.words / lap.seconds)));
        const call = rounded(median(laps[e].map((lap) => (1000 * lap.seconds) / lap.calls)));
        rows.push([language, name, `${cores}`, speed, call, ...(e > 0 ? ratioCells(seconds[0], seconds[e]) : [])]);
      }
    }
  }
  return formatTable(["Text", "Tool", "Cores", "Words/s", "ms a call", "Times as fast", "Spread"], rows, 2);
}

const inArabic = (settings: Settings): Settings => ({ ...settings, languages: ["ar"] });

const book = (settings: Settings): Promise<string> =>
  races(settings, (language) => {
    const rules = [
      { name: "Intl.Segmenter", command: inNode("intl", language), cores: 2 },
      { name: "sentencex", command: inNode("sentencex", language), cores: 2 },
    ];
    const { beside } = settings;
    const other = beside
      ? [{ name: `small of ${beside}`, command: inNode("segment", "small", 2, beside), cores: 2 }]
      : [];
    return [{ entrants: [...segmenters(), ...other, ...rules], words: 12_000 }];
  });

const parsing = (name: string, peer: string[], model: string, words: number): Group[] => [
  { entrants: [{ name, command: peer, cores: 1 }, fasila("parse", model, 1)], words },
];

const besideSpacy = (settings: Settings): Promise<string> =>
  races(settings, (language) => (language === "ar" ? [] : parsing("spaCy small", spacy(language), "small", 12_000)));

const besideUdpipe = (settings: Settings): Promise<string> =>
  races(settings, (language) => parsing("UDPipe 1", udpipe(language, settings.corpora), "base", 1500));

const records = (settings: Settings): Promise<string> =>
  races(settings, () => {
    const short = {
      ...fasila("segment", "small", 2, "small, short records"),
      calls: (text: string) => [recordsOf(text)],
    };
    return [{ entrants: [fasila("segment", "small", 2, "small, a book"), short], words: 12_000 }];
  });

const threads = (settings: Settings): Promise<string> =>
  races(inArabic(settings), () =>
    Object.entries({ small: 40_000, default: 5000 }).map(([model, words]) => ({
      entrants: [1, 2].map((cores) => fasila("segment", model, cores)),
      words,
      check: ([one, two]) => assert.ok(one.every(({ sentences }, round) => sentences === two[round].sentences)),
    })),
  );

/** Sends each paragraph of a passage in a call of its own. */
const oneAtATime = (entrant: Entrant): Entrant => ({
  ...entrant,
  calls: (text) => text.split("\n\n").map((tweet) => [tweet]),
});

const tweets = (settings: Settings): Promise<string> =>
  races(inArabic(settings), () => [{ entrants: segmenters().map(oneAtATime), words: 3000, shelf: Shelf.tweets }]);

const latency = (settings: Settings): Promise<string> =>
  races(inArabic(settings), () =>
    ["small", "default"].flatMap((model) => {
      const entrants = (text: string): Entrant[] => [
        fasila("segment", model, 2, `${text}: library, ${model}`),
        fasila("server", model, 2, `${text}: server, ${model}`),
      ];
      return [
        { entrants: entrants("a tweet").map(oneAtATime), words: 800, shelf: Shelf.tweets },
        { entrants: entrants("an article"), words: 1000 },
      ];
    }),
  );

async function startUp({ corpora, rounds }: Settings): Promise<string> {
  const shelf = await Shelf.tweets(corpora);
  const tools: Record<string, (tweet: string) => ReturnType<typeof timed>> = {
    "wtpsplit, fast set-up": (tweet) => timed(onCores(2, sat(2)), `${JSON.stringify([tweet])}\n`),
    "fasila segment, small": (tweet) => timed(command(["segment"], "small"), tweet),
    "fasila segment, default": (tweet) => timed(command(["segment"], "default"), tweet),
    "fasila parse, default": (tweet) => timed(command(["parse"], "default"), tweet),
  };
  // The first round only fills the file cache.
  const runs = Array.from({ length: rounds + 1 }, () => shelf.take(1).text)
    .map((tweet) => Object.values(tools).map((run) => run(tweet)))
    .slice(1);
  const seconds = (t: number): number[] => runs.map((round) => round[t].seconds);
  const rows = Object.keys(tools).map((name, t) => [
    name,
    rounded(median(seconds(t))),
    rounded(Math.max(...runs.map((round) => round[t].megabytes))),
    ...(t > 0 ? ratioCells(seconds(0), seconds(t)) : []),
  ]);
  return formatTable(["Tool", "Seconds", "Peak MB", "Times as fast", "Spread"], rows);
}

async function commands({ corpora, scale, scratch }: Settings): Promise<string> {
  const shelf = await Shelf.unseen("ar", corpora);
  const [article, long, short] = [1000, 80_000 * scale, 250_000 * scale].map((words) => shelf.take(words));
  const lines = recordsOf(short.text).map((text) => `${JSON.stringify({ text })}\n`);
  const inputs = { "article.txt": article, "book.txt": long, "records.jsonl": { ...short, text: lines.join("") } };
  for (const [name, { text }] of Object.entries(inputs)) writeFileSync(join(scratch, name), text);
  const runs: [keyof typeof inputs, string, ...string[]][] = [
    ["article.txt", "default", "segment"],
    ["article.txt", "default", "parse"],
    ["book.txt", "default", "segment"],
    ["book.txt", "small", "segment"],
    ["book.txt", "small", "parse"],
    ["book.txt", "small", "topics"],
    ["book.txt", "small", "chunk"],
    ["records.jsonl", "small", "segment", "--to", "jsonl"],
  ];
  const rows = runs.map(([input, model, ...args]) => {
    const { seconds, megabytes } = timed(command([...args, join(scratch, input)], model));
    const { words } = inputs[input];
    return [args[0], model, input, ...[words, seconds, words / seconds, megabytes].map(rounded)];
  });
  return formatTable(["Command", "Model", "Input", "Words", "Seconds", "Words/s", "Peak MB"], rows, 3);
}

async function treebanks({ corpora }: Settings): Promise<string> {
  const env = { ...process.env, PATH: `${peerPrograms()}${delimiter}${process.env.PATH}` };
  const script = ["--import", import.meta.resolve("tsx"), join(HERE, "treebank-tools.ts"), corpora, "1"];
  return execFileSync(process.execPath, script, { env, encoding: "utf8" });
}

export const HEADLINE = {
  book,
  tweets,
  spacy: besideSpacy,
  udpipe: besideUdpipe,
  records,
  "start-up": startUp,
  threads,
};
export const PARTS = { ...HEADLINE, latency, commands, treebanks };
