/** Joins examples into the frames that scripts/trainer/batches.py reads. */
import { SPLIT_INPUTS } from "../../model/network/features.ts";
import { CUT_SLOTS } from "../../model/words/places.ts";
import { NEIGHBOURS, TAGGER_INPUTS } from "../../model/words/tagger.ts";
import type { Example } from "./example.ts";

interface Field {
  /** Numbers for each piece, token or word. */
  width?: number;
  /** With a `pad`, each example is a row; without, the examples follow each other. */
  pad?: number;
  /** The first `count` numbers of each item count from the example's own start in the field `into`. */
  points?: { into: string; count: number };
}

const encoderFields = (view: string): Record<string, Field> => ({
  [`${view}pieces`]: { pad: -1 },
  [`${view}features`]: { width: 2, pad: 0 },
  [`${view}arcs`]: { width: 3, points: { into: `${view}pieces`, count: 2 } },
});

const FIELDS: Record<string, Field> = {
  ...encoderFields(""),
  ...encoderFields("clean"),
  successors: { points: { into: "arcs", count: 1 } },
  boundaries: {},
  commas: {},
  logits: {},
  marks: {},
  cases: {},
  flatLabels: {},
  tokens: { width: SPLIT_INPUTS, points: { into: "pieces", count: 2 } },
  tokenPieces: {},
  links: {},
  cuts: { width: CUT_SLOTS },
  contractions: {},
  words: { width: 4, pad: 0, points: { into: "pieces", count: 2 } },
  wordPieces: { width: 2, pad: 0 },
  sentences: { pad: -1 },
  heads: { pad: -1 },
  relations: { pad: -1 },
  tags: { pad: -1 },
  neighbours: { width: TAGGER_INPUTS, points: { into: "neighbours", count: NEIGHBOURS } },
  xpos: {},
  feats: {},
  analysed: {},
};

export function frameOf(examples: Example[], header: object = {}): Uint8Array {
  const shapes: Record<string, number[]> = {};
  const starts: Record<string, Map<Example, number>> = {};
  const arrays: Int32Array[] = [];
  for (const [name, { width = 1, pad, points }] of Object.entries(FIELDS)) {
    const rows = examples.filter((example) => name in example);
    if (rows.length === 0) continue;
    const lengths = rows.map((example) => example[name].length);
    const longest = Math.max(...lengths);
    const total = pad === undefined ? lengths.reduce((sum, length) => sum + length) : longest * rows.length;
    const data = new Int32Array(total).fill(pad ?? 0);
    starts[name] = new Map();
    let at = 0;
    for (const example of rows) {
      const values = example[name];
      starts[name].set(example, at / width);
      data.set(values, at);
      if (points) {
        const shift = starts[points.into].get(example) as number;
        for (let i = 0; i < values.length; i++) if (i % width < points.count && values[i] >= 0) data[at + i] += shift;
      }
      at += pad === undefined ? values.length : longest;
    }
    shapes[name] = [
      ...(pad === undefined ? [total / width] : [rows.length, longest / width]),
      ...(width > 1 ? [width] : []),
    ];
    arrays.push(data);
  }
  const json = Buffer.from(JSON.stringify({ ...header, shapes }));
  const prefix = new Uint8Array(Uint32Array.of(json.length).buffer);
  return Buffer.concat([prefix, json, ...arrays.map((data) => new Uint8Array(data.buffer))]);
}
