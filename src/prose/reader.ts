/** What all readers have in common. */
import { InputError } from "../errors.ts";
import type { Markup } from "../options.ts";
import type { Prose } from "./prose.ts";

export interface ProseOptions {
  markup: Markup;
  newlines: string;
  lookahead?: number;
  idle?: number;
}

/** Gives the prose of a source in consecutive parts, each of which is whole paragraphs. */
export type ProseReader = (chunks: AsyncIterable<string>, options: ProseOptions) => AsyncIterable<Prose>;

/** The most characters that a reader holds at once. */
const MOST_HELD = 50_000_000;

export function checkHeld({ length }: string): void {
  if (length > MOST_HELD)
    throw new InputError(
      `marked-up text is held in memory, up to ${MOST_HELD} characters: split it, or set markup to none`,
    );
}

/** A reader for a kind of source that must be seen whole. */
export const whole = (read: (source: string, options: ProseOptions) => Prose): ProseReader =>
  async function* (chunks, options) {
    let source = "";
    for await (const chunk of chunks) {
      source += chunk;
      checkHeld(source);
    }
    yield read(source, options);
  };
