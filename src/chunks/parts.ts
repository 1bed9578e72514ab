/** Cuts prose into the parts that chunks are packed from, none of them over the limit. */
import type { Span } from "../document/document.ts";
import { joinLines } from "../document/unwrap.ts";
import type { SegmentOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import { indexAt, type Prose, type Stretch, sliceProse, sourceSpan } from "../prose/prose.ts";
import { breaksParagraph } from "../text/tokens.ts";
import { withParagraphs } from "../topics/input/sources.ts";
import { BARE, Cut, cutToFit, type Extent, LAST_RESORTS, LINES, type Limit, type Part, type Splitter } from "./fit.ts";

/** A sentence, or a whole block of code or table. */
interface ChunkUnit extends Extent {
  kind: "sentence" | "code" | "table";
  /** A table's header row. */
  header?: Span;
}

const isRow = (stretch?: Stretch): boolean => stretch?.role === "row" || stretch?.role === "header row";

function unitsOf({ text, stretches }: Prose, sentences: Span[]): ChunkUnit[] {
  const units: ChunkUnit[] = [];
  let before: Stretch | undefined;
  for (const { start: from, end: to, newParagraph } of withParagraphs(text, sentences)) {
    const stretch: Stretch | undefined = stretches[indexAt(stretches, from)];
    const last = units[units.length - 1];
    const isNextRow = stretch?.role === "row" && isRow(before) && !breaksParagraph(text.slice(last.to, from));
    if (isNextRow || (stretch === before && last !== undefined && last.kind !== "sentence")) last.to = to;
    else {
      const kind = isRow(stretch) ? "table" : stretch?.role === "code" ? "code" : "sentence";
      units.push({ from, to, kind, cut: cutBetween(before, stretch) ?? (newParagraph ? Cut.paragraph : Cut.sentence) });
    }
    if (stretch?.role === "header row") {
      const table = units[units.length - 1];
      table.header = { text: text.slice(table.from, to), start: table.from, end: to };
    }
    before = stretch;
  }
  return units;
}

/** A heading opens a section, unless it is the first thing under another. */
function cutBetween(before?: Stretch, stretch?: Stretch): number | undefined {
  if (stretch === before) return undefined;
  const depthOf = ({ context }: Stretch): number => context.headings?.length ?? 0;
  if (stretch?.role !== "heading") return before?.role === "heading" ? Cut.afterHeading : undefined;
  return before?.role === "heading" && depthOf(stretch) > depthOf(before) ? Cut.afterHeading : Cut.section;
}

export async function readParts(model: Model, prose: Prose, limit: Limit, options: SegmentOptions): Promise<Part[]> {
  const { text, runs } = prose;
  const sentencesIn = (from: number, to: number, maxLength?: number): Promise<Span[]> =>
    model.segment(sliceProse(prose, from, to), { ...options, maxLength });
  const sentences: Splitter = { cut: Cut.sentence, split: (_, { from, to }) => sentencesIn(from, to) };
  // The model knows best where a long sentence could have ended.
  const clauses: Splitter = {
    cut: Cut.clause,
    split: (_, { from, to }, size) => sentencesIn(from, to, Math.max(1, Math.floor(((to - from) * limit.size) / size))),
  };
  const finer = [LAST_RESORTS[0], BARE, ...LAST_RESORTS.slice(1)];
  const splitters = {
    sentence: [clauses, ...finer],
    code: [LINES, ...finer],
    table: [LINES, sentences, clauses, ...finer],
  };

  const parts: Part[] = [];
  for (const { kind, header, ...unit } of unitsOf(prose, await sentencesIn(0, text.length))) {
    const locate = ({ from, to, cut, isBare }: Extent): Part => {
      const [start, end] = sourceSpan(runs, from, to, !isBare);
      const plain = kind === "sentence" && limit.hasPlain ? joinLines(text.slice(from, to)) : text.slice(from, to);
      return { from, to, cut, start, end, plain };
    };
    const fitted = await cutToFit(unit, splitters[kind], { text, source: prose.source, locate }, limit);
    for (const [p, part] of fitted.entries()) {
      parts.push(part);
      if (header === undefined || part.from < header.end) continue;
      if (fitted[p - 1].to === header.end) part.cut = Cut.afterHeading;
      if ((await limit.measure(`${header.text}\n${part.plain}`)) <= limit.size) part.header = header.text;
    }
  }
  return parts;
}

/** Raw HTML and the definitions of links, which say nothing without the text around them. */
const SAYS_NOTHING = /<[!?/a-z]|^ {0,3}\[.+\]:/im;

/** Adds parts for the rest of a Markdown source, such as rules, so that chunks leave out nothing that was typed to be seen. */
export async function withMarks({ source }: Prose, parts: Part[], limit: Limit): Promise<Part[]> {
  const all: Part[] = [];
  for (let p = 0; p <= parts.length; p++) {
    const { end: after = 0, to: at = 0 } = parts[p - 1] ?? {};
    const between = source.slice(after, parts[p]?.start);
    const [from, to] = [after + between.length - between.trimStart().length, after + between.trimEnd().length];
    if (from < to && !SAYS_NOTHING.test(between)) {
      const locate = ({ from, to, cut }: Extent): Part => ({ from: at, to: at, cut, start: from, end: to, plain: "" });
      for (const part of await cutToFit(
        { from, to, cut: Cut.token },
        LAST_RESORTS,
        { text: source, source, locate },
        limit,
      ))
        all.push(part);
    }
    if (p < parts.length) all.push(parts[p]);
  }
  return all;
}
