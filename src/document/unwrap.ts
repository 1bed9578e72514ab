import { isUnspaced } from "./assemble.ts";
import { oneLine } from "./spacing.ts";

/** Chinese and Japanese characters, with their full-width punctuation. */
const WIDE = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\u3001-\u303f\uff01-\uff60]`;
const ENDS_WIDE = new RegExp(`${WIDE}$`, "u");
const STARTS_WIDE = new RegExp(`^${WIDE}`, "u");
const SPACED_FROM_LATIN = new RegExp(`${WIDE} [A-Za-z\\d]|[A-Za-z\\d] ${WIDE}`, "u");
const ONE_BREAK = /^ *(?:\r\n?|\n) *$/;

/**
 * Text on one line, as it read before it was wrapped. A line break stands for a space, except in Chinese and Japanese,
 * where a line may break anywhere. Beside a Latin word or a number there, the rest of the text shows the writer's habit.
 */
export function unwrap(text: string): string {
  if (!/[\n\r]/.test(text)) return oneLine(text);
  const spaceless = isUnspaced(text) && !SPACED_FROM_LATIN.test(text);
  const joined = text.replace(/\s+/g, (gap, at: number) => {
    if (!ONE_BREAK.test(gap)) return gap;
    const before = ENDS_WIDE.test(text.slice(Math.max(at - 2, 0), at));
    const after = STARTS_WIDE.test(text.slice(at + gap.length, at + gap.length + 2));
    return (spaceless ? before || after : before && after) ? "" : gap;
  });
  return oneLine(joined);
}
