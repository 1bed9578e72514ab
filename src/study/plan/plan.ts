/** What a study will do. Every fault that can be found without running anything is found here. */

import { CONDITIONS, type Condition } from "../../document/conditions.ts";
import { InputError } from "../../errors.ts";
import { hasHeads } from "../../eval/metrics/trees.ts";
import { hashOfContents } from "../../formats/io/hash.ts";
import { BUNDLED_NAMES } from "../../model/folder/locate.ts";
import { describeModel, load } from "../../pipeline/load.ts";
import type { Model } from "../../pipeline/model.ts";
import { defaultThreads } from "../../runtime/threads/pool.ts";
import { checkPython } from "../../training/run/python.ts";
import type { StudyContext } from "../context.ts";
import { identifyModel } from "../identity.ts";
import type { StudyOptions } from "../options.ts";
import type { OnProgress } from "../progress.ts";
import { FEWEST_DOCUMENTS } from "../results/findings.ts";
import { builtInRivals } from "../rivals/built-in.ts";
import { peerRivals } from "../rivals/peers.ts";
import type { Rival } from "../rivals/rival.ts";
import { Store } from "../store.ts";
import { genresOf } from "./design.ts";
import { prepareSplits, type Splits, underCondition, wordsIn } from "./splits.ts";
import { ABOUT, familyOf, isTrained, PEERS, type Trained } from "./systems.ts";

const PASSES = 3;
const PIECES_A_WORD = 2;
const FEWEST_STEPS = 200;

export interface Study {
  splits: Splits;
  out: string;
  options: StudyOptions;
  /** The user's own systems: commands, prediction files and language models. */
  rivals?: Rival[];
  onProgress?: OnProgress;
  onNote?: (note: string) => void;
}

type Prepared = Awaited<ReturnType<typeof prepareSplits>>;

/** A hash of what training starts from. */
async function startOf({ encoder, init }: StudyOptions): Promise<string> {
  if (encoder) return hashOfContents(encoder);
  const { spec, weights } = await describeModel(init ?? "small");
  return init ? hashOfContents(spec.folder) : weights;
}

async function contextOf({ out, options, onProgress = () => {} }: Study, { train }: Prepared): Promise<StudyContext> {
  const { init, encoder, batch, threads = defaultThreads() } = options;
  if (init && encoder) throw new InputError("give --encoder or --init, not both");
  if (init === "default" || BUNDLED_NAMES.includes(init ?? "")) {
    throw new InputError(
      `${init} has learnt flat-orig, which would favour it; leave --init out to take only small's embeddings`,
    );
  }
  const { name, identity } = await identifyModel(options.model);
  let model: Promise<Model> | undefined;
  const passes = Math.ceil((PASSES * PIECES_A_WORD * wordsIn(train.documents)) / batch);
  return {
    options: { ...options, threads, steps: options.steps ?? Math.max(passes, FEWEST_STEPS) },
    store: new Store(out),
    parser: { name, identity, open: () => (model ??= load(options.model, { threads })) },
    start: await startOf(options),
    onProgress,
  };
}

/** Which analyses to make, and of which system. One that is named must be possible. */
function analysesOf({ analyses, analysed, systems }: StudyOptions, { train, test }: Prepared) {
  const possible = {
    downstream: test.documents.every(({ sentences }) => hasHeads(sentences)),
    curves: true,
    genres: genresOf({ train: train.documents, test: test.documents }).length > 0,
  };
  if (analyses?.includes("downstream") && !possible.downstream)
    throw new InputError("the downstream analysis needs trees on every test document", { file: test.name });
  if (analyses?.includes("genres") && !possible.genres)
    throw new InputError("the genre analysis needs two genres to train on, and one of them in the test set", {
      file: train.name,
    });
  const wants = (name: keyof typeof possible): boolean =>
    possible[name] && (analyses ?? ["downstream"]).some((named) => named === name || named === "all");
  const system: Trained = analysed ?? (systems.includes("classifier") ? "classifier" : "flat-orig");
  return { downstream: wants("downstream"), curves: wants("curves"), genres: wants("genres"), system };
}

function notesOf({ dropped, joined, test, allowed }: Prepared, conditions: Condition[]): string[] {
  return [
    ...Object.entries(dropped).map(
      ([split, count]) => count > 0 && `Documents left out of ${split}, because another split repeats them: ${count}.`,
    ),
    joined && `The test sentences were joined into documents of up to ${joined}.`,
    test.documents.length < FEWEST_DOCUMENTS && "There are too few test documents for the intervals to mean much.",
    ...conditions.map(
      (own) => !allowed.includes(own) && `The data lacks the paragraphs or the punctuation that ${own} stands for.`,
    ),
  ].filter((note) => typeof note === "string");
}

export async function planStudy(study: Study) {
  const data = await prepareSplits(study.splits, study.options);
  const context = await contextOf(study, data);
  const { options } = context;
  const analyses = analysesOf(options, data);
  const named = [...new Set([...options.systems, ...(analyses.curves || analyses.genres ? [analyses.system] : [])])];
  const systems = [
    ...named.map((name) => ({ name, family: familyOf(name), about: ABOUT[name] })),
    ...(study.rivals ?? []).map(({ name, family, about }) => ({ name, family, about })),
  ];
  if (systems.length === 0) throw new InputError("there is no system to compare");
  const trained = named.filter(isTrained);
  if (trained.length > 0 || PEERS.some((peer) => named.includes(peer))) checkPython();

  const conditions = CONDITIONS.filter((condition) => (options.condition ?? data.allowed).includes(condition));
  const tests = new Map(conditions.map((condition) => [condition, underCondition(data.test.documents, condition)]));
  const rivals = [
    ...builtInRivals(context),
    ...(await peerRivals(context, data.train.documents)),
    ...(study.rivals ?? []),
  ];
  for (const rival of rivals) await rival.check?.(tests, data.allowed[0]);
  return { context, data, conditions, tests, systems, trained, rivals, analyses, notes: notesOf(data, conditions) };
}

export type StudyPlan = Awaited<ReturnType<typeof planStudy>>;
