/** Running headers, footers and page numbers: the lines at a page's edge that nearby pages repeat. */

export interface Line {
  text: string;
  start: number;
  /** Counted from 1. */
  page: number;
  /** Whether a blank line or a page break comes before it. */
  isApart: boolean;
  /** Set if it ends inside a word, and extraction has dropped the hyphen. */
  isBroken?: boolean;
}

/** Extraction gives each field of a footer its own line. */
const MOST_LINES = 8;
const LONGEST_LINE = 200;
/** Left and right pages may have different headers. */
const NEARBY = [-2, -1, 1, 2];

const NUMBER = /\p{Nd}+/gu;
const PAGE_NUMBER =
  /^(?:(?:page|p\.|صفحة|الصفحة|第) ?)?[-–—[(]? ?(\p{Nd}{1,4}|[ivx]{1,6}) ?[-–—\])]?(?: ?(?:of|\/|من) ?\p{Nd}+| ?[页頁])?$/iu;
const NUMBER_IN_CORNER = /^\p{Nd}{1,4}(?=\s{3})|(?<=\s{3})\p{Nd}{1,4}$/u;
export const ENDS_WITH_STOP = /[\p{Sentence_Terminal}…]["'”’»)」』）]*(?:\[[^\]]{1,30}\]|[⁰¹²³⁴-⁹])*$/u;

/** In the scripts that number pages, the last four bits of a digit are its value. */
const numberOf = (digits: string): number =>
  [...digits].reduce((sum, digit) => 10 * sum + (digit.charCodeAt(0) & 15), 0);

/** A line near the top or the bottom of its page. */
interface Candidate {
  line: Line;
  /** How many lines lie between it and the edge. */
  depth: number;
  /** Its text without numbers, and those numbers. */
  pattern: string;
  numbers: number[];
  /** What may be its page's number, if it is all of the line or stands alone in a corner. */
  folio?: string;
  /** Whether it is in a block of a few lines with blank lines around it. A line with a stop must be its innermost. */
  isSetOff: boolean;
}

/** The lines at one edge of a page, from the outside in. */
function candidatesOf(page: Line[], isTop: boolean): Candidate[] {
  const indices = Array.from({ length: Math.min(MOST_LINES, page.length) }, (_, i) =>
    isTop ? i : page.length - 1 - i,
  );
  return indices.map((at, depth) => {
    const line = page[at];
    const text = line.text.slice(0, LONGEST_LINE + 1);
    const above = [0, 1, 2].findIndex((up) => page[at - up]?.isApart);
    const below = [1, 2, 3].findIndex((down) => page[at + down]?.isApart ?? true);
    return {
      line,
      depth,
      pattern: text.replace(NUMBER, "0").replace(/\s+/g, " "),
      numbers: (text.match(NUMBER) ?? []).map(numberOf),
      folio: PAGE_NUMBER.exec(text)?.[1] ?? NUMBER_IN_CORNER.exec(text)?.[0],
      isSetOff:
        above >= 0 && below >= 0 && above + below < 3 && !(ENDS_WITH_STOP.test(text) && (isTop ? below : above) > 0),
    };
  });
}

/** For each page, the line that numbers it: the one whose lead over the count of pages most other pages share. */
function pageNumbers(edges: Candidate[][][], fewest: number): (Line | undefined)[] {
  const leadOf = ({ folio = "", line }: Candidate): number =>
    /\p{Nd}/u.test(folio) ? numberOf(folio) - line.page : NaN;
  const numbered = edges.map((page) => page.flat().filter(({ folio }) => folio !== undefined));
  const votes = new Map<number, number>();
  for (const page of numbered)
    for (const lead of new Set(page.map(leadOf))) if (!Number.isNaN(lead)) votes.set(lead, (votes.get(lead) ?? 0) + 1);
  const votesFor = (candidate: Candidate): number => votes.get(leadOf(candidate)) ?? 0;
  // `iv` and `Page 4` need no other page to vouch for them.
  const isEvident = (candidate: Candidate): boolean =>
    candidate.depth === 0 &&
    PAGE_NUMBER.test(candidate.line.text) &&
    (leadOf(candidate) === 0 || (candidate.isSetOff && !/^(?:\p{Nd}+|[IVX]+)$/u.test(candidate.line.text)));
  return numbered.map((page) => {
    const ranked = page.toSorted((a, b) => votesFor(b) - votesFor(a) || a.depth - b.depth);
    return (ranked.find((candidate) => votesFor(candidate) >= fewest) ?? ranked.find(isEvident))?.line;
  });
}

class Margins {
  private readonly edges: Candidate[][][];
  private readonly numbers: (Line | undefined)[];
  /** On how many pages something must recur. Two is chance, unless there are few pages. */
  private readonly fewest: number;
  /** For each edge, whether a good share of the pages have repeated words there. If not, the few are the body's. */
  private readonly hasWords: boolean[];

  constructor(pages: Line[][]) {
    this.edges = pages.map((page) => [candidatesOf(page, true), candidatesOf(page, false)]);
    this.fewest = pages.filter((page) => page.length > 0).length < 6 ? 2 : 3;
    this.numbers = pageNumbers(this.edges, this.fewest);
    this.hasWords = [0, 1].map((edge) => {
      const isMargin = (candidate: Candidate): boolean =>
        /\p{L}/u.test(candidate.pattern) && this.isRepeated(candidate, edge);
      return 3 * this.edges.filter((page) => page[edge].some(isMargin)).length >= pages.length - 1;
    });
  }

  /** Whether a run of pages, or of every other page, has this line at that edge, but for a number that counts them. */
  private isRepeated({ line, pattern, numbers, depth, isSetOff }: Candidate, edge: number): boolean {
    const hasStop = ENDS_WITH_STOP.test(pattern);
    if (pattern.length > LONGEST_LINE || /[:：]$/.test(pattern)) return false;
    if (!isSetOff && (depth > 1 || hasStop || !/\p{L}/u.test(pattern))) return false;
    // Where a page has its number already, another that counts is a chapter's or a question's.
    const mayCount = this.numbers[line.page - 1] === undefined && !hasStop;
    const recurs = (step: number): boolean =>
      this.edges[line.page - 1 + step]?.[edge].some(
        (other) =>
          other.pattern === pattern &&
          Math.abs(other.depth - depth) <= 1 &&
          other.numbers.every((number, n) => number === numbers[n] || (mayCount && number === numbers[n] + step)),
      );
    const pairIsEnough = this.fewest === 2 || (depth === 0 && isSetOff);
    return NEARBY.some((step) => recurs(step) && (pairIsEnough || recurs(2 * step) || recurs(-step)));
  }

  /** How many lines at the top (0) or bottom (1) of a page are its margin's. */
  count(page: number, edge: number): number {
    let [count, hasSkippedWords] = [0, false];
    for (const candidate of this.edges[page][edge]) {
      const { line, depth, pattern, isSetOff } = candidate;
      if (
        line === this.numbers[page] ||
        (this.hasWords[edge] && !hasSkippedWords && this.isRepeated(candidate, edge))
      ) {
        [count, hasSkippedWords] = [depth + 1, false];
        continue;
      }
      // One line may be on this page alone, like the header of a short chapter, if it lies outside the page's number.
      if (depth > count || !isSetOff || ENDS_WITH_STOP.test(pattern)) break;
      hasSkippedWords = /\p{L}/u.test(pattern);
    }
    return count;
  }
}

/** Extraction takes the hyphen off a page's last line, and joins it to the line after, even if that is the footer. */
function withoutFooter(line: Line, footers: Line[]): Line {
  const footer = footers.find(({ text }) => text.length >= 8 && line.text.endsWith(text));
  const text = line.text.slice(0, line.text.length - (footer?.text.length ?? 0));
  return footer && /\p{Ll}$/u.test(text) ? { ...line, text, isBroken: true } : line;
}

/** The lines of all pages that are in no margin. */
export function bodyLines(pages: Line[][]): Line[] {
  const margins = new Margins(pages);
  const ranges = pages.map((lines, page) => [margins.count(page, 0), lines.length - margins.count(page, 1)]);
  return pages.flatMap((lines, page) => {
    const [from, to] = ranges[page];
    // A page that is all repeated, like a slide that is shown twice, is no margin.
    if (from >= to && lines.length > 3) return lines.filter(({ text }) => !PAGE_NUMBER.test(text));
    const footers = NEARBY.flatMap((step) => pages[page + step]?.slice(ranges[page + step][1]) ?? []);
    return lines.slice(from, to).map((line, l) => (from + l === to - 1 ? withoutFooter(line, footers) : line));
  });
}
