import { InputError } from "../../errors.ts";
import { type ModelSource, modelOf } from "../../pipeline/model-source.ts";
import type { Utterance } from "../input/utterance.ts";
import { centred } from "../lexical/similarity.ts";
import { arabicTerms, type Counts, plainTerms } from "../lexical/terms.ts";
import type { Hooks, TopicSettings } from "../options.ts";
import { toBoundaries, toLengths } from "../segments.ts";
import { c99 } from "./c99.ts";
import { mapWithPauses } from "./pauses.ts";
import { bestBoundaries, type Proposal } from "./proposal.ts";
import { textTiling } from "./texttiling.ts";

/** Takes two or more utterances, and the boundaries of any draft. */
type Method = (utterances: Utterance[], draft?: number[]) => Proposal | Promise<Proposal>;

const textsOf = (utterances: Utterance[]) => utterances.map(({ text }) => text);

async function openMethod(
  model: ModelSource,
  settings: TopicSettings,
  { signal, warn = console.warn }: Hooks,
): Promise<Method> {
  const termsOf = (utterances: Utterance[], terms: (text: string) => Counts) =>
    mapWithPauses(textsOf(utterances), terms, signal);
  const arabicTiling = async (utterances: Utterance[]) => textTiling(await termsOf(utterances, arabicTerms));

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
      // A reply has no scores, so lexical cohesion ranks the gaps when a count is to be met.
      return async (utterances, draft) => ({
        scores: (await arabicTiling(utterances)).scores,
        boundaries: await askBoundaries(chat, utterances, { draft, signal, warn }),
      });
    }
    case "model": {
      const [{ loadTopicModel }, own] = await Promise.all([import("../network/trained.ts"), modelOf(model)]);
      const trained = await loadTopicModel(own, settings.topicModel);
      return (utterances, draft) => trained.propose(utterances, draft, signal);
    }
  }
}

/** Gives the lengths of the topics of some utterances. Every border of a `draft`, given as lengths, stays. */
export type TopicFinder = (utterances: Utterance[], draft?: number[]) => Promise<number[]>;

const METHOD_OF = { topicModel: "model", encoder: "embeddings", endpoint: "llm", llm: "llm", cache: "llm" } as const;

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
  const method = await openMethod(model, settings, hooks);
  const { count } = settings;

  return async (utterances, draft) => {
    hooks.signal?.throwIfAborted();
    if (draft && count !== undefined && count < draft.length) {
      throw new InputError(`the draft has ${draft.length} segments, which is more than the count of ${count}`);
    }
    if (utterances.length < 2) return toLengths([], utterances.length);
    const fixed = draft && toBoundaries(draft);
    const { scores, boundaries } = await method(utterances, fixed);
    const changes = boundaries.filter((at) => utterances[at].text !== utterances[at - 1].text);
    const chosen = count
      ? bestBoundaries({ scores, boundaries: changes }, count - 1, fixed)
      : changes.concat(fixed ?? []);
    return toLengths(chosen, utterances.length);
  };
}
