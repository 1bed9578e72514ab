import { checkOptions } from "../options.ts";
import type { ModelSource } from "../pipeline/model-source.ts";
import { CodePoints } from "../text/offsets.ts";
import { readSource, type Source } from "./input/sources.ts";
import { checkUtterances, type Utterance } from "./input/utterance.ts";
import { keywordsOf } from "./keywords.ts";
import { topicFinder } from "./methods/finder.ts";
import { localTopicOptions, type TopicOptions, type TopicSettings } from "./options.ts";
import { checkLengths, toLengths } from "./segments.ts";

/** A run of utterances on one subject. */
export interface Topic {
  /** The caller's own text from `start` to `end`, or else the utterances, one a line. */
  text: string;
  /** For a text with markup, its sentences without it, one a line. */
  plain?: string;
  /** The index of its first utterance, and how many it has. */
  first: number;
  length: number;
  /** Up to five of its words that set it apart from its neighbours, the most telling first. */
  keywords: string[];
  start?: number;
  end?: number;
  /** In seconds. */
  startTime?: number;
  endTime?: number;
}

/** The lengths of the draft segments that the `refine` option stands for. */
export function draftOf(utterances: Utterance[], refine: TopicSettings["refine"]): number[] | undefined {
  if (refine === false) return undefined;
  if (refine !== true) return checkLengths(refine, utterances.length);
  const paragraphs = utterances.flatMap(({ newParagraph }, at) => (newParagraph ? at : []));
  return toLengths(paragraphs, utterances.length);
}

/** The topics that have these lengths. */
export function describeTopics(
  { utterances, text }: Source,
  lengths: number[],
  offsets: TopicSettings["offsets"],
): Topic[] {
  let next = 0;
  const offset = text !== undefined && offsets === "codepoints" ? new CodePoints().next(text) : Number;
  const keywords = keywordsOf(utterances, lengths);
  return lengths.map((length, topic): Topic => {
    const first = next;
    next += length;
    const own = utterances.slice(first, next);
    const [{ start, startTime }, { end }] = [own[0], own[length - 1]];
    // Speakers talk over each other, so the last utterance need not end last.
    const endTime = own.reduce((latest, utterance) => Math.max(latest, utterance.endTime ?? -1), -1);
    return {
      text: text?.slice(start, end) ?? own.map((utterance) => utterance.text).join("\n"),
      ...(own.some(({ plain }) => plain !== undefined) && { plain: own.map((utterance) => utterance.text).join("\n") }),
      first,
      length,
      keywords: keywords[topic],
      ...(start !== undefined && end !== undefined && { start: offset(start), end: offset(end) }),
      ...(startTime !== undefined && { startTime }),
      ...(endTime >= 0 && { endTime }),
    };
  });
}

/** `topics`, with the model that cuts raw text into sentences and gives the `embeddings` method its vectors. */
export async function findTopics(
  model: ModelSource,
  input: string | readonly (string | Utterance)[],
  options: TopicOptions = {},
): Promise<Topic[]> {
  const { warn, signal, ...given } = options;
  const settings = checkOptions(localTopicOptions, given as object);
  const find = await topicFinder(model, settings, { warn, signal });
  const source =
    typeof input === "string"
      ? await readSource(model, input, settings, signal)
      : { utterances: checkUtterances(input) };
  const lengths = await find(source.utterances, draftOf(source.utterances, settings.refine));
  return describeTopics(source, lengths, settings.offsets);
}
