/** Sentences whose ends the caller gives, and the limits past which they are refused. */

import type { Sentence } from "../document/document.ts";
import { InputError } from "../errors.ts";
import type { Block } from "../runtime/blocks.ts";
import { ALWAYS, NEVER } from "../tree/flat.ts";
import type { Scored } from "./engine.ts";

export const MOST_WORDS = 5000;
export const MOST_CHARACTERS = 50_000;

export function checkWordCounts(sentences: Sentence[]): void {
  const long = sentences.find(({ words }) => words.length > MOST_WORDS);
  if (long === undefined) return;
  const reason = `a sentence of ${long.words.length} words is past the limit of ${MOST_WORDS}`;
  throw new InputError(reason, { line: long.line });
}

/** Scores consecutive blocks so that each line is one sentence. A line is refused as soon as it passes the limit. */
export function lineScorer(): (block: Block) => Scored {
  let lineStart: number | undefined;
  return ({ starts, ends, excerpt: { closes } }) => {
    lineStart ??= starts[0];
    if (ends[ends.length - 1] - lineStart > MOST_CHARACTERS) {
      throw new InputError(
        `the line at offset ${lineStart} has more than ${MOST_CHARACTERS} characters, too many for one sentence`,
      );
    }
    if (closes) lineStart = undefined;
    return { odds: new Float32Array(ends.length).fill(NEVER).fill(closes ? ALWAYS : NEVER, -1), trees: [] };
  };
}
