/** The user's work, and the steps that led to it. */
import type { Corrections } from "./corrections.ts";

/** Steps share this object until the text changes. */
export interface GivenText {
  text: string;
  /** A key of `FORMATS`. */
  format: string;
}

export interface Work {
  source: GivenText;
  corrections: Corrections;
  /** The user asked here that all before it be forgotten, so no earlier step is stored. */
  cleared?: boolean;
}

export interface Steps {
  steps: Work[];
  /** The index of the present one. Those after it were undone. */
  at: number;
}

export const BLANK: Work = { source: { text: "", format: "auto" }, corrections: [] };

const MOST_STEPS = 500;
/** How many characters the other steps may hold beside the present one's: in memory, and when stored. */
const KEPT_CHARACTERS = 50_000_000;
const STORED_CHARACTERS = 2_000_000;
/** Typing is one step until it pauses for this long. */
const PAUSE_MS = 800;

export class History {
  private state: Steps;
  private typedAt = -Infinity;

  constructor(stored: Steps = { steps: [BLANK], at: 0 }) {
    this.state = stored;
  }

  get work(): Work {
    return this.state.steps[this.state.at];
  }

  can(direction: -1 | 1): boolean {
    return this.state.steps[this.state.at + direction] !== undefined;
  }

  /** Undoes or redoes a step. */
  move(direction: -1 | 1): void {
    if (this.can(direction)) this.state = { ...this.state, at: this.state.at + direction };
    this.typedAt = -Infinity;
  }

  push(work: Work): void {
    const { steps, at } = this.state;
    this.state = nearest({ steps: [...steps.slice(0, at + 1), work], at: at + 1 }, KEPT_CHARACTERS);
    this.typedAt = -Infinity;
  }

  /** `time` is in milliseconds. */
  type(work: Work, time: number): void {
    if (time - this.typedAt < PAUSE_MS) this.move(-1);
    this.push(work);
    this.typedAt = time;
  }

  /** Takes the last step back, leaving nothing to redo. */
  retract(): void {
    this.move(-1);
    this.state = { ...this.state, steps: this.state.steps.slice(0, this.state.at + 1) };
  }

  toStore(): Steps {
    const { steps, at } = this.state;
    const first = Math.max(
      steps.findLastIndex(({ cleared }, s) => cleared && s <= at),
      0,
    );
    return nearest({ steps: steps.slice(first), at: at - first }, STORED_CHARACTERS);
  }
}

/** The steps around the present one that fit in so many characters. The one before it may be larger, but a slip must not lose it. */
function nearest({ steps, at }: Steps, characters: number): Steps {
  const counted = new Set<object>();
  function sizeOf({ source, corrections }: Work): number {
    let size = counted.has(source) ? 0 : source.text.length;
    counted.add(source);
    for (const { basis } of corrections) {
      if (!counted.has(basis)) size += basis.characters.length;
      counted.add(basis);
    }
    return size;
  }
  let [first, last] = [Math.max(at - 1, 0), at];
  steps.slice(first, last + 1).forEach(sizeOf);
  let room = characters;
  const fits = (work?: Work): boolean => {
    if (work === undefined || last - first >= MOST_STEPS) return false;
    room -= sizeOf(work);
    return room >= 0;
  };
  while (fits(steps[first - 1])) first--;
  while (fits(steps[last + 1])) last++;
  return { steps: steps.slice(first, last + 1), at: at - first };
}
