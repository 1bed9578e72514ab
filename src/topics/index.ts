import { InputError } from "../errors.ts";
import type { Model } from "../pipeline/model.ts";
import type { Utterance } from "./input/utterance.ts";
import type { TopicOptions } from "./options.ts";
import type { Topic } from "./topics.ts";

/** Splits a text, or a list of utterances, into topics that cover it once. A `model` replaces the bundled segmenter. */
export async function topics(
  input: string | readonly (string | Utterance)[],
  { model, ...options }: TopicOptions & { model?: Model } = {},
): Promise<Topic[]> {
  if (typeof model === "string") throw new InputError("option model: expected a result of load(), not a name");
  const { findTopics } = await import("./topics.ts");
  return findTopics(model ?? (async () => (await import("../pipeline/load.ts")).bundled()), input, options);
}
