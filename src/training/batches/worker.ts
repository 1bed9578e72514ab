/** A thread of the feeder. */
import { basename, dirname } from "node:path";
import { workerData } from "piscina";
import { type Outcome, outcomeOf } from "../../runtime/threads/outcome.ts";
import { PieceTokenizer } from "../../text/pieces.ts";
import { readCorpus } from "../data/corpus.ts";
import { ExampleBuilder } from "./example.ts";
import type { FeederData } from "./feeder.ts";
import { devFrames, Sampler } from "./sampler.ts";

const { plan, manifest, tokenizer } = workerData as FeederData;
const builder = new ExampleBuilder(new PieceTokenizer(tokenizer), manifest, plan.weights);
let sampler: Sampler | undefined;

const nameOf = (file: string): string => `${basename(dirname(file))}/${basename(file).split(".")[0]}`;

async function frames(round: number | "dev"): Promise<Uint8Array[]> {
  if (round === "dev") {
    const corpora = await Promise.all(plan.dev.map((source) => readCorpus(source)));
    return corpora.flatMap((corpus) => devFrames(corpus, nameOf(corpus.source.file), builder, plan));
  }
  sampler ??= new Sampler(await Promise.all(plan.train.map((source) => readCorpus(source))), builder, plan);
  return sampler.round(round);
}

export default (round: number | "dev"): Promise<Outcome<Uint8Array[]>> => outcomeOf(() => frames(round));
