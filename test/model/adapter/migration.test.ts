import { readFile } from "node:fs/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { load as loadInBrowser } from "../../../src/browser.ts";
import { load } from "../../../src/index.ts";
import { regress } from "../../../src/model/adapter/logistic.ts";
import { openAdapter } from "../../../src/model/adapter/migration.ts";
import { Random } from "../../../src/random.ts";

describe("a chain of maps", () => {
  const random = new Random(1);
  const vector = (size) => Array.from({ length: size }, () => Math.fround(random.fraction() - 0.5));
  const matrix = (rows, columns) => Array.from({ length: rows }, () => vector(columns + 1));
  const times = (map, given) => map.map((row) => [...given, 1].reduce((sum, value, i) => sum + value * row[i], 0));

  // The second release kept the vectors of the third, so it has no map.
  const earlier = [{ weights: "first", width: 3 }, { weights: "second" }, { weights: "third", width: 5 }];
  const [toFirst, toThird] = [
    [matrix(3, 5), matrix(1, 11)],
    [matrix(5, 4), matrix(1, 9)],
  ];
  const maps = new Uint8Array(Float32Array.from([toFirst, toThird].flat(3)).buffer);
  const back = ([forVector, forLogit], { sides, prior }) => ({
    sides: sides.map((side) => times(forVector, side)),
    prior: times(forLogit, [...sides.flat(), prior])[0],
  });
  const score = (adapter, { sides, prior }) =>
    regress(adapter, { prior, cues: ["bias", "token ;"], dense: sides.flat() });
  const gap = { sides: [vector(4), vector(4)], prior: -1.5 };
  const manifest = { weights: "now", earlier, network: { width: 4 } };
  const adapterFor = (weights, width) => ({
    ...{ format: 1, model: "small", weights },
    ...{ scale: 0.7, cues: { bias: 0.5, "token ;": 2 }, dense: vector(2 * width) },
  });
  const open = (adapter, { cascade = undefined, bytes = maps } = {}) =>
    openAdapter(
      Buffer.from(JSON.stringify(adapter)),
      "a.json",
      { spec: { manifest, cascade }, model: "small", weights: "now" },
      { read: async () => bytes, locate: (file) => file },
    );

  test.each([
    ["first", 3, back(toFirst, back(toThird, gap))],
    ["second", 5, back(toThird, gap)],
    ["third", 5, back(toThird, gap)],
    ["now", 4, gap],
  ])("gives an adapter of the %s weights the score that it had with them", async (weights, width, then) => {
    const adapter = adapterFor(weights, width);
    expect(score(await open(adapter), gap)).toBeCloseTo(score(adapter, then), 4);
  });

  test("serves a cascade with its own logit, and refuses any other model's adapter", async () => {
    const adapter = adapterFor("third+gone", 5);
    const then = { ...back(toThird, gap), prior: gap.prior };
    expect(score(await open(adapter, { cascade: {} }), gap)).toBeCloseTo(score(adapter, then), 4);
    await expect(open(adapterFor("first", 3), { cascade: {} })).rejects.toThrow(/made for the model small \(first\)/);
    await expect(open(adapterFor("first+gone", 3))).rejects.toThrow(/made for/);
    await expect(open(adapterFor("other", 3))).rejects.toThrow(/made for/);
  });

  test("names a damaged adapter, and a damaged file of maps", async () => {
    await expect(open(adapterFor("first", 2))).rejects.toThrow(/a.json: damaged: it has 4 dense weights, not 6/);
    await expect(open(adapterFor("first", 3), { bytes: maps.subarray(4) })).rejects.toThrow(/maps.bin: damaged/);
  });
});

describe("an adapter of the first release, which learnt that semicolons end sentences,", () => {
  const clauses = ["The pilot checks the fuel;", "the crew closes the doors;", "the tower clears the runway."];
  async function expectClauses(model) {
    const sentences = await model.segment(clauses.join(" "), { threshold: 0.9 });
    await model.close();
    expect(sentences.map(({ text }) => text)).toEqual(clauses);
  }

  test.each(["small", "default", "base"])("still works with %s", async (name) => {
    await expectClauses(await load(name, { adapter: `test/fixtures/released/adapter-${name}.json`, threads: 1 }));
  });

  test("still works through the browser's entry", async () => {
    vi.stubGlobal("fetch", async (path) => new Response(await readFile(path)));
    onTestFinished(() => void vi.unstubAllGlobals());
    const adapter = "test/fixtures/released/adapter-small.json";
    await expectClauses(await loadInBrowser("parser-models/small", { adapter }));
  });
});
