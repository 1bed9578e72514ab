/** A thread of the feeder. */
import { basename, dirname } from "node:path";
import { workerData } from "piscina";
import { type Outcome, outcomeOf } from "../../runtime/threads/outcome.ts";
import { PieceTokenizer } from "../../text/pieces.ts";
import { type Corpus, readCorpus } from "../data/corpus.ts";
import type { Source } from "../options.ts";
import { ExampleBuilder } from "./example.ts";
import type { FeederData } from "./feeder.ts";
import { devFrames, Sampler } from "./sampler.ts";
import { sweepFrames } from "./sweep.ts";

const { plan, manifest, tokenizer } = workerData as FeederData;
const builder = new ExampleBuilder(new PieceTokenizer(tokenizer), manifest, plan.weights);
let sampler: Sampler | undefined;

const nameOf = (file: string): string => `${basename(dirname(file))}/${basename(file).split(".")[0]}`;

const read = (sources: Source[]): Promise<Corpus[]> => Promise.all(sources.map((source) => readCorpus(source)));

async function frames(round: number | "dev"): Promise<Uint8Array[]> {
  if (round === "dev") {
    return (await read(plan.dev)).flatMap((corpus) => {
      const dev = nameOf(corpus.source.file);
      return plan.sweep ? sweepFrames([corpus], builder, plan, { dev }) : devFrames(corpus, dev, builder, plan);
    });
  }
  if (plan.sweep) return sweepFrames(await read(plan.train), builder, plan);
  sampler ??= new Sampler(await read(plan.train), builder, plan);
  return sampler.round(round);
}

export default (round: number | "dev"): Promise<Outcome<Uint8Array[]>> => outcomeOf(() => frames(round));
