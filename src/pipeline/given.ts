/** Sentences whose ends the caller gives, and the limits past which they are refused. */

import { copySentence, documentOfWords } from "../document/assemble.ts";
import { hasClitics, joinClitics } from "../document/clitics.ts";
import type { Sentence } from "../document/document.ts";
import { InputError } from "../errors.ts";
import { presegmentedLogits } from "../model/arcs/overrides.ts";
import type { Block, Scored } from "../runtime/blocks.ts";

export const MOST_WORDS = 5000;
export const MOST_CHARACTERS = 50_000;
/** The length limits under which no line is cut or joined to another. */
export const PRESEGMENTED = { minLength: 1, maxLength: MOST_CHARACTERS };

/** A sentence's words, placed in the text that they spell. CATiB's clitics are joined, as they are in training. */
export function laidOut(given: Sentence): Pick<Sentence, "text" | "words"> {
  const sentence = copySentence(given);
  if (!hasClitics(sentence)) return { text: documentOfWords([sentence]).text, words: sentence.words };
  joinClitics(
    sentence,
    sentence.words.map(({ form }) => form),
  );
  return sentence;
}

export function checkWordCounts(sentences: Sentence[]): void {
  const long = sentences.find(({ words }) => words.length > MOST_WORDS);
  if (long === undefined) return;
  const reason = `a sentence of ${long.words.length} words is past the limit of ${MOST_WORDS}`;
  throw new InputError(reason, { line: long.line });
}

/**
 * Scores consecutive blocks so that each line is one sentence. A line is refused as soon as it passes the limit.
 * A network reads them only for their `marks`.
 */
export function lineScorer(marks?: (block: Block) => Promise<Scored>): (block: Block) => Promise<Scored> {
  let lineStart: number | undefined;
  return async (block) => {
    const { starts, ends, excerpt } = block;
    lineStart ??= starts[0];
    if (ends[ends.length - 1] - lineStart > MOST_CHARACTERS) {
      throw new InputError(
        `the line at offset ${lineStart} has more than ${MOST_CHARACTERS} characters, too many for one sentence`,
      );
    }
    if (excerpt.closes) lineStart = undefined;
    return { ...(await marks?.(block)), logits: presegmentedLogits(block) };
  };
}
