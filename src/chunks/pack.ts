import type { Span } from "../document/document.ts";
import { Cut, type Limit, type Part } from "./parts.ts";

export interface Chunk extends Span {
  /** The titles of the Markdown headings that it lies under, outermost first. */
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

/** Packs parts into chunks. Each chunk is measured as a whole, since the sizes of its parts need not add up. */
export async function pack(text: string, parts: Part[], { size, measure }: Limit, overlap: number): Promise<Chunk[]> {
  const within = async (first: number, end: number, most: number) =>
    (await measure(text.slice(parts[first].start, parts[end - 1].end))) <= most;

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

    const [{ start }, last] = [parts[first], parts[end - 1]];
    chunks.push({ text: text.slice(start, last.end), start, end: last.end, headings: [...last.headings] });
    fresh = end;
  }
  return chunks;
}
