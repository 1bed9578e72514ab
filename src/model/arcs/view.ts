/**
 * What the network is shown of an excerpt: its tokens without asides, such as citation marks, and in small letters if
 * it is all capitals. The logit after a shown token belongs to the gap after the asides that close it.
 */
import { firstIndex, type GapRule } from "../../prose/prose.ts";
import { type Aside, findAsides } from "../../prose/typography/asides.ts";
import type { Excerpt } from "../../runtime/blocks.ts";
import { Gap } from "../../text/tokens.ts";
import { type Offsets, type Passage, tokenizePassage } from "../network/sequence.ts";
import type { SegmentSettings } from "./settings.ts";

type PlacedPassage = Passage & Offsets;

export interface View {
  excerpt: Excerpt;
  written: PlacedPassage;
  /** The same object as `written` if nothing was changed. */
  shown: PlacedPassage;
  /** For each shown token, the written one that a sentence would end with. */
  places: number[];
  /** The rules that keep the links, code and titles that were found with the asides whole. */
  unbroken: GapRule[];
}

function withoutAsides(written: PlacedPassage, asides: Aside[], closes: boolean): Pick<View, "shown" | "places"> {
  const { forms, starts, ends } = written;
  const isHidden = new Uint8Array(forms.length);
  const nestings = new Int8Array(forms.length);
  const gaps = Array.from(written.gaps);
  for (const { start, end, nesting, space } of asides) {
    const [first, next] = [firstIndex(starts, (at) => at >= start), firstIndex(ends, (at) => at > end)];
    if (first >= next) continue;
    isHidden.fill(1, first, next);
    nestings[nesting > 0 ? first : next - 1] += nesting;
    if (space) gaps[next - 1] = Math.max(gaps[next - 1], space === " " ? Gap.space : Gap.newline);
  }
  const kept = [...forms.keys()].filter((t) => !isHidden[t]);
  if (kept.length === 0) return { shown: written, places: [...forms.keys()] };
  const places = kept.map((t) => {
    let place = t;
    for (let next = t + 1, depth = 0; isHidden[next]; next++) {
      depth = Math.max(depth + nestings[next], 0);
      if (depth === 0 || (closes && next === forms.length - 1)) place = next;
      gaps[t] = Math.max(gaps[t], gaps[next]);
    }
    return place;
  });
  const pick = <Item>(items: Item[]): Item[] => kept.map((t) => items[t]);
  return {
    shown: { ...written, forms: pick(forms), gaps: pick(gaps), starts: pick(starts), ends: pick(ends) },
    places,
  };
}

/** Capitals alone say nothing of where a sentence begins, and the network has learnt their words in small letters. */
function isInCapitals(text: string): boolean {
  if (/[a-z]{3}/.test(text) || !/\p{Lu}{2}/u.test(text)) return false;
  return text.replace(/\P{Lu}/gu, "").length > 0.8 * text.replace(/\P{L}/gu, "").length;
}

export function viewOf(excerpt: Excerpt, { ignoresNewlines }: SegmentSettings): View {
  const written = tokenizePassage(excerpt, ignoresNewlines);
  const { asides, rules } = findAsides(excerpt);
  for (const { start, end, isAside } of excerpt.rules ?? []) if (isAside) asides.push({ start, end, nesting: 0 });
  let { shown, places } =
    asides.length > 0
      ? withoutAsides(written, asides, excerpt.closes)
      : { shown: written, places: [...written.forms.keys()] };
  if (isInCapitals(shown === written ? excerpt.text : shown.forms.join(" ")))
    shown = { ...shown, forms: shown.forms.map((form) => form.toLowerCase()) };
  return { excerpt, written, shown, places, unbroken: rules };
}

/** The shown tokens whose gaps are the excerpt's own to decide, and the shift after each. */
export interface OwnGaps {
  from: number;
  to: number;
  shiftAt(token: number): number;
}

export function ownGaps({ excerpt, places }: View, shifts: Float32Array): OwnGaps {
  const [from, to] = [excerpt.from, excerpt.to - Number(excerpt.closes)].map((edge) =>
    firstIndex(places, (place) => place >= edge),
  );
  return { from, to, shiftAt: (t) => shifts[places[t]] };
}
