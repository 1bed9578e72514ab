import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Recipe, type Setup, type Stages } from "../../scripts/recipe/stages.ts";

const USES = { text: [], teacher: ["text"], pupil: ["teacher"], topics: ["text"], ship: ["pupil", "topics"] };

let work: string;
beforeEach(() => {
  work = mkdtempSync(join(tmpdir(), "fasila-stages-"));
});
afterEach(() => rmSync(work, { recursive: true }));

const recipeOf = (stages: Stages, setup = {}) =>
  new Recipe(stages, { work, budget: 1, reuse: {}, set: {}, ...setup } as Setup, () => {});

/** Builds `ship`, and gives the stages that ran. Each writes a file that is named after its settings. */
async function build({ settings = {}, reuse = {}, failing = "" } = {}) {
  const ran = [];
  const stages: Stages = {};
  for (const [name, used] of Object.entries(USES)) {
    stages[name] = async ({ use }) => {
      for (const stage of used) await use(stage);
      const own = settings[name] ?? "first";
      return {
        settings: own,
        async run(out) {
          ran.push(name);
          writeFileSync(join(out, name === failing ? "half" : own), "");
          if (name === failing) throw new Error("interrupted");
        },
      };
    };
  }
  await recipeOf(stages, { reuse }).build("ship");
  return ran;
}

test("a stage runs once, after those that it uses", async () => {
  expect(await build()).toEqual(["text", "teacher", "pupil", "topics", "ship"]);
  expect(await build()).toEqual([]);
});

test("a changed stage starts afresh, and only the stages after it run again", async () => {
  await build();
  expect(await build({ settings: { teacher: "second" } })).toEqual(["teacher", "pupil", "ship"]);
  expect(readdirSync(join(work, "teacher"))).toEqual(["second"]);
});

test("an interrupted stage runs again, and finds what it left", async () => {
  await expect(build({ failing: "pupil" })).rejects.toThrow("interrupted");
  expect(await build()).toEqual(["pupil", "topics", "ship"]);
  expect(readdirSync(join(work, "pupil")).sort()).toEqual(["first", "half"]);
});

test("a reused folder stands for its stage until its files change", async () => {
  const reuse = { teacher: join(work, "elsewhere") };
  mkdirSync(reuse.teacher);
  writeFileSync(join(reuse.teacher, "weights"), "1");
  expect(await build({ reuse })).toEqual(["pupil", "text", "topics", "ship"]);
  expect(await build({ reuse })).toEqual([]);
  writeFileSync(join(reuse.teacher, "weights"), "2");
  expect(await build({ reuse })).toEqual(["pupil", "ship"]);
});

test("a folder that the recipe did not make is refused and left alone", async () => {
  mkdirSync(join(work, "text"));
  writeFileSync(join(work, "text", "mine"), "");
  await expect(build()).rejects.toThrow("the recipe did not make this folder");
  expect(readdirSync(join(work, "text"))).toEqual(["mine"]);
});

test.each([
  [1, { steps: 1000, batch: 20_000, vocabulary: 56_000 }],
  [0.1, { steps: 100, batch: 20_000, vocabulary: 56_000 }],
  [1e-4, { steps: 2, batch: 2000, vocabulary: 5600 }],
])("a budget of %d cuts steps first, and then batches and the vocabulary", async (budget, expected) => {
  let found: unknown;
  const stages: Stages = {
    async model({ training }) {
      found = training({ train: ["a.conllu"], steps: 1000, batch: 20_000, vocabulary: 56_000 }).settings;
      return { settings: {}, run: async () => {} };
    },
  };
  await recipeOf(stages, { budget }).build("model");
  expect(found).toMatchObject(expected);
});
