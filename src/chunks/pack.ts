import type { SourceSpan } from "../document/document.ts";
import { contextOf, type Prose } from "../prose/prose.ts";
import { Cut, type Limit, type Part } from "./fit.ts";

export interface Chunk extends SourceSpan {
  /** The titles of the headings that it lies under, outermost first. */
  headings: string[];
}

/** A chunk ends early for a better cut only if it keeps this share of the new text that it could have held. */
const LEAST_FILL = 0.3;

/** Exponential search for the largest count up to `most` that passes, or else 0. If the test is not monotonic, the result still passes. */
async function furthest(most: number, passes: (count: number) => Promise<boolean>): Promise<number> {
  let [good, bad] = [0, most + 1];
  for (let step = 1; bad - good > 1; step *= 2) {
    const tried = bad > most ? Math.min(good + step, most) : (good + bad) >> 1;
    if (await passes(tried)) good = tried;
    else bad = tried;
  }
  return good;
}

/** Measures and builds the chunk of the parts from `first` up to `end`. */
export class Packer {
  constructor(
    private readonly prose: Prose,
    readonly parts: Part[],
    readonly limit: Limit,
  ) {}

  private textOf(first: number, end: number): string {
    return this.prose.source.slice(this.parts[first].start, this.parts[end - 1].end);
  }

  private plainOf(first: number, end: number): string {
    const { prose, parts } = this;
    const { header, plain } = parts[first];
    let text = header === undefined ? plain : `${header}\n${plain}`;
    for (let p = first + 1; p < end; p++) text += prose.text.slice(parts[p - 1].to, parts[p].from) + parts[p].plain;
    return text.trim();
  }

  /** They are measured as a whole, since the sizes of the parts need not add up. */
  async within(first: number, end: number, most: number): Promise<boolean> {
    const { measure, hasPlain } = this.limit;
    return (
      (await measure(this.textOf(first, end))) <= most &&
      (!hasPlain || (await measure(this.plainOf(first, end))) <= most)
    );
  }

  chunkOf(first: number, end: number): Chunk {
    const { prose, limit } = this;
    const parts = this.parts.slice(first, end);
    const [text, { start, from }, last] = [this.textOf(first, end), parts[0], parts[parts.length - 1]];
    const plain = limit.hasPlain ? this.plainOf(first, end) : text;
    // Merged sections lie under the headings that they share.
    const [headings, ...others] = parts
      .filter((_, p) => (parts[p + 1]?.cut ?? Cut.section) >= Cut.mergedSection)
      .map(({ to }) => contextOf(prose.stretches, to - 1, to).headings ?? []);
    const shared = headings.findIndex((title, depth) => others.some((other) => other[depth] !== title));
    return {
      text,
      start,
      end: last.end,
      ...(plain !== text && { plain }),
      ...contextOf(prose.stretches, from, last.to),
      headings: shared < 0 ? headings : headings.slice(0, shared),
    };
  }
}

/** Joins each section that is smaller than `least` to a neighbour, where both fit in one chunk. */
export async function mergeSections(packer: Packer, least: number): Promise<void> {
  const { parts, limit } = packer;
  const starts = [...parts.keys(), parts.length].filter((p) => p > 0 && (parts[p]?.cut ?? Cut.section) === Cut.section);
  for (let [s, first] = [0, 0]; s + 1 < starts.length; s++) {
    const [middle, end] = [starts[s], starts[s + 1]];
    const isSmall = (await packer.within(first, middle, least - 1)) || (await packer.within(middle, end, least - 1));
    if (isSmall && (await packer.within(first, end, limit.size))) parts[middle].cut = Cut.mergedSection;
    else first = middle;
  }
}

export async function pack(packer: Packer, overlap: number): Promise<Chunk[]> {
  const {
    parts,
    limit: { size },
  } = packer;
  const within = packer.within.bind(packer);
  const chunks: Chunk[] = [];
  // A chunk repeats the parts from `first` to `fresh`, and goes on to `end`.
  for (let [first, fresh, sectionEnd] = [0, 0, 0]; fresh < parts.length; ) {
    let repeated = 0;
    if (fresh === sectionEnd) {
      do sectionEnd++;
      while (sectionEnd < parts.length && parts[sectionEnd].cut !== Cut.section);
    } else if (overlap > 0) {
      const fits = async (count: number) =>
        (await within(fresh - count, fresh, overlap)) && within(fresh - count, fresh + 1, size);
      repeated = await furthest(fresh - first - 1, fits);
    }
    first = fresh - repeated;

    const full =
      fresh + 1 + (await furthest(sectionEnd - fresh - 1, (count) => within(first, fresh + 1 + count, size)));
    const filled = (end: number) =>
      (parts[end - 1].end - parts[fresh].start) / (parts[full - 1].end - parts[fresh].start);
    let end = full;
    for (let earlier = full - 1; full < sectionEnd && earlier > fresh && filled(earlier) >= LEAST_FILL; earlier--) {
      if (parts[earlier].cut > parts[end].cut && (await within(first, earlier, size))) end = earlier;
    }

    chunks.push(packer.chunkOf(first, end));
    fresh = end;
  }
  return chunks;
}
