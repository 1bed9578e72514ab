/** The whole study: check the data, run the rivals, train the systems, and score them all alike. */
import { hasHeads } from "../eval/trees.ts";
import { describeModel, load } from "../load.ts";
import type { Model } from "../pipeline/model.ts";
import { defaultThreads } from "../pipeline/threads.ts";
import { InputError } from "../text/errors.ts";
import { checkPython } from "../training/python.ts";
import { CONDITIONS, type Condition } from "../tree/conditions.ts";
import type { Document } from "../tree/document.ts";
import { genreEffects, learningCurve } from "./ablations.ts";
import type { Context, Ends } from "./context.ts";
import { genresOf, type Learnt, trialsOf } from "./design.ts";
import { parseDownstream } from "./downstream.ts";
import { FEWEST_DOCUMENTS, pairsOf } from "./findings.ts";
import type { StudyOptions } from "./options.ts";
import type { OnProgress } from "./progress.ts";
import type { Results } from "./results.ts";
import { builtInRivals } from "./rivals/built-in.ts";
import { peerRivals } from "./rivals/peers.ts";
import { type Entry, type Rival, runRivals } from "./rivals/rival.ts";
import { differenceOf, scoreSeeds, unite } from "./scoring.ts";
import { lacksTrees, withTrees } from "./silver.ts";
import { secondsOf } from "./speed.ts";
import { prepareSplits, type Split, type Splits, sentencesIn, underCondition, wordsIn } from "./splits.ts";
import { STUDY_FORMAT, Store } from "./store.ts";
import { ABOUT, applies, ENSEMBLE, familyOf, isTrained, PEERS, recipeOf, type Trained } from "./systems.ts";
import { runTrials, type Trial } from "./trials.ts";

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

async function contextOf({ out, options, onProgress = () => {} }: Study, { train }: Prepared): Promise<Context> {
  const { init, encoder, batch, threads = defaultThreads() } = options;
  if (init && encoder) throw new InputError("give --encoder or --init, not both");
  if (init === "small" || init === "base" || init === "default") {
    throw new InputError(
      `${init} has learnt flat-orig, which would favour it; leave --init out to take only small's embeddings`,
    );
  }
  const { model: name, weights } = await describeModel(options.model);
  let model: Promise<Model> | undefined;
  const passes = Math.ceil((PASSES * PIECES_A_WORD * wordsIn(train.documents)) / batch);
  return {
    options: { ...options, threads, steps: options.steps ?? Math.max(passes, FEWEST_STEPS) },
    store: new Store(out),
    parser: { name, weights, open: () => (model ??= load(options.model, { threads })) },
    start: encoder ?? (await describeModel(init ?? "small")).weights,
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

/** Each trained system's predictions in each condition, with the ensemble's. */
async function entriesOf(trials: Trial[], endsOf: (trial: Trial) => Ends, context: Context): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const first of trials.filter(({ seed }) => seed === 1)) {
    const { system, condition } = first;
    context.onProgress({ task: `timing ${system}, ${condition}`, fraction: trials.indexOf(first) / trials.length });
    const seeds = trials.filter((trial) => trial.system === system && trial.condition === condition).map(endsOf);
    entries.push({ system, condition, seeds, seconds: await secondsOf(first, context) });
  }
  for (const condition of context.options.systems.includes("ensemble") ? CONDITIONS : []) {
    const [one, other] = entries.filter(
      (entry) => entry.condition === condition && ENSEMBLE.includes(entry.system as Trained),
    );
    if (one === undefined) continue;
    const seeds = one.seeds.map((ends, s) => unite(ends, other.seeds[s]));
    entries.push({
      system: "ensemble",
      condition,
      seeds,
      seconds: (one.seconds as number) + (other.seconds as number),
    });
  }
  return entries;
}

const sizeOf = ({ name, documents }: Split) => ({
  name,
  documents: documents.length,
  sentences: sentencesIn(documents),
  words: wordsIn(documents),
});

export async function compare(study: Study): Promise<Results> {
  const prepared = await prepareSplits(study.splits, study.options);
  const context = await contextOf(study, prepared);
  const { options, parser } = context;
  const analyses = analysesOf(options, prepared);
  const ablates = analyses.curves || analyses.genres;
  const named = [...new Set([...options.systems, ...(ablates ? [analyses.system] : [])])];
  const trained = named.filter(isTrained);
  const conditions = CONDITIONS.filter((condition) => (options.condition ?? prepared.allowed).includes(condition));
  const rivals = [...builtInRivals(context), ...peerRivals(context, prepared.train.documents), ...(study.rivals ?? [])];
  if (named.length + rivals.length === 0) throw new InputError("there is no system to compare");
  if (trained.length > 0 || PEERS.some((peer) => named.includes(peer))) checkPython();
  const tests = new Map(conditions.map((condition) => [condition, underCondition(prepared.test.documents, condition)]));
  const testOf = (condition: Condition): Document[] => tests.get(condition) as Document[];
  for (const rival of rivals) await rival.check?.(tests, prepared.allowed[0]);
  await context.store.claim();

  const notes: string[] = [];
  const note = (text: string): void => {
    notes.push(text);
    study.onNote?.(text);
  };
  for (const [split, count] of Object.entries(prepared.dropped))
    if (count > 0) note(`Documents left out of ${split}, because another split repeats them: ${count}.`);
  if (prepared.joined) note(`The test sentences were joined into documents of up to ${prepared.joined}.`);
  if (prepared.test.documents.length < FEWEST_DOCUMENTS)
    note("There are too few test documents for the intervals to mean much.");
  for (const condition of conditions.filter((own) => !prepared.allowed.includes(own)))
    note(
      `The data has no ${condition.endsWith("pa") ? "paragraphs" : "punctuation"} of its own for the condition ${condition}.`,
    );

  const { entries: ofRivals, notRun } = await runRivals(rivals, tests, context, study.onNote);
  for (const system of named.filter((name) => !conditions.some((condition) => applies(name, condition))))
    notRun.push({ system, conditions, reason: "it applies to none of these conditions" });

  const given: Learnt = { train: prepared.train.documents, dev: prepared.dev.documents };
  const needsTrees = trained.some((system) => recipeOf(system).needsTrees);
  const silver = needsTrees && [...given.train, ...given.dev].some(lacksTrees);
  const parsed = silver
    ? { train: await withTrees(given.train, context), dev: await withTrees(given.dev, context) }
    : given;
  const trials = conditions.flatMap((condition) =>
    trialsOf(trained, condition, options.seeds, { given, parsed, test: testOf(condition) }),
  );
  const analysed = conditions
    .map((condition) => trials.filter((trial) => trial.system === analyses.system && trial.condition === condition))
    .filter((seeds) => seeds.length > 0);
  const curves = analyses.curves ? analysed.map((seeds) => learningCurve(seeds, options.shares)) : [];
  const genres = analyses.genres ? analysed.map(genreEffects) : [];
  const predictions = await runTrials([trials, ...[...curves, ...genres].map((each) => each.trials)].flat(), context);
  const endsOf = (trial: Trial): Ends => predictions.get(trial) as Ends;
  const entries = [...(await entriesOf(trials, endsOf, context)), ...ofRivals];

  const downstream = [];
  for (const [condition, documents] of analyses.downstream ? tests : []) {
    const own = entries.filter((entry) => entry.condition === condition);
    downstream.push(
      ...(await parseDownstream(
        documents,
        condition,
        own.map(({ system, seeds }) => [system, seeds[0]]),
        context,
      )),
    );
  }

  const systems = [
    ...named.map((name) => ({ name, family: familyOf(name), about: ABOUT[name] })),
    ...(study.rivals ?? []).map(({ name, family, about }) => ({ name, family, about })),
  ];
  const entryOf = (system: string, condition: Condition): Entry | undefined =>
    entries.find((entry) => entry.system === system && entry.condition === condition);
  const pairs = pairsOf(
    systems.map(({ name }) => name).filter((name) => entries.some(({ system }) => system === name)),
  );
  const { steps, batch, rate, seeds, init, encoder } = options;
  const source = given.train.some(lacksTrees) ? `silver, from the model ${parser.name}` : "the training set's own";
  return {
    format: STUDY_FORMAT,
    data: { train: sizeOf(prepared.train), dev: sizeOf(prepared.dev), test: sizeOf(prepared.test) },
    ...(trained.length > 0 && {
      training: {
        start: encoder ?? init ?? "small's embeddings under fresh layers",
        ...{ steps, batch, rate, seeds },
        ...(needsTrees && { trees: source }),
      },
    }),
    conditions,
    systems,
    scores: entries.map(({ system, condition, seeds, seconds, note }) => ({
      ...{ system, condition, note },
      ...scoreSeeds(testOf(condition), seeds),
      ...(seconds && { wordsPerSecond: Math.round(wordsIn(testOf(condition)) / seconds) }),
    })),
    notRun,
    comparisons: pairs.flatMap(({ system, against }) =>
      conditions.flatMap((condition) => {
        const [one, other] = [entryOf(system, condition), entryOf(against, condition)];
        if (!one || !other || one === other) return [];
        return [{ system, against, condition, ...differenceOf(testOf(condition), one.seeds, other.seeds) }];
      }),
    ),
    ...(curves.length > 0 && {
      curves: { system: analyses.system, points: curves.flatMap(({ read }) => read(endsOf)) },
    }),
    ...(genres.length > 0 && {
      genres: { system: analyses.system, effects: genres.flatMap(({ read }) => read(endsOf)) },
    }),
    ...(analyses.downstream && { downstream: { parser: parser.name, scores: downstream } }),
    notes,
  };
}
