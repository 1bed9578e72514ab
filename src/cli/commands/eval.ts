import { Command, Option } from "commander";
import * as z from "zod";
import { applyCondition, CONDITIONS, type Condition } from "../../document/conditions.ts";
import type { Document } from "../../document/document.ts";
import { InputError } from "../../errors.ts";
import { BASELINES, punctuationRule, type Segmenter } from "../../eval/baselines.ts";
import { downstream, goldEnds, parseGoldWords } from "../../eval/downstream.ts";
import { evaluate, evaluateParser, evaluateSegmenters, type Report, type SystemOutput } from "../../eval/evaluate.ts";
import { hasHeads } from "../../eval/metrics/trees.ts";
import { loadGold, runSegmenter } from "../../eval/runs.ts";
import { SystemText } from "../../eval/system-text.ts";
import { fileName, readText, writeOutput } from "../../formats/io/files.ts";
import { type Format, formatOfPath, WRITABLE } from "../../formats/names.ts";
import { segmentOptions } from "../../options.ts";
import type { Model } from "../../pipeline/model.ts";
import { checkDestination } from "../destination.ts";
import { addFlags, readFlags } from "../flags.ts";
import { addCorpusFlags, addInputFlags, type CorpusFlags, filesOf, readCorpus } from "../input.ts";
import { addModelFlags, loadFromFlags } from "../model-flags.ts";
import { formatJson, formatReport } from "../report.ts";
import { addTopicEvalFlags, isTopicSet } from "../topic-flags.ts";

type Flags = CorpusFlags &
  Parameters<typeof loadFromFlags>[0] & { systemFrom?: Format; json?: boolean; output?: string };

const list = <const Name extends string>(names: readonly Name[]) =>
  z
    .string()
    .transform((given) => given.toLowerCase().split(/\s*,\s*/))
    .pipe(z.array(z.enum(names)))
    .optional();

const evalOptions = z.strictObject({
  condition: list(CONDITIONS).describe(
    `any of ${CONDITIONS.join(", ")}, with commas (default: all that the data allows)`,
  ),
  systems: list(["model", "intl", "punctuation"]).describe(
    "what to run without a system file: model (default), intl, punctuation",
  ),
  only: z.enum(["boundaries", "trees"]).optional().describe("score only these"),
  run: z
    .int()
    .positive()
    .optional()
    .describe("join sentences into documents of this many (default: 30, where none are marked)"),
  errors: z.boolean().default(false).describe("show each wrong boundary in context"),
  goldWords: z.boolean().default(false).describe("give the parser the gold words and sentences, and not raw text"),
  downstream: z.boolean().default(false).describe("parse the gold words under each segmentation, from none to gold"),
});
type Options = z.output<typeof evalOptions>;

const steering = segmentOptions.omit({ offsets: true });

function segmenterOf(model: Model, flags: Flags): Segmenter {
  const options = readFlags(steering, flags);
  return async (text) => (await model.segment(text, options)).map(({ end }) => end);
}

function oneCondition({ condition = [] }: Options): Condition | undefined {
  if (condition.length > 1) throw new InputError("a system file, --downstream and --only trees take one --condition");
  return condition[0];
}

async function isPredictions(path: string, flags: Flags): Promise<boolean> {
  if (flags.systemFrom || formatOfPath(path) !== "csv") return flags.systemFrom === "predictions";
  for await (const start of readText(path, flags)) return /document[ _]?id/i.test(start) && /prediction/i.test(start);
  return false;
}

export async function openSystem(path: string, flags: Flags): Promise<SystemOutput> {
  if (!(await isPredictions(path, flags))) {
    const from = flags.systemFrom ?? (formatOfPath(path) ? undefined : flags.from);
    return new SystemText(readCorpus([path], { encoding: flags.encoding, from, parts: true }), fileName(path));
  }
  const { readPredictions } = await import("../../formats/tables/predictions.ts");
  const predictions = await readPredictions(readText(path, flags), fileName(path));
  return { cover: async (gold) => ({ ends: predictions.take(gold) }), finish: () => predictions.finish() };
}

function needTrees(documents: Document[], flag: string): void {
  if (!documents.some(({ sentences }) => hasHeads(sentences))) throw new InputError(`${flag} needs gold trees`);
}

async function runDownstream(
  gold: AsyncIterable<Document>,
  system: string | undefined,
  options: Options,
  flags: Flags,
): Promise<Report> {
  const documents = await loadGold(gold, { run: options.run, condition: oneCondition(options) });
  needTrees(documents, "--downstream");
  const given: Record<string, number[][]> = {};
  if (system !== undefined) {
    const output = await openSystem(system, flags);
    given.system = [];
    for (const document of documents) given.system.push((await output.cover(document)).ends);
    await output.finish();
  }
  const model = await loadFromFlags(flags);
  const segmentations = {
    punctuation: await runSegmenter(documents, punctuationRule),
    ...(options.systems?.includes("intl") && { intl: await runSegmenter(documents, BASELINES.intl) }),
    model: await runSegmenter(documents, segmenterOf(model, flags)),
    ...given,
  };
  return { downstream: await downstream(documents, segmentations, (sentences) => model.annotate(sentences)) };
}

async function runSystems(gold: AsyncIterable<Document>, options: Options, flags: Flags): Promise<Report> {
  const { systems = ["model"], condition: conditions, only, errors } = options;
  const documents = await loadGold(gold, { run: options.run });
  if (only === "trees") needTrees(documents, "--only trees");
  const model = systems.includes("model") || only === "trees" ? await loadFromFlags(flags) : undefined;
  const report: Report = {};
  if (only !== "trees") {
    const segmenters = systems.map((name) => [
      name,
      name === "model" ? segmenterOf(model as Model, flags) : BASELINES[name],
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
      : await evaluateParser(derived, (text) => model.parse(text, readFlags(steering, flags)));
  }
  return report;
}

async function score(goldName: string, system: string | undefined, flags: Flags): Promise<string> {
  if (goldName === "-" && system === "-") throw new InputError("only one of the two files can be standard input");
  checkDestination(
    [...filesOf(goldName, flags, ["treebank", "sentences", "topics"]), ...(system ? [system] : [])],
    flags,
  );
  if (await isTopicSet(goldName, flags))
    return (await import("../topic-sets.ts")).scoreTopicSet(goldName, system, flags);
  const options = readFlags(evalOptions, flags);
  const gold = readCorpus(filesOf(goldName, flags), { from: flags.from, encoding: flags.encoding });
  let report: Report;
  if (options.downstream) report = await runDownstream(gold, system, options, flags);
  else if (system === undefined) report = await runSystems(gold, options, flags);
  else {
    if (options.systems) throw new InputError("--systems names what to run, and cannot go with a system file");
    const { run, errors, only } = options;
    report = await evaluate(gold, await openSystem(system, flags), {
      run,
      errors,
      condition: oneCondition(options),
      file: fileName(system),
    });
    if (only === "trees" && !report.trees)
      throw new InputError("--only trees needs gold trees, and words in the system file");
    if (only) report = { [only]: report[only] };
  }
  return flags.json ? formatJson(report) : formatReport(report);
}

export function command(): Command {
  const evaluation = new Command("eval")
    .description("score sentence boundaries, trees and topics against gold data")
    .argument("<gold>", "the gold file, or with --corpora the name of a data set")
    .argument("[system]", "a system's output for the same text (default: run the model)");
  addCorpusFlags(addInputFlags(evaluation)).addOption(
    new Option("--system-from <format>", "the system file's format (default: by its extension)").choices(WRITABLE),
  );
  addModelFlags(addFlags(addFlags(evaluation, evalOptions), steering));
  return addTopicEvalFlags(evaluation)
    .option("--json", "print JSON, and not tables")
    .option("-o, --output <file>", "write here, and not to standard output")
    .addHelpText("after", "\nExample:\n  fasila eval gold.conllu system.conllu")
    .action(async (gold: string, system: string | undefined, flags: Flags) =>
      writeOutput(flags.output, [await score(gold, system, flags)]),
    );
}
