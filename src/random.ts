import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Seeded choices. */
export class Random {
  private readonly generator: { next(): number };

  constructor(...seeds: number[]) {
    this.generator = xoroshiro128plus(
      seeds.reduce((mixed, seed) => Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) + seed, 1) | 0,
    );
    // Neighbouring seeds give similar first draws.
    for (let i = 0; i < 12; i++) this.generator.next();
  }

  /** From 0 up to 1. */
  fraction(): number {
    return (this.generator.next() >>> 0) / 2 ** 32;
  }

  /** From `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.between(0, items.length - 1)];
  }

  weighted<Item extends { weight: number }>(items: Item[]): Item {
    let left = this.fraction() * items.reduce((sum, { weight }) => sum + weight, 0);
    for (const item of items) {
      left -= item.weight;
      if (left < 0) return item;
    }
    return items[items.length - 1];
  }

  shuffled<Item>(items: Item[]): Item[] {
    const keyed = items.map((item) => ({ item, key: this.fraction() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
