import { InputError } from "../../errors.ts";
import { type ModelSource, modelOf } from "../../pipeline/model-source.ts";
import type { Utterance, Variety } from "../input/utterance.ts";
import { centred } from "../lexical/similarity.ts";
import { arabicTerms, type Counts, plainTerms } from "../lexical/terms.ts";
import type { Hooks, TopicSettings } from "../options.ts";
import { toBoundaries, toLengths } from "../segments.ts";
import { c99 } from "./c99.ts";
import { mapWithPauses } from "./pauses.ts";
import { bestBoundaries, type Proposal } from "./proposal.ts";
import { textTiling } from "./texttiling.ts";

/** Takes two or more utterances, and the boundaries of any draft. */
type Method = (utterances: Utterance[], draft: number[] | undefined, variety: Variety) => Proposal | Promise<Proposal>;

const textsOf = (utterances: Utterance[]) => utterances.map(({ text }) => text);

async function openMethod(
  model: ModelSource,
  settings: TopicSettings,
  { signal, warn = console.warn }: Hooks,
): Promise<Method> {
  const termsOf = (utterances: Utterance[], terms: (text: string) => Counts) =>
    mapWithPauses(textsOf(utterances), terms, signal);
  const arabicTiling = async (utterances: Utterance[]) => textTiling(await termsOf(utterances, arabicTerms));
  // Where a method gives no scores, lexical cohesion ranks the gaps when a count is to be met.
  const ranked = async (utterances: Utterance[], boundaries: number[]) => ({
    scores: (await arabicTiling(utterances)).scores,
    boundaries,
  });

  switch (settings.method) {
    case "texttiling":
      return async (utterances) => textTiling(await termsOf(utterances, plainTerms));
    case "texttiling-ar":
      return arabicTiling;
    case "c99":
      return async (utterances) => c99(await termsOf(utterances, plainTerms), signal);
    case "c99-ar":
      return async (utterances) => c99(await termsOf(utterances, arabicTerms), signal);
    case "embeddings": {
      const { encoder: name } = settings;
      const own = await modelOf(model);
      const encoder = name ? await (await import("./sentence-encoder.ts")).loadEncoder(own, name) : own;
      return async (utterances) => textTiling(centred(await encoder.vectors(textsOf(utterances), { signal })));
    }
    case "llm": {
      const [{ connect }, { askBoundaries }] = await Promise.all([
        import("../../endpoint/client.ts"),
        import("./llm.ts"),
      ]);
      const { endpoint, llm, timeout, retries, cache } = settings;
      const chat = connect({ endpoint, llm, timeout, retries, cache });
      return async (utterances, draft, variety) =>
        ranked(utterances, await askBoundaries(chat, utterances, { draft, variety, signal, warn }));
    }
    case "sat": {
      const paragraphs = (await import("./sat.ts")).satParagraphs(settings.sat ?? "sat-12l", signal);
      return async (utterances) => ranked(utterances, await paragraphs(utterances));
    }
    case "model": {
      const trained = await (await import("../model/load.ts")).loadTopicModel(model, settings.topicModel);
      return (utterances, draft) => trained.propose(utterances, draft, signal);
    }
  }
}

/**
 * Gives the lengths of the topics of some utterances. Every border of a `draft`, given as lengths, stays. Their own
 * `variety` goes before that of the settings.
 */
export type TopicFinder = (utterances: Utterance[], draft?: number[], variety?: Variety) => Promise<number[]>;

const METHOD_OF = {
  topicModel: "model",
  encoder: "embeddings",
  endpoint: "llm",
  llm: "llm",
  cache: "llm",
  genre: "llm",
  dialect: "llm",
  sat: "sat",
} as const;
const GRANULARITY = { finer: 2, coarser: 0.5 };

export async function topicFinder(
  model: ModelSource,
  settings: TopicSettings,
  hooks: Hooks = {},
): Promise<TopicFinder> {
  for (const [option, method] of Object.entries(METHOD_OF)) {
    if (settings[option as keyof typeof METHOD_OF] !== undefined && settings.method !== method) {
      throw new InputError(`option ${option} is for the method "${method}", but the method is "${settings.method}"`);
    }
  }
  const { count, granularity } = settings;
  if (count && granularity) throw new InputError("give a count or a granularity, not both");
  const method = await openMethod(model, settings, hooks);

  return async (utterances, draft, { genre = settings.genre, dialect = settings.dialect } = {}) => {
    hooks.signal?.throwIfAborted();
    if (draft && count !== undefined && count < draft.length) {
      throw new InputError(`the draft has ${draft.length} segments, which is more than the count of ${count}`);
    }
    if (utterances.length < 2) return toLengths([], utterances.length);
    const fixed = draft && toBoundaries(draft);
    const isChange = (at: number) => at > 0 && utterances[at].text !== utterances[at - 1].text;
    const proposal = await method(utterances, fixed, { genre, dialect });
    const found = toLengths(proposal.boundaries.filter(isChange).concat(fixed ?? []), utterances.length);
    const most = utterances.filter((_, at) => isChange(at)).length + 1;
    const wanted = granularity ? Math.min(most, Math.ceil(found.length * GRANULARITY[granularity])) : count;
    if (wanted === undefined) return found;
    const { scores, boundaries } = (await proposal.forCount?.(wanted)) ?? proposal;
    const chosen = bestBoundaries({ scores, boundaries: boundaries.filter(isChange) }, wanted - 1, fixed);
    return toLengths(chosen, utterances.length);
  };
}
