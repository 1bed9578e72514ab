/** Lines that any text shows to be units: items of a list, labelled fields, and entries of a table of contents. */
import { type GapRule, MUST, MUST_NOT } from "../prose.ts";
import type { ParagraphPart } from "./asides.ts";

/** Bullets that are nothing else. Inside a line an emoji belongs to the sentence before it, as the models have learnt. */
const SURE = String.raw`(?:(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}•‣⁃∙■-◿★☆✓-✘❖➔-➿→⇒\uf0a7\uf0b7][\p{Emoji_Modifier}\p{Mn}\u200d]*[ \t]*){1,8}|[\d#]\ufe0f?\u20e3[ \t]*`;
/** Wrapping can put a dash or a number first on a line by chance, but seldom on two. */
const LIKELY = String.raw`[-–*+·][ \t]+|\(?\p{Nd}{1,2}[.)][ \t]+`;
export const BULLET = new RegExp(
  String.raw`^[ \t]*(?:${SURE}|(?<likely>${LIKELY}))(?=[^\s\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200d])`,
  "gmu",
);
/** Dots that lead to a page number, which extraction may have put elsewhere. */
export const LEADER = /(?:[.·…][ \t]?){4}(?:[ \t]*(?:\p{Nd}{1,4}|[ivxlc]{1,6})|(?: \.|\. ){6})[ \t]*$/mu;

/** A label of up to three words, before a colon. */
const LABEL = String.raw`[\p{Lu}\p{Lo}][\p{L}\p{M}-]{0,15}(?: [\p{L}\p{M}\d-]{1,15}){0,2}(?:: |：)`;
const FIELD_BEFORE_FIELD = new RegExp(String.raw`^${LABEL}.*(?=\r?\n${LABEL})`, "gmu");

const kindOf = (bullet: string): string => bullet.replace(/\p{Nd}|\s/gu, "");

/** Says that the gap before an offset is a boundary. */
function boundaryBefore(text: string, offset: number): GapRule {
  let end = offset;
  while (end > 0 && /\s/.test(text[end - 1])) end--;
  return { start: end - 1, end, shift: MUST };
}

export function lineRules({ text, opens }: ParagraphPart, ignoresNewlines: boolean): GapRule[] {
  const rules: GapRule[] = [];
  const items = [...text.matchAll(BULLET)].filter(({ index }) => (index === 0 ? opens : !ignoresNewlines));
  const kinds = items.map(([bullet]) => kindOf(bullet));
  for (const [i, { 0: opening, groups, index: start }] of items.entries()) {
    const end = start + opening.length;
    if (groups?.likely && start > 0 && kinds.indexOf(kinds[i]) === kinds.lastIndexOf(kinds[i])) continue;
    rules.push(boundaryBefore(text, start), { start, end, shift: MUST_NOT });
  }
  if (ignoresNewlines) return rules;
  for (const { 0: line, index } of text.matchAll(FIELD_BEFORE_FIELD))
    rules.push(boundaryBefore(text, index + line.length));
  return LEADER.test(text) ? [...rules, ...entryRules(text)] : rules;
}

function entryRules(text: string): GapRule[] {
  const rules: GapRule[] = [];
  for (const { 0: line, index: start } of text.matchAll(/^.+$/gm)) {
    const end = start + line.trimEnd().length;
    if (LEADER.test(line)) rules.push({ start, end, shift: MUST_NOT }, boundaryBefore(text, end));
  }
  return rules;
}
