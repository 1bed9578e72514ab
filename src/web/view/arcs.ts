/** Draws a sentence's tree. The arc into its root comes from the edge, where the document's root runs down the page. */
import type { Word } from "../../document/document.ts";
import type { Direction } from "../../text/direction.ts";
import { type Arcs, arcsOf, flatten, type Variant } from "../../tree/variants.ts";
import { svg } from "./elements.ts";

export interface TreeStyle {
  variant: Variant;
  /** Whether lemmas and features stand under the tags. */
  features: boolean;
}

const LEVEL = 19;
const NOTE_HEIGHT = 13;
const MARGIN = 14;
const FONTS = { form: "16px system-ui, sans-serif", label: "11px system-ui, sans-serif" };
const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

function widthOf(text: string, font: string): number {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** How high each word's arc rises: above every shorter arc that it spans or crosses. */
function levelsOf(heads: number[]): number[] {
  const levels = heads.map(() => 0);
  const overGap = heads.map(() => 0);
  const length = (w: number): number => Math.abs(heads[w] - 1 - w);
  const dependents = heads.flatMap((head, w) => (head === 0 ? [] : w));
  for (const w of dependents.sort((a, b) => length(a) - length(b))) {
    const [from, to] = [Math.min(w, heads[w] - 1), Math.max(w, heads[w] - 1)];
    levels[w] = 1 + Math.max(...overGap.slice(from, to));
    overGap.fill(levels[w], from, to);
  }
  return levels;
}

/** The lines under each word. Lemmas have a line only if some word has one. */
function notesOf(words: Word[], features: boolean): { kind: string; text: string }[][] {
  const hasLemmas = features && words.some(({ lemma }) => lemma !== "_");
  return words.map(({ upos, lemma, feats }) => [
    ...(hasLemmas ? [{ kind: "lemma", text: lemma }] : []),
    { kind: "tag", text: upos },
    ...(features && feats !== "_" ? feats.split("|").map((text) => ({ kind: "feature", text })) : []),
  ]);
}

/** Each word's centre, with room for the words and for the label of an arc between neighbours, and then the width. */
function placesOf(words: Word[], notes: { text: string }[][], { heads, labels }: Arcs): number[] {
  const widths = words.map(({ form }, w) =>
    Math.max(widthOf(form, FONTS.form), ...notes[w].map(({ text }) => widthOf(text, FONTS.label))),
  );
  const places = [MARGIN + widths[0] / 2];
  for (let w = 1; w < words.length; w++) {
    const label = heads[w] === w ? labels[w] : heads[w - 1] === w + 1 ? labels[w - 1] : "";
    const step = Math.max((widths[w - 1] + widths[w]) / 2 + 12, widthOf(label, FONTS.label) + 26);
    places.push(places[w - 1] + step);
  }
  return [...places, places[words.length - 1] + widths[words.length - 1] / 2 + MARGIN];
}

export function drawArcs(words: Word[], { variant, features }: TreeStyle, direction: Direction): SVGElement {
  const arcs = flatten(arcsOf(words), variant) as Arcs;
  const { heads, labels } = arcs;
  const levels = levelsOf(heads);
  const notes = notesOf(words, features);
  const places = placesOf(words, notes, arcs);
  const width = Math.ceil(places[words.length]);
  const xs = places.map((x) => (direction === "rtl" ? width - x : x));
  const top = Math.max(...levels) + 1;
  const base = top * LEVEL + 10;

  const drawn = words.map(({ form }, w) => {
    const isRoot = heads[w] === 0;
    const to = xs[w];
    const head = isRoot ? (direction === "rtl" ? width : 0) : xs[heads[w] - 1];
    const way = Math.sign(to - head);
    const from = isRoot ? head : head + 6 * way;
    const y = base - LEVEL * (isRoot ? top : levels[w]);
    const rise = isRoot ? `M${from} ${y}` : `M${from} ${base}V${y + 6}q0 -6 ${6 * way} -6`;
    return svg("g", { class: isRoot ? "root" : "", "data-head": heads[w] }, [
      svg("path", { class: "arc", d: `${rise}H${to - 6 * way}q${6 * way} 0 ${6 * way} 6V${base - 4}` }),
      svg("path", { class: "tip", d: `M${to} ${base + 1}l-3.5 -7h7z` }),
      svg("text", { class: "label", x: (from + to) / 2, y: y - 3 }, isRoot ? [] : [labels[w]]),
      svg("text", { class: "form", x: to, y: base + 20, direction }, [form]),
      ...notes[w].map(({ kind, text }, n) =>
        svg("text", { class: kind, x: to, y: base + 38 + n * NOTE_HEIGHT }, [text]),
      ),
    ]);
  });
  const spoken = words.map(({ form }, w) =>
    heads[w] === 0 ? `${form}: root` : `${form}: ${labels[w]} of ${words[heads[w] - 1].form}`,
  );
  const height = base + 31 + NOTE_HEIGHT * Math.max(...notes.map(({ length }) => length));
  const viewBox = `0 0 ${width} ${height}`;
  return svg("svg", { width, height, viewBox, role: "img", "aria-label": spoken.join("; ") }, drawn);
}
