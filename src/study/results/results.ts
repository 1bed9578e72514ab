/** What a study found: the contents of results.json. Scores are percentages. */

import type { Condition } from "../../document/conditions.ts";
import type { DownstreamResult } from "../../eval/downstream.ts";
import type { Interval } from "../../eval/metrics/bootstrap.ts";
import type { Scores } from "../../eval/metrics/counts.ts";
import type { Family } from "../plan/systems.ts";

export interface SystemInfo {
  name: string;
  family: Family;
  about: string;
}

/** A system's figures, averaged over the test documents and then over its seeds. */
export interface Score extends Scores {
  system: string;
  condition: Condition;
  interval: Interval;
  /** The F1 of each seed. */
  seeds: number[];
  /** The F1 of the boundaries that follow a punctuation mark, and of those that follow a word. */
  kinds: { punctuation?: number; words?: number };
  genres: Record<string, number>;
  /** For each second of one core's time; for commands and endpoints, for each second on the clock. */
  wordsPerSecond?: number;
  note?: string;
}

export interface Difference {
  difference: number;
  interval: Interval;
  p: number;
}

/** How far `system` lies above `against` on the same documents. */
export interface Comparison extends Difference {
  system: string;
  against: string;
  condition: Condition;
}

export interface CurvePoint {
  condition: Condition;
  share: number;
  words: number;
  f1: number;
  interval: Interval;
}

/** On one genre's test documents: F1 after training on everything, and its change without and with only that genre. */
export interface GenreEffect {
  condition: Condition;
  genre: string;
  documents: number;
  f1: number;
  without: Difference;
  only: Difference;
}

export interface Results {
  format: number;
  data: Record<"train" | "dev" | "test", { name: string; documents: number; sentences: number; words: number }>;
  training?: { start: string; steps: number; batch: number; rate: number; seeds: number; trees?: string };
  conditions: Condition[];
  systems: SystemInfo[];
  scores: Score[];
  notRun: { system: string; conditions: Condition[]; reason: string }[];
  comparisons: Comparison[];
  curves?: { system: string; points: CurvePoint[] };
  genres?: { system: string; effects: GenreEffect[] };
  downstream?: { parser: string; scores: (DownstreamResult & { condition: Condition })[] };
  notes: string[];
}
