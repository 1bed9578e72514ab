/** `eval` over topic sets. */
import type * as z from "zod";
import { InputError, withPlace } from "../../errors.ts";
import { fileName, readLines, type TextOptions } from "../../formats/io/files.ts";
import { type JsonRecord, readRecords } from "../../formats/records/records.ts";
import { checkOptions } from "../../options.ts";
import { type ModelSource, modelOf } from "../../pipeline/model-source.ts";
import { Random } from "../../random.ts";
import { labelled, varietyOf } from "../../topics/input/records.ts";
import { topicFinder } from "../../topics/methods/finder.ts";
import { type Hooks, localTopicOptions, type methodOptions } from "../../topics/options.ts";
import { checkLengths, mergeAtRandom, sum } from "../../topics/segments.ts";
import { type TopicReport, topicReport } from "./report.ts";

export interface TopicEvaluationOptions extends z.input<typeof methodOptions>, TextOptions, Hooks {
  /** Scores the restoring of gold boundaries that are merged away at random. */
  refine?: boolean;
  model?: ModelSource;
}

type LengthPair = [gold: number[], system: number[]];

async function* recordsOf(paths: string[], options: TextOptions): AsyncGenerator<JsonRecord & { file: string }> {
  for (const path of paths) {
    const file = fileName(path);
    for await (const record of readRecords(readLines(path, options), file)) yield { ...record, file };
  }
}

/** A labelling needs no utterances, but where it has them its segments must cover them. */
function lengthsOf(record: JsonRecord & { file: string }): number[] {
  const { value, file, line } = record;
  return value.utterances === undefined
    ? checkLengths(value.segments, undefined, { file, line })
    : labelled(record, file).segments;
}

/** What a record's utterances say, whatever their spacing. */
const wordingOf = (record: JsonRecord & { file: string }): string[] =>
  record.value.utterances === undefined
    ? []
    : labelled(record, record.file).utterances.map(({ text }) => text.normalize().replace(/\s/g, ""));

/** The lengths of each gold record and of the system's record in the same place. */
async function pairWithFile(goldFiles: string[], systemFile: string, options: TextOptions): Promise<LengthPair[]> {
  const pairs: LengthPair[] = [];
  const answers = recordsOf([systemFile], options);
  for await (const gold of recordsOf(goldFiles, options)) {
    const { value: system } = await answers.next();
    const counterpart = `${gold.file}:${gold.line}`;
    if (!system) throw new InputError(`it ends before the record of ${counterpart}`, { file: fileName(systemFile) });
    const [own, theirs] = [lengthsOf(gold), lengthsOf(system)];
    const [id, goldId] = [system.value.id, gold.value.id];
    if (id != null && goldId != null && String(id) !== String(goldId)) {
      throw new InputError(
        `its id is ${JSON.stringify(id)}, but that of ${counterpart} is ${JSON.stringify(goldId)}`,
        system,
      );
    }
    pairs.push([own, checkLengths(theirs, sum(own), system)]);
    const said = wordingOf(gold);
    const differs = wordingOf(system).findIndex((text, at) => text !== (said[at] ?? text));
    if (differs >= 0) throw new InputError(`its utterance ${differs + 1} is not that of ${counterpart}`, system);
  }
  const { value: extra } = await answers.next();
  if (extra) throw new InputError("the gold file has no record for this one", extra);
  return pairs;
}

/** The lengths of each gold record and of the topics that a method finds in it. */
async function pairWithMethod(
  goldFiles: string[],
  { model, encoding, refine, warn, signal, ...method }: TopicEvaluationOptions,
): Promise<LengthPair[]> {
  const find = await topicFinder(() => modelOf(model), checkOptions(localTopicOptions, method as object), {
    warn,
    signal,
  });
  const random = new Random(1);
  const pairs: LengthPair[] = [];
  for await (const record of recordsOf(goldFiles, { encoding })) {
    const { utterances, segments } = labelled(record, record.file);
    const draft = refine ? mergeAtRandom(segments, random) : undefined;
    pairs.push([
      segments,
      await withPlace({ file: record.file, line: record.line }, () => find(utterances, draft, varietyOf(record))),
    ]);
  }
  return pairs;
}

/** What `fasila eval` does for topics: scores a system file, or without one the topics that a method finds. */
export async function evaluateTopicFiles(
  goldFiles: string[],
  system?: string,
  options: TopicEvaluationOptions = {},
): Promise<TopicReport> {
  const pairs = await (system === undefined
    ? pairWithMethod(goldFiles, options)
    : pairWithFile(goldFiles, system, options));
  if (!pairs.some(([gold]) => gold.length > 0))
    throw new InputError("it has no utterances to score", { file: fileName(goldFiles[0]) });
  return topicReport(
    pairs.map(([gold]) => gold),
    pairs.map(([, found]) => found),
  );
}
