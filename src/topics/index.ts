import type { Model } from "../pipeline/model.ts";
import { InputError } from "../text/errors.ts";
import type { TopicOptions } from "./options.ts";
import type { Topic } from "./topics.ts";
import type { Utterance } from "./utterance.ts";

/** Splits a text, or a list of utterances, into topics that cover it once. A `model` replaces the bundled segmenter. */
export async function topics(
  input: string | readonly (string | Utterance)[],
  { model, ...options }: TopicOptions & { model?: Model } = {},
): Promise<Topic[]> {
  if (typeof model === "string") throw new InputError("option model: expected a result of load(), not a name");
  const { findTopics } = await import("./topics.ts");
  return findTopics(model ?? (async () => (await import("../load.ts")).bundled()), input, options);
}
