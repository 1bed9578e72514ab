/** Whether a line ends because the next word did not fit, or because its writer ended it. */

const WIDE = /[\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60]/g;
const FIRST_WORD = /^[^\s\u2e80-\ua4cf]*/;

/** In columns, of which a Chinese character takes two and a vowel sign none. */
export const widthOf = (line: string): number => line.replace(WIDE, "..").replace(/\p{Mn}/gu, "").length;

/** Nobody wraps text to fewer columns than this. */
const NARROWEST = 24;
/** Letters differ in width, so a full line may have this share of the usual number. */
const FULL = 0.85;

export function isFull(line: string, next: string, width: number): boolean {
  return width >= NARROWEST && widthOf(line) + 1 + widthOf(FIRST_WORD.exec(next)?.[0] ?? "") >= FULL * width;
}

export const lineNumberAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;
