/**
 * Rebuilds the bundled models from a folder of corpora:
 *
 *   npx tsx scripts/recipe.ts --corpora ../corpora [stage...]
 *
 * A stage builds those that it needs first. A finished one is skipped, and an interrupted one goes on where it stopped.
 */
import { Command } from "commander";
import { BUNDLED_MODELS } from "../src/model/folder/locate.ts";
import { adapterMap } from "./recipe/adapter-map.ts";
import { fitCascade, MODELS } from "./recipe/cascade.ts";
import { storeLogits } from "./recipe/development.ts";
import { FAST_MODELS } from "./recipe/fast-models.ts";
import { FIRST_MODELS } from "./recipe/first-models.ts";
import { baseMarks } from "./recipe/marks.ts";
import { prepare } from "./recipe/prepare.ts";
import { install, ship } from "./recipe/ship.ts";
import { Recipe, SENTENCE_ENCODER, type Setup, type Stages } from "./recipe/stages.ts";
import { TOPICS } from "./recipe/topics.ts";
import { WORD_STAGES } from "./recipe/word-stage.ts";
import { splitWritten } from "./recipe/written.ts";

const STAGES: Stages = {
  prepare,
  written: splitWritten,
  ...FIRST_MODELS,
  ...FAST_MODELS,
  ...WORD_STAGES,
  "base-marks": baseMarks,
  ...Object.fromEntries(MODELS.map((model) => [`${model}-logits`, storeLogits(model)])),
  cascade: fitCascade,
  "adapter-map": adapterMap,
  ship,
  ...TOPICS,
};

const addFolder = (pair: string, folders: Record<string, string>): Record<string, string> => {
  const at = pair.indexOf("=");
  return { ...folders, [pair.slice(0, at)]: pair.slice(at + 1) };
};

const program = new Command()
  .argument("[stages...]", `the stages to build (default: ship): ${Object.keys(STAGES).join(", ")}`)
  .requiredOption("--corpora <folder>", "the folder that the manifests in treebanks/ describe")
  .option("--work <folder>", "where stages are kept", ".cache/recipe")
  .option("--install <folder>", "put the models of the stage ship here, such as parser-models")
  .option("--reuse <stage=folder>", "take a folder as a stage's result; may be repeated", addFolder, {})
  .option("--budget <share>", "use this share of each stage's steps and text", Number, 1)
  .option("--encoder <name>", "the Hugging Face encoder to start from", "FacebookAI/xlm-roberta-base")
  .option("--earlier <folder>", "the last release's small, whose adapters must still open", `${BUNDLED_MODELS}/small`)
  .option(
    "--sentence-encoder <name>",
    "the Hugging Face sentence encoder that the topic model learns meanings from",
    SENTENCE_ENCODER,
  )
  .option("--feeders <n>", "threads that build examples", Number, 1)
  .option("--threads <n>", "threads for gradients and labelling (default: every core)", Number)
  .option("--set <json>", "training options that override the stages' own", (json) => JSON.parse(json), {})
  .parse();

const began = Date.now();
const recipe = new Recipe(STAGES, program.opts<Setup>(), (stage, event) =>
  console.error(`${Math.round((Date.now() - began) / 1000)}s`, stage, JSON.stringify(event)),
);
try {
  for (const stage of program.args.length > 0 ? program.args : ["ship"]) await recipe.build(stage);
  if (program.opts().install) install((await recipe.build("ship")).folder, program.opts().install);
} finally {
  await recipe.close();
}
