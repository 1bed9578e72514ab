import { isUnspaced } from "./assemble.ts";
import { oneLine } from "./spacing.ts";

/** Chinese and Japanese characters, with their full-width punctuation. */
const WIDE = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\u3001-\u303f\uff01-\uff60]`;
const ENDS_WIDE = new RegExp(`${WIDE}$`, "u");
const STARTS_WIDE = new RegExp(`^${WIDE}`, "u");
/** Marks that take no space beside such a character, and those that take none beside any. */
const SHARED_MARK = /[—…“”‘’·]/;
const WIDE_MARK = /[\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]/;
const BESIDE_LATIN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}] ?(?=[A-Za-z\d])|[A-Za-z\d] ?(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/gu;
const ONE_BREAK = /^ *(?:\r\n?|\n) *$/;

/** Whether a Chinese or Japanese text mostly writes no space beside Latin words and numbers either. */
export function isSpaceless(text: string): boolean {
  const lead = (text.match(BESIDE_LATIN) ?? []).reduce((sum, found) => sum + (found.endsWith(" ") ? -1 : 1), 0);
  return lead === 0 ? isUnspaced(text) : lead > 0;
}

/**
 * Whether the line break between two texts stands for nothing. A line break stands for a space, except in Chinese and Japanese,
 * where a line may break anywhere. Beside a Latin word or a number there, the rest of the text shows the writer's habit.
 */
export function joinsTightly(before: string, after: string, spaceless: () => boolean): boolean {
  const [endsWide, startsWide] = [ENDS_WIDE.test(before.slice(-2)), STARTS_WIDE.test(after)];
  if (endsWide === startsWide) return endsWide;
  const [wide, other] = endsWide ? [before.slice(-1), after[0]] : [after[0], before.slice(-1)];
  return WIDE_MARK.test(wide) || SHARED_MARK.test(other) || spaceless();
}

/** Text as it read before it was wrapped. */
export function joinLines(text: string): string {
  if (!/[\n\r]/.test(text)) return text;
  const spaceless = isSpaceless(text);
  return text.replace(/\s+/g, (gap, at: number) => {
    if (!ONE_BREAK.test(gap)) return gap;
    const [before, after] = [text.slice(Math.max(at - 2, 0), at), text.slice(at + gap.length, at + gap.length + 2)];
    return joinsTightly(before, after, () => spaceless) ? "" : " ";
  });
}

/** The same on one line, whatever else broke it. */
export const unwrap = (text: string): string => oneLine(joinLines(text));
