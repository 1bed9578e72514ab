/** `eval` over files: scores a system's output against gold data, or runs the model and the baselines on it. */
import * as z from "zod";
import { applyCondition, CONDITIONS, type Condition } from "../document/conditions.ts";
import type { Document } from "../document/document.ts";
import { InputError } from "../errors.ts";
import { readSegmented } from "../formats/documents.ts";
import { fileName, readText } from "../formats/io/files.ts";
import { type Format, formatOfPath } from "../formats/names.ts";
import { checkOptions, type SegmentOptions, segmentOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { type ModelSource, modelOf } from "../pipeline/model-source.ts";
import { BASELINES, punctuationRule, type Segmenter } from "./baselines.ts";
import { compareCommas } from "./commas/compare.ts";
import { downstream, goldEnds, parseGoldWords } from "./downstream.ts";
import { evaluate, evaluateParser, evaluateSegmenters, type Report, type SystemOutput } from "./evaluate.ts";
import { hasHeads } from "./metrics/trees.ts";
import { loadGold, runSegmenter } from "./runs.ts";
import { SystemText } from "./system-text.ts";

/** A list of names, or as on the command line one string with commas. */
const list = <const Name extends string>(names: readonly Name[]) =>
  z
    .union([z.string().transform((given) => given.toLowerCase().split(/\s*,\s*/)), z.array(z.string())])
    .pipe(z.array(z.enum(names)))
    .optional()
    .meta({ type: "string" });

export const evaluateFileOptions = z.strictObject({
  condition: list(CONDITIONS).describe(
    `any of ${CONDITIONS.join(", ")}, with commas (default: all that the data allows)`,
  ),
  systems: list(["model", "intl", "punctuation"]).describe(
    "what to run without a system file: model (default), intl, punctuation",
  ),
  only: z
    .enum(["boundaries", "trees", "commas"])
    .optional()
    .describe("score only these; commas compares three ways to tell which Chinese commas end a sentence"),
  trainSentences: z
    .int()
    .positive()
    .optional()
    .describe("the classifier of commas learns from only this many sentences"),
  run: z
    .int()
    .positive()
    .optional()
    .describe("join sentences into documents of this many (default: 30, where none are marked)"),
  errors: z.boolean().default(false).describe("show each wrong boundary in context"),
  goldWords: z.boolean().default(false).describe("give the parser the gold words and sentences, and not raw text"),
  downstream: z.boolean().default(false).describe("parse the gold words under each segmentation, from none to gold"),
  ...segmentOptions.omit({ from: true, punctuate: true, offsets: true }).shape,
});

interface SystemFileOptions {
  /** The gold files' format, and the system file's if its extension names none. */
  from?: Format;
  systemFrom?: Format;
  encoding?: string;
}

export type EvaluateFileOptions = z.input<typeof evaluateFileOptions> &
  SystemFileOptions & {
    model?: ModelSource;
    /** The treebank files that the classifier of commas learns from. */
    train?: string[];
  };

function settingsOf({ model, from, systemFrom, encoding, train, ...given }: EvaluateFileOptions) {
  const { condition, systems, only, run, errors, goldWords, downstream, trainSentences, ...rest } = checkOptions(
    evaluateFileOptions,
    given as object,
  );
  const segmenting: SegmentOptions = rest;
  return {
    model,
    from,
    systemFrom,
    encoding,
    condition,
    systems,
    only,
    run,
    errors,
    goldWords,
    downstream,
    train,
    trainSentences,
    segmenting,
  };
}
type EvaluationSettings = ReturnType<typeof settingsOf>;

function segmenterOf(model: Model, { segmenting }: EvaluationSettings): Segmenter {
  return async (text) => (await model.segment(text, segmenting)).map(({ end }) => end);
}

function oneCondition({ condition = [] }: EvaluationSettings): Condition | undefined {
  if (condition.length > 1) throw new InputError("a system file, --downstream and --only trees take one --condition");
  return condition[0];
}

async function isPredictions(path: string, options: SystemFileOptions): Promise<boolean> {
  if (options.systemFrom || formatOfPath(path) !== "csv") return options.systemFrom === "predictions";
  for await (const start of readText(path, options)) return /document[ _]?id/i.test(start) && /prediction/i.test(start);
  return false;
}

/** A system's sentences in any format, or its predictions in AraSeg's CSV. */
export async function openSystem(path: string, options: SystemFileOptions): Promise<SystemOutput> {
  if (!(await isPredictions(path, options))) {
    const from = options.systemFrom ?? (formatOfPath(path) ? undefined : options.from);
    return new SystemText(readSegmented([path], { encoding: options.encoding, from, parts: true }), fileName(path));
  }
  const { readPredictions } = await import("../formats/tables/predictions.ts");
  const predictions = await readPredictions(readText(path, options), fileName(path));
  return { cover: async (gold) => ({ ends: predictions.take(gold) }), finish: () => predictions.finish() };
}

function needTrees(documents: Document[], flag: string): void {
  if (!documents.some(({ sentences }) => hasHeads(sentences))) throw new InputError(`${flag} needs gold trees`);
}

async function runDownstream(
  gold: AsyncIterable<Document>,
  system: string | undefined,
  options: EvaluationSettings,
): Promise<Report> {
  const documents = await loadGold(gold, { run: options.run, condition: oneCondition(options) });
  needTrees(documents, "--downstream");
  const given: Record<string, number[][]> = {};
  if (system !== undefined) {
    const output = await openSystem(system, options);
    given.system = [];
    for (const document of documents) given.system.push((await output.cover(document)).ends);
    await output.finish();
  }
  const model = await modelOf(options.model);
  const segmentations = {
    punctuation: await runSegmenter(documents, punctuationRule),
    ...(options.systems?.includes("intl") && { intl: await runSegmenter(documents, BASELINES.intl) }),
    model: await runSegmenter(documents, segmenterOf(model, options)),
    ...given,
  };
  return { downstream: await downstream(documents, segmentations, (sentences) => model.annotate(sentences)) };
}

async function runSystems(gold: AsyncIterable<Document>, options: EvaluationSettings): Promise<Report> {
  const { systems = ["model"], condition: conditions, only, errors } = options;
  const documents = await loadGold(gold, { run: options.run });
  if (only === "trees") needTrees(documents, "--only trees");
  const model = systems.includes("model") || only === "trees" ? await modelOf(options.model) : undefined;
  const report: Report = {};
  if (only !== "trees") {
    const segmenters = systems.map((name) => [
      name,
      name === "model" ? segmenterOf(model as Model, options) : BASELINES[name],
    ]);
    report.boundaries = await evaluateSegmenters(documents, Object.fromEntries(segmenters), { conditions, errors });
  }
  if (model && only !== "boundaries" && documents.some(({ sentences }) => hasHeads(sentences))) {
    const condition = only === "trees" || conditions?.length === 1 ? (oneCondition(options) ?? "pa") : "pa";
    const derived = documents.map((document) => applyCondition(document, condition));
    // CATiB's forms are not the text's, so raw text could never be aligned with them.
    const goldWords = options.goldWords || documents.some(({ clitics }) => clitics);
    report.trees = goldWords
      ? await parseGoldWords(derived, goldEnds(derived), (sentences) => model.annotate(sentences))
      : await evaluateParser(derived, (text) => model.parse(text, options.segmenting));
  }
  return report;
}

async function runCommas(
  gold: AsyncIterable<Document>,
  system: string | undefined,
  options: EvaluationSettings,
): Promise<Report> {
  const { train, trainSentences, from, encoding, systems, condition, downstream } = options;
  if (system !== undefined || systems || condition || downstream)
    throw new InputError("--only commas cannot go with a system file, --systems, --condition or --downstream");
  if (!train) throw new InputError("--only commas needs --train, a treebank for its classifier to learn from");
  const training = readSegmented(train, { from, encoding });
  return { commas: await compareCommas(gold, training, await modelOf(options.model), trainSentences) };
}

/** What `fasila eval` does for sentences and trees. Without a `system` file, the model is run. */
export async function evaluateFiles(
  goldFiles: string[],
  system?: string,
  given: EvaluateFileOptions = {},
): Promise<Report> {
  const options = settingsOf(given);
  const { from, encoding, run, errors, only } = options;
  const gold = readSegmented(goldFiles, { from, encoding });
  if (only === "commas") return runCommas(gold, system, options);
  if (options.train || options.trainSentences) throw new InputError("--train and --train-sentences need --only commas");
  if (options.downstream) return runDownstream(gold, system, options);
  if (system === undefined) return runSystems(gold, options);
  if (options.systems) throw new InputError("--systems names what to run, and cannot go with a system file");
  const output = await openSystem(system, options);
  const report = await evaluate(gold, output, {
    run,
    errors,
    condition: oneCondition(options),
    file: fileName(system),
  });
  if (only === "trees" && !report.trees)
    throw new InputError("--only trees needs gold trees, and words in the system file");
  return only ? { [only]: report[only] } : report;
}
