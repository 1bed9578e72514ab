/**
 * What any text may hold beside its words: citation marks, and stray tags or Markdown. These stay in their sentences,
 * but the network is not shown them, so they hide no boundary.
 */
import { type GapRule, MUST_NOT } from "../prose.ts";

/** Part of a paragraph, and whether it begins and ends where the paragraph does. */
export interface ParagraphPart {
  text: string;
  opens: boolean;
  closes: boolean;
}

export interface Aside {
  start: number;
  end: number;
  /** 1 if it opens something, like `<b>`, and -1 if it closes something. No sentence ends with what is still open. */
  nesting: number;
  /** The white space that it stands for, if any. */
  space?: " " | "\n";
}

const STOP = String.raw`[\p{Sentence_Terminal}…]`;
const NUMBERS = String.raw`\d{1,3}(?: ?[,،–-] ?\d{1,3}){0,20}`.replaceAll("\\d", "\\p{Nd}");
const TAG = String.raw`<\/?([A-Za-z][\w:-]{0,40})(?:\s[^<>=]{1,60}=[^<>]{0,2000}|\s*\/?)>`;
/** `[2]`, `[3, 4]` and `[^note]`, with the pages that Wikipedia puts after a thin space. */
const NUMBERED = String.raw`(?:\[(?:${NUMBERS}|\^[^\s\]]{1,40})\]|[［【〔]${NUMBERS}[］】〕])(?::[\u2009\u200a]${NUMBERS})?`;
/** `[a]`, and `[citation needed]` in any language. */
const REMARK = String.raw`\[[^[\]\n.!。]{1,30}\](?!\()`;
const RAISED = "[⁰¹²³⁴-⁹⁽†‡][⁰¹²³⁴-⁹⁻⁽⁾†‡]*(?:[,˒–-][⁰¹²³⁴-⁹]+)*";
/** After an ideographic stop, which takes no space, `(3)` numbers the next sentence. */
const IN_PARENTHESES = String.raw`(?<![。！？])\(${NUMBERS}\)`;
/** Raised digits that have lost their place: `adults.12`, but not `3.12`, `p.12` or `Fig.12`. */
const FLATTENED = String.raw`(?<=(?:[\p{L}\p{M}]{2}|[)\]%"'”’»])[.?!؟]["'”’»]?)(?<!(?:^|\P{L})(?:\p{Lu}\p{Ll}{1,2}s?|no|nos|pp|vol|fig|ch|sec|art|eq|ver)\.)\d{1,3}(?:[,–-]\d{1,3}){0,20}(?=\s+[^\s\p{Ll}\d]|\s*$|<)`;
/** After a space, a mark that a small letter follows is a subject: `[2] showed this`. */
const SPACED = String.raw`[ \u00a0](?:${NUMBERED}|\[citation needed\]|\((?=\d+[,–-])${NUMBERS}\))(?![(:]|\s+\p{Ll})`;
/** What may lie between a stop and its marks, or between two marks. */
const WRAPPING = `(?:["'”’»)」』）*_]|${TAG}){0,8}`;

const marksAfterStop = (mark: string): RegExp =>
  new RegExp(
    `${STOP}${WRAPPING}(?<marks>(?:${mark})(?:(?:${TAG}){0,8}(?:,? ?${NUMBERED}|${REMARK}|${RAISED})){0,30})`,
    "dgu",
  );
const GLUED = [NUMBERED, REMARK, RAISED, IN_PARENTHESES, FLATTENED].join("|");
const [ANY_MARKS, GLUED_MARKS] = [marksAfterStop(`${GLUED}|${SPACED}`), marksAfterStop(GLUED)];
const MARK_AFTER_WORD = new RegExp(String.raw`(?<=\S)${NUMBERED}(?!\()`, "gu");
const OPENS_WITH_NUMBER = new RegExp(`^${NUMBERED}`, "mu");
const MAY_CITE = /[[［【〔⁰¹²³⁴-⁹†‡]|[^\s\d]\(?\d|\(\d/;

function citations({ text }: ParagraphPart): Aside[] {
  if (!MAY_CITE.test(text)) return [];
  // Where a line opens with `[1]`, such marks number what follows them.
  const pattern = OPENS_WITH_NUMBER.test(text) ? GLUED_MARKS : ANY_MARKS;
  return [
    ...Array.from(text.matchAll(pattern), ({ indices }) => indices?.groups?.marks as [number, number]),
    ...Array.from(text.matchAll(MARK_AFTER_WORD), ({ 0: mark, index }) => [index, index + mark.length]),
  ].map(([start, end]) => ({ start, end, nesting: 0 }));
}

const TAGS = new RegExp(TAG, "g");
const BREAKS_LINE = /^(?:p|s|br|hr|li|div|h[1-6]|t[dhr])$/i;
const IS_EMPTY = /\/>$|^<(?:br|hr|img|wbr)\b/i;

function tags({ text }: ParagraphPart): Aside[] {
  return Array.from(text.matchAll(TAGS), ({ 0: tag, 1: name, index }) => ({
    start: index,
    end: index + tag.length,
    nesting: tag[1] === "/" ? -1 : IS_EMPTY.test(tag) ? 0 : 1,
    space: BREAKS_LINE.test(name) ? "\n" : /[.!?؟]/.test(text.charAt(index - 1)) ? " " : undefined,
  }));
}

/** An opening mark, the text, and a closing mark. */
const LINK = /(!?\[)((?:[^[\]]|\[[^[\]]{0,40}\]){0,300})(\]\((?:[^\s()]|\([^\s()]*\)){0,2000}(?: "[^"\n]{0,200}")?\))/g;
const CODE = /(?<![\w`])(`)(?![\s`])([^`\n]{1,200})(`)(?![\w`])/g;
const EMPHASIS = /(?<![\w*])(\*{1,3}|__|~~)(?=[^\s*_~])([^*\n]{0,400}?[^\s*_~])(\1)(?![\w*])/g;
const TITLE = /《[^《》]{1,100}》/g;

/** What a part's end or start may have cut in two. */
const TAG_AT_END = /<\/?(?:[A-Za-z][\w:-]{0,40}(?:\s{1,20}[\w:-]{1,40}(?:=[^<>]{0,2000})?|\s{0,20}\/?))?\s{0,20}$/;
const TAG_AT_START = /^[^<>]{0,500}["'/]>/;
const MARK_AT_END = new RegExp(String.raw`(?<=${STOP}|\])(?:\[[^[\]\n.]{0,30}|\([\d,–-]{0,30}|\]\(\S{0,2000})$`, "u");
const TITLE_AT_END = /《[^《》]{0,100}$/;
const TITLE_AT_START = /^[^《》]{0,100}》/;

function cutShort({ text, opens, closes }: ParagraphPart): Aside[] {
  const asides: Aside[] = [];
  const head = opens ? null : TAG_AT_START.exec(text);
  if (head) asides.push({ start: 0, end: head[0].length, nesting: 0 });
  const tail = closes ? null : (TAG_AT_END.exec(text) ?? (/[[(]/.test(text) ? MARK_AT_END.exec(text) : null));
  // Until it is whole, what touches the text before it is taken to belong to that text.
  if (tail) asides.push({ start: tail.index, end: text.length, nesting: Number(/\s/.test(text[tail.index - 1])) });
  return asides;
}

/** The asides of a part, which may overlap, and the rules that keep links, code and 《titles》 whole. */
export function findAsides(part: ParagraphPart): { asides: Aside[]; rules: GapRule[] } {
  const { text, opens, closes } = part;
  const asides = [...citations(part), ...tags(part), ...cutShort(part)];
  const whole: (RegExpExecArray | null)[] = [];
  for (const pattern of /[[`*_~]/.test(text) ? [LINK, CODE, EMPHASIS] : []) {
    for (const match of text.matchAll(pattern)) {
      const { 0: all, 1: opening, 3: closing, index: start } = match;
      const end = start + all.length;
      asides.push(
        { start, end: start + opening.length, nesting: 1 },
        { start: end - closing.length, end, nesting: -1 },
      );
      if (pattern !== EMPHASIS) whole.push(match);
    }
  }
  if (/[《》]/.test(text))
    whole.push(
      ...text.matchAll(TITLE),
      opens ? null : TITLE_AT_START.exec(text),
      closes ? null : TITLE_AT_END.exec(text),
    );
  const rules = whole.flatMap((match) => {
    if (match === null) return [];
    const { 0: all, index } = match;
    // Code goes on from a word before it, even if it begins with a capital.
    const followsWord = all[0] === "`" && /\p{L} $/u.test(text.slice(Math.max(index - 2, 0), index));
    return { start: followsWord ? index - 2 : index, end: index + all.length - 1, shift: MUST_NOT };
  });
  return { asides, rules };
}
