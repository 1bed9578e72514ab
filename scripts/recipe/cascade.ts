/**
 * Fits cascade.json. Each class of text has a budget of time. For each, it tries `medium`, `base` and both in turn, finds
 * the most time that a mended error may then cost, and keeps the route whose logits come out best.
 */
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { logit } from "../../src/model/adapter/logistic.ts";
import { type GapKind, SCRIPTS, type Script } from "../../src/model/cascade/doubts.ts";
import type { CascadeSettings, CascadeStage } from "../../src/model/cascade/file.ts";
import { ENCODER_WEIGHTS } from "../../src/model/folder/folder.ts";
import { bestThreshold, type Calibration, calibrate, labelledGaps, least, logLoss } from "./calibrate.ts";
import { type DevSet, developmentSets, f1Of } from "./development.ts";
import { type Gain, gainFitter } from "./gains.ts";
import { simulate } from "./simulation.ts";
import type { Context, Job } from "./stages.ts";

export const MODELS = ["small", "medium", "base"];
const [FIRST, ...LATER] = MODELS;
const ROUTES = [["medium"], ["base"], ["medium", "base"]];
const CONTEXT = 20;

interface Budget {
  kinds: GapKind[];
  scripts: readonly Script[];
  /** On this set, the later stages may take this multiple of the first model's time. */
  set: string;
  time: number;
  routes?: string[][];
}

/** Text without marks puts accuracy first. */
const BUDGETS: Budget[] = [
  { kinds: ["unpunctuated"], scripts: SCRIPTS, set: "ar-barec unpunctuated", time: 46 },
  // A short message in a dialect is so full of doubts that any stage on its route would read all of it.
  { kinds: ["mark", "word"], scripts: ["arabic"], set: "ar-books", time: 16.5, routes: [["medium"]] },
  { kinds: ["mark", "word"], scripts: ["latin"], set: "en-ewt", time: 17 },
  { kinds: ["mark", "word", "clause"], scripts: ["unspaced"], set: "zh-gsdsimp", time: 1.2 },
  { kinds: ["mark", "word"], scripts: ["other"], set: "hy-bsut", time: 25 },
];

/** The time that a transformer takes for a piece, as a multiple of `small`'s: a part for its products, and a fixed part. */
const timeOf = (folder: string): number => statSync(join(folder, ENCODER_WEIGHTS)).size / 2.3e6 + 4;

/** A gain, with the time that one mended error may cost. */
type Priced = Gain & { price: number };

const rounded = (value: number): number => Number(value.toFixed(2));

class CascadeFit {
  threshold = 0.45;
  private readonly fitGain: ReturnType<typeof gainFitter>;

  constructor(
    private readonly sets: DevSet[],
    private readonly times: Record<string, number>,
  ) {
    this.fitGain = gainFitter(sets);
  }

  settingsOf(gains: Priced[]): CascadeSettings {
    const stages = LATER.map((model) => {
      const arcs: CascadeStage["arcs"] = {};
      for (const { kind, script, errors, price, fade, shares } of gains.filter((gain) => gain.model === model)) {
        const pieces = Math.round((errors * price) / this.times[model]);
        arcs[kind] = { ...arcs[kind], [script]: { pieces, fade, shares } };
      }
      return { model, arcs };
    });
    return { format: 2, first: FIRST, stages, context: CONTEXT, threshold: this.threshold };
  }

  async run(gains: Priced[], sets = this.sets) {
    const blocks = sets.flatMap((set) => set.blocks);
    const { logitsOf, read } = await simulate(blocks, this.settingsOf(gains));
    return { logitsOf, read, time: read.reduce((sum, share, s) => sum + share * this.times[LATER[s]], 0) };
  }

  /** The gains at the highest price that keeps the budget, by bisection. */
  private async withinBudget(settled: Priced[], gains: Gain[], { set, time }: Budget): Promise<Priced[]> {
    const at = (price: number): Priced[] => [...settled, ...gains.map((gain) => ({ ...gain, price }))];
    const own = this.sets.filter(({ name }) => name === set);
    let [low, high] = [300, 300_000];
    while (high > 1.03 * low) {
      const price = Math.sqrt(low * high);
      [low, high] = (await this.run(at(price), own)).time > time ? [low, price] : [price, high];
    }
    return at(low);
  }

  /** Adds the gains of one budget's arcs, by its best route. */
  async spend(settled: Priced[], budget: Budget): Promise<Priced[]> {
    const tried: { gains: Priced[]; loss: number }[] = [];
    for (const route of budget.routes ?? ROUTES) {
      const own: Gain[] = [];
      let gains = settled;
      let { logitsOf } = await this.run(gains);
      for (const model of route) {
        for (const kind of budget.kinds)
          for (const script of budget.scripts) own.push(...[this.fitGain(model, kind, script, logitsOf) ?? []].flat());
        gains = await this.withinBudget(settled, own, budget);
        ({ logitsOf } = await this.run(gains));
      }
      tried.push({ gains, loss: logLoss(labelledGaps(this.sets), ({ block, arc }) => logitsOf(block)[arc]) });
    }
    return least(tried, ({ loss }) => loss).gains;
  }

  /** Each set's F1 and time as the prices are scaled, which is the curve between speed and accuracy. */
  async curve(gains: Priced[]): Promise<object[]> {
    const points: object[] = [];
    for (const set of this.sets) {
      for (const scale of [0.25, 0.5, 0.7, 1, 2, 8]) {
        const scaled = gains.map((gain) => ({ ...gain, price: gain.price * scale }));
        const { logitsOf, read, time } = await this.run(scaled, [set]);
        const f1 = set.weight > 0 ? rounded(f1Of(set, logitsOf, logit(this.threshold))) : undefined;
        points.push({ set: set.name, scale, f1, time: rounded(time), read: read.map(rounded) });
      }
    }
    return points;
  }
}

/** Writes cascade.json, calibration.json with each model's constants, and curve.json. */
export async function fitCascade(context: Context): Promise<Job> {
  const readSets = await developmentSets(context, MODELS);
  const times: Record<string, number> = {};
  for (const model of LATER) times[model] = timeOf(await context.use(model));
  return {
    settings: { BUDGETS, ROUTES, CONTEXT },
    async run(out, log) {
      const sets = await readSets();
      const calibration: Record<string, Calibration> = {};
      for (const model of MODELS) {
        calibration[model] = calibrate(sets, model);
        const scoreOn = (set: DevSet) => f1Of(set, ({ logits }) => logits[model], logit(calibration[model].threshold));
        const scores = sets.filter(({ weight }) => weight > 0).map((set) => [set.name, rounded(scoreOn(set))]);
        log({ model, ...calibration[model], ...Object.fromEntries(scores) });
      }

      const fit = new CascadeFit(sets, times);
      let gains: Priced[] = [];
      for (const budget of BUDGETS) gains = await fit.spend(gains, budget);
      fit.threshold = bestThreshold(sets, (await fit.run(gains)).logitsOf);

      const write = (name: string, value: unknown): void =>
        writeFileSync(join(out, `${name}.json`), `${JSON.stringify(value, null, 2)}\n`);
      write("cascade", fit.settingsOf(gains));
      write("calibration", calibration);
      write("curve", await fit.curve(gains));
    },
  };
}
