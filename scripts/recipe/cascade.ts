/**
 * Fits cascade.json. For each stage it finds how the two logits are best mixed, and how many errors are mended for each
 * kind of doubt. Then it finds, for each script, the most time that a mended error may cost within that script's budget.
 */
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isChineseComma } from "../../src/document/commas.ts";
import { logit } from "../../src/model/adapter/logistic.ts";
import { type Reader, rescore } from "../../src/model/cascade/cascade.ts";
import { arcClassifier, CERTAIN, type GapKind, type OpenArcs, type Script } from "../../src/model/cascade/doubts.ts";
import type { CascadeSettings, CascadeStage } from "../../src/model/cascade/file.ts";
import { WINDOW_COST } from "../../src/model/cascade/runs.ts";
import { ENCODER_WEIGHTS } from "../../src/model/folder/folder.ts";
import { nearUnspaced } from "../../src/model/network/sequence.ts";
import { bestThreshold, type Calibration, calibrate, labelledGaps, least, logLoss, range } from "./calibrate.ts";
import { type DevBlock, type DevSet, developmentSets, f1Of, openTokens } from "./development.ts";
import type { Context, Job } from "./stages.ts";

export const MODELS = ["small", "medium", "base"];
const CONTEXT = 20;
const WINDOW = 224;

/** Punctuated text has a price for each script. Text without marks, and the `commas` option, put accuracy first. */
type Market = Script | "unpunctuated";
const marketOf = (kind: GapKind, script: Script): Market =>
  kind === "unpunctuated" || kind === "clause" ? "unpunctuated" : script;

/** On which set the later stages may take how long, as a multiple of the first model's time. */
const BUDGETS: Record<Market, [set: string, time: number]> = {
  unpunctuated: ["ar-barec unpunctuated", 45],
  arabic: ["ar-books", 11],
  latin: ["en-ewt", 4],
  unspaced: ["zh-gsdsimp", 1],
  other: ["hy-bsut", 10],
};

/** The time that a transformer takes for a piece, as a multiple of `small`'s: a part for its products, and a fixed part. */
const timeOf = (folder: string): number => statSync(join(folder, ENCODER_WEIGHTS)).size / 2.3e6 + 4;

/** The errors that a doubt at the threshold is expected to mend, and how that fades with its distance. */
interface Gain {
  kind: GapKind;
  script: Script;
  errors: number;
  fade: number;
}

interface Fitted extends Pick<CascadeStage, "model" | "shares"> {
  time: number;
  gains: Gain[];
}

type Prices = Record<Market, number>;

function settingsOf(fitted: Fitted[], prices: Prices, threshold: number): CascadeSettings {
  const stages = fitted.map(({ model, shares, time, gains }) => {
    const worth: CascadeStage["worth"] = {};
    for (const { kind, script, errors, fade } of gains) {
      const pieces = Math.round((errors * prices[marketOf(kind, script)]) / time);
      worth[kind] = { ...worth[kind], [script]: { pieces, fade } };
    }
    return { model, shares, worth };
  });
  return { format: 2, first: MODELS[0], stages, context: CONTEXT, threshold };
}

/** Runs the cascade on stored logits. A window's are those of the whole block, so they have a little more context. */
async function simulate(blocks: DevBlock[], settings: CascadeSettings, fitted: Fitted[]) {
  const results = new Map<DevBlock, Float32Array>();
  const read = fitted.map(() => 0);
  let pieces = 0;
  for (const block of blocks) {
    const { sequence, excerpt } = block;
    const logits = block.logits[settings.first].slice();
    const readers = settings.stages.map(({ model }, s): Reader => {
      const encodeWindow = async (_: unknown, from: number, to: number) => {
        read[s] += sequence.last[to - 1] - sequence.first[from] + WINDOW_COST;
        return { vectors: new Float32Array(), logits: block.logits[model].subarray(2 * from, 2 * to) };
      };
      return { size: WINDOW, open: async () => ({ encodeWindow }) };
    });
    const distanceOf = (arc: number): number =>
      arc % 2 ? Infinity : Math.abs(logits[arc] - logit(settings.threshold));
    const open: OpenArcs = { from: excerpt.from, to: excerpt.to - Number(excerpt.closes), distanceOf };
    await rescore({ sequence, logits }, open, settings, readers);
    results.set(block, logits);
    pieces += sequence.last[excerpt.to - 1] + 1 - sequence.first[excerpt.from];
  }
  const shares = read.map((own) => own / pieces);
  const time = shares.reduce((sum, share, s) => sum + share * fitted[s].time, 0);
  return { logitsOf: (block: DevBlock) => results.get(block) as Float32Array, shares, time };
}

type LogitsOf = (block: DevBlock) => Float32Array;

function bestShares(sets: DevSet[], soFar: LogitsOf, model: string): [number, number] {
  const gaps = labelledGaps(sets).filter(({ block, arc }) => Math.abs(soFar(block)[arc]) < CERTAIN);
  const pairs = range(0, 0.8, 0.1).flatMap((kept) =>
    range(0.2, 1, 0.05).map((added): [number, number] => [kept, added]),
  );
  return least(pairs, ([kept, added]) =>
    logLoss(gaps, ({ block, arc }) => kept * soFar(block)[arc] + added * block.logits[model][arc]),
  );
}

/**
 * Where the mixed logit overturns a decision, its own probability says how likely that mends an error rather than makes
 * one. So this needs no labels, and is much steadier than counting the few errors of a small set.
 */
function gainsOf(sets: DevSet[], soFar: LogitsOf, { model, shares }: Omit<Fitted, "gains">, clauses: boolean): Gain[] {
  const seen = new Map<string, { distance: number; gain: number }[]>();
  for (const block of sets.flatMap(({ blocks }) => blocks)) {
    const { sequence } = block;
    const classOf = arcClassifier(sequence);
    const hasClause = (t: number): boolean => clauses && isChineseComma(sequence.forms[t]) && nearUnspaced(sequence, t);
    for (const arc of openTokens(block).flatMap((t) => (hasClause(t) ? [2 * t, 2 * t + 1] : [2 * t]))) {
      const before = soFar(block)[arc];
      if (Math.abs(before) >= CERTAIN) continue;
      const after = shares[0] * before + shares[1] * block.logits[model][arc];
      const key = classOf(arc).join(" ");
      if (!seen.has(key)) seen.set(key, []);
      seen
        .get(key)
        ?.push({ distance: Math.abs(before), gain: before * after < 0 ? Math.tanh(Math.abs(after) / 2) : 0 });
    }
  }
  return [...seen.keys()].sort().map((key) => {
    // One made-up doubt keeps a kind that has few from being worth nothing.
    const doubts = [{ distance: 1, gain: 0.1 }, ...(seen.get(key) ?? [])];
    const total = doubts.reduce((sum, { gain }) => sum + gain, 0);
    const errorsAt = (fade: number): number =>
      total / doubts.reduce((sum, own) => sum + Math.exp(-own.distance / fade), 0);
    // This is the likelihood of a Poisson regression.
    const fade = least(range(0.5, 2, 0.1), (by) =>
      doubts.reduce((sum, { distance, gain }) => sum + (gain * distance) / by, -total * Math.log(errorsAt(by))),
    );
    const [kind, script] = key.split(" ") as [GapKind, Script];
    return { kind, script, errors: errorsAt(fade), fade };
  });
}

/** The highest price of each market that keeps its set within its budget, by bisection. */
async function bestPrices(sets: DevSet[], fitted: Fitted[], threshold: number): Promise<Prices> {
  const prices: Prices = { unpunctuated: 0, arabic: 0, latin: 0, unspaced: 0, other: 0 };
  for (const market of Object.keys(BUDGETS) as Market[]) {
    const [name, budget] = BUDGETS[market];
    const { blocks } = sets.find((set) => set.name === name) as DevSet;
    let [low, high] = [300, 300_000];
    while (high > 1.03 * low) {
      prices[market] = Math.sqrt(low * high);
      const { time } = await simulate(blocks, settingsOf(fitted, prices, threshold), fitted);
      [low, high] = time > budget ? [low, prices[market]] : [prices[market], high];
    }
    prices[market] = Math.round(low);
  }
  return prices;
}

const rounded = (value: number): number => Number(value.toFixed(2));

/** Each set's F1 and cost as the prices are scaled, which is the curve between speed and accuracy. */
async function curveOf(sets: DevSet[], fitted: Fitted[], prices: Prices, threshold: number): Promise<object[]> {
  const points: object[] = [];
  for (const set of sets) {
    for (const scale of [0.25, 0.5, 1, 2, 4, 16]) {
      const scaled = Object.fromEntries(Object.entries(prices).map(([market, price]) => [market, price * scale]));
      const { logitsOf, shares, time } = await simulate(
        set.blocks,
        settingsOf(fitted, scaled as Prices, threshold),
        fitted,
      );
      const f1 = set.weight > 0 ? rounded(f1Of(set, logitsOf, logit(threshold))) : undefined;
      points.push({ set: set.name, scale, f1, time: rounded(time), read: shares.map(rounded) });
    }
  }
  return points;
}

/** Writes cascade.json, calibration.json with each model's constants, and curve.json. */
export async function fitCascade(context: Context): Promise<Job> {
  const readSets = await developmentSets(context, MODELS);
  const times = new Map<string, number>();
  for (const model of MODELS.slice(1)) times.set(model, timeOf(await context.use(model)));
  return {
    settings: { BUDGETS, CONTEXT },
    async run(out, log) {
      const sets = await readSets();
      const blocks = sets.flatMap((set) => set.blocks);
      const calibration: Record<string, Calibration> = {};
      for (const model of MODELS) {
        const own = calibrate(sets, model);
        const scores = sets.map((set) => [
          set.name,
          rounded(f1Of(set, ({ logits }) => logits[model], logit(own.threshold))),
        ]);
        calibration[model] = own;
        log({ model, ...own, ...Object.fromEntries(scores.filter((_, s) => sets[s].weight > 0)) });
      }

      const fitted: Fitted[] = [];
      let soFar: LogitsOf = ({ logits }) => logits[MODELS[0]];
      let prices = await bestPrices(sets, fitted, 0.5);
      for (const [model, time] of times) {
        const stage = { model, time, shares: bestShares(sets, soFar, model) };
        // Clauses are cheap to settle, and only the first stage is asked about them.
        fitted.push({ ...stage, gains: gainsOf(sets, soFar, stage, fitted.length === 0) });
        prices = await bestPrices(sets, fitted, 0.5);
        soFar = (await simulate(blocks, settingsOf(fitted, prices, 0.5), fitted)).logitsOf;
      }
      const threshold = bestThreshold(sets, soFar);
      prices = await bestPrices(sets, fitted, threshold);
      log({ prices, threshold });

      const write = (name: string, value: unknown): void =>
        writeFileSync(join(out, `${name}.json`), `${JSON.stringify(value, null, 2)}\n`);
      write("cascade", settingsOf(fitted, prices, threshold));
      write("calibration", calibration);
      write("curve", await curveOf(sets, fitted, prices, threshold));
    },
  };
}
