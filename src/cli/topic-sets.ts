/** What `eval` and `stats` do with topic sets. */

import { InputError } from "../errors.ts";
import { type TopicReport, topicReport } from "../eval/topics/report.ts";
import { topicStats } from "../eval/topics/stats.ts";
import { fileName, readLines } from "../formats/io/files.ts";
import { type JsonRecord, readRecords } from "../formats/records/records.ts";
import { Random } from "../random.ts";
import { labelled, placed, readLabelled } from "../topics/input/records.ts";
import { topicFinder } from "../topics/methods/finder.ts";
import { checkLengths, mergeAtRandom, sum } from "../topics/segments.ts";
import { filesOf } from "./input.ts";
import { loadFromFlags } from "./model-flags.ts";
import { formatTable } from "./table.ts";
import { readTopicFlags, type TopicSetFlags, warn } from "./topic-flags.ts";

async function* recordsOf(paths: string[], flags: TopicSetFlags): AsyncGenerator<JsonRecord & { file: string }> {
  for (const path of paths) {
    const file = fileName(path);
    for await (const record of readRecords(readLines(path, flags), file)) yield { ...record, file };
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
async function pair(goldFiles: string[], systemFile: string, flags: TopicSetFlags): Promise<[number[], number[]][]> {
  const pairs: [number[], number[]][] = [];
  const answers = recordsOf([systemFile], flags);
  for await (const gold of recordsOf(goldFiles, flags)) {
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

async function run(goldFiles: string[], flags: TopicSetFlags): Promise<[number[], number[]][]> {
  const find = await topicFinder(() => loadFromFlags(flags), readTopicFlags(flags), { warn });
  const random = new Random(1);
  const pairs: [number[], number[]][] = [];
  for await (const record of recordsOf(goldFiles, flags)) {
    const { utterances, segments } = labelled(record, record.file);
    const draft = flags.refine ? mergeAtRandom(segments, random) : undefined;
    pairs.push([segments, await placed({ file: record.file, line: record.line }, () => find(utterances, draft))]);
  }
  return pairs;
}

const figure = (value: number | null): string => value?.toFixed(3) ?? "-";
const json = (value: unknown): string =>
  `${JSON.stringify(value, (_, item) => (typeof item === "number" ? Number(item.toFixed(4)) : item), 2)}\n`;

function formatReport({ documents, goldSegments, system, noBoundary, evenSpacing, agreement }: TopicReport): string {
  const rows = Object.entries({ system, "no boundary": noBoundary, "even spacing": evenSpacing }).map(
    ([name, scores]) => [
      name,
      ...[scores.pk, scores.windowDiff, scores.macroF1, scores.topicAccuracy].map(figure),
      scores.segments,
    ],
  );
  return [
    `Topics: ${documents} documents, ${goldSegments} gold segments\n`,
    formatTable(["Answer", "Pk", "WindowDiff", "Macro F1", "Topic accuracy", "Segments"], rows),
    "\nAgreement on each gap between utterances\n",
    formatTable(
      ["Observed", "Cohen's kappa", "Gwet's AC1"],
      [[agreement.observed, agreement.kappa, agreement.ac1].map(figure)],
      0,
    ),
  ].join("");
}

/** Scores a system file's topics, or without one those that a method finds. */
export async function scoreTopicSet(gold: string, system: string | undefined, flags: TopicSetFlags): Promise<string> {
  const files = filesOf(gold, flags, ["topics"]);
  const pairs = await (system === undefined ? run(files, flags) : pair(files, system, flags));
  if (!pairs.some(([own]) => own.length > 0))
    throw new InputError("it has no utterances to score", { file: fileName(files[0]) });
  const report = topicReport(
    pairs.map(([own]) => own),
    pairs.map(([, theirs]) => theirs),
  );
  return flags.json ? json({ topics: report }) : formatReport(report);
}

export async function describeTopicSets(names: string[], flags: TopicSetFlags): Promise<string> {
  async function* documents() {
    for (const file of names.flatMap((name) => filesOf(name, flags, ["topics"]))) yield* readLabelled(file, flags);
  }
  const stats = await topicStats(documents());
  if (flags.json) return json({ topics: stats });
  const rows = Object.entries({
    "Tokens in an utterance": stats.tokensPerUtterance,
    "Utterances in a document": stats.utterancesPerDocument,
    "Segments in a document": stats.segmentsPerDocument,
    "Utterances in a segment": stats.utterancesPerSegment,
  }).map(([name, { total, mean, min, max }]) => [name, total, mean.toFixed(2), min, max]);
  return `Topics: ${stats.documents} documents\n${formatTable(["", "Total", "Mean", "Least", "Most"], rows)}`;
}
