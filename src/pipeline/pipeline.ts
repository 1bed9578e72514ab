/** The whole idea: cut the text into blocks, score their arcs, decode the document tree, and walk it. */
import pMap, { pMapIterable } from "p-map";
import type { z } from "zod";
import { copySentence, documentOfWords } from "../document/assemble.ts";
import type { Document, Segment, Sentence } from "../document/document.ts";
import { type Found, sentencesOf, withAnalysis } from "../document/parsed.ts";
import { checkParses, steeringOf } from "../model/arcs/settings.ts";
import type { Manifest } from "../model/folder/manifest.ts";
import type { Parts } from "../model/networks.ts";
import { wordSpans } from "../model/words/places.ts";
import {
  checkOptions,
  type ParseOptions,
  parseOptions,
  type SegmentOptions,
  type StreamOptions,
  segmentOptions,
  streamOptions,
} from "../options.ts";
import { type Block, Cutter, layoutFor } from "../runtime/blocks.ts";
import { Boundaries } from "../runtime/pending.ts";
import { type Call, type Runner, Scheduler, type Workers } from "../runtime/scheduler.ts";
import { blocksOf, collect, untilAborted } from "../runtime/streams.ts";
import { CodePoints } from "../text/offsets.ts";
import type { Evidence, Scored } from "./engine.ts";
import { checkWordCounts, lineScorer, MOST_CHARACTERS } from "./given.ts";
import type { Model, TextSource } from "./model.ts";
import { vectorsOf } from "./vectors.ts";

const BLOCKS_IN_FLIGHT = 256;

type Settings = z.output<typeof segmentOptions> &
  Partial<z.output<typeof parseOptions> & z.output<typeof streamOptions>>;

export class Pipeline implements Model, Workers {
  readonly manifest: Manifest;
  private readonly scheduler: Scheduler;
  readonly submit: Workers["submit"];

  constructor(
    readonly parts: Parts,
    readonly runner: Runner,
  ) {
    this.manifest = parts.manifest;
    this.scheduler = new Scheduler(runner);
    this.submit = this.scheduler.submit.bind(this.scheduler);
  }

  /** How much of a batch a text takes up: more for each character where the work is slower. */
  private cost(text: string, withTrees: boolean): number {
    const { careful } = this.parts;
    return (
      (text.length + 40) * (this.manifest.window || (careful && withTrees) ? 25 : careful ? 3 : withTrees ? 1.5 : 1)
    );
  }

  /** The sentences that each block settles, and at last the white space that ends the text. */
  private async *find(
    source: TextSource,
    settings: Settings,
    call: Call,
    withTrees: boolean,
  ): AsyncGenerator<Found[] | string> {
    const { presegmented } = settings;
    const steering = steeringOf(this.parts, settings);
    const cutter = new Cutter(
      layoutFor({ ...settings, full: steering.full, newlines: presegmented ? "split" : settings.newlines }),
    );
    const boundaries = new Boundaries(steering.bar, presegmented ? { maxLength: MOST_CHARACTERS } : settings);
    const scoreArcs = ({ excerpt }: Block): Promise<Scored> =>
      this.scheduler.submit(call, this.cost(excerpt.text, withTrees), "score", excerpt, steering, withTrees);
    const score = presegmented ? lineScorer() : scoreArcs;
    const scored = pMapIterable(blocksOf(source, cutter), async (block) => ({ block, ...(await score(block)) }), {
      concurrency: BLOCKS_IN_FLIGHT,
    });

    // The trees of guessed sentences, by their first and last offsets.
    const guesses = new Map<string, Scored["trees"][number]>();
    for await (const { block, odds, trees } of scored) {
      for (const guess of trees) {
        const [start, end] = [block.offset + guess.start, block.offset + guess.end];
        if (!guesses.has(`${start} ${end}`)) guesses.set(`${start} ${end}`, { ...guess, start, end });
      }
      const found: Found[] = boundaries.push(block, odds);
      if (found.length === 0) continue;
      for (const sentence of withTrees ? found : [])
        sentence.tree = guesses.get(`${sentence.start} ${sentence.end}`)?.tree;
      for (const [key, { start }] of guesses) if (start < found[found.length - 1].end) guesses.delete(key);
      yield found;
    }
    yield cutter.rest;
  }

  private async *segments(source: TextSource, settings: Settings, signal?: AbortSignal): AsyncGenerator<Segment[]> {
    const call: Call = { signal };
    const codePoints = settings.offsets === "codepoints" ? new CodePoints() : undefined;
    for await (const found of untilAborted(this.find(source, settings, call, false), call)) {
      if (typeof found === "string") return;
      yield found.map(({ text, start, end, score, lead }) => {
        const offsetOf = codePoints?.next(lead + text);
        return { text, start: offsetOf?.(start) ?? start, end: offsetOf?.(end) ?? end, score };
      });
    }
  }

  private async *trees(source: TextSource, options: ParseOptions = {}): AsyncGenerator<Sentence[]> {
    const settings = checkOptions(parseOptions, options);
    checkParses(this.manifest);
    const call: Call = { signal: options.signal };
    const complete = async (found: Found[] | string): Promise<Found[] | string> => {
      const missing = typeof found === "string" ? [] : found.filter(({ tree }) => tree === undefined);
      await pMap(missing, async (sentence) => {
        sentence.tree = await this.scheduler.submit(call, this.cost(sentence.text, true), "parseText", sentence.text);
      });
      return found;
    };
    const completed = pMapIterable(this.find(source, settings, call, true), complete, { concurrency: 64 });
    yield* sentencesOf(untilAborted(completed, call), settings);
  }

  async segment(text: string, options: SegmentOptions = {}): Promise<Segment[]> {
    return collect(this.segments([text], checkOptions(segmentOptions, options), options.signal));
  }

  async parse(text: string, options?: ParseOptions): Promise<Document> {
    return { text, sentences: await collect(this.trees([text], options)) };
  }

  async *stream(source: TextSource, options: StreamOptions = {}): AsyncGenerator<Segment> {
    for await (const segments of this.segments(source, checkOptions(streamOptions, options), options.signal))
      yield* segments;
  }

  async *streamTrees(source: TextSource, options?: ParseOptions): AsyncGenerator<Sentence> {
    for await (const sentences of this.trees(source, options)) yield* sentences;
  }

  async annotate(sentences: Sentence[], { signal }: Call = {}): Promise<Sentence[]> {
    checkParses(this.manifest);
    checkWordCounts(sentences);
    const call: Call = { signal };
    const annotate = async (sentence: Sentence): Promise<Sentence> => {
      if (sentence.words.length === 0) return sentence;
      const { text, sentences: laidOut } = documentOfWords([copySentence(sentence)]);
      const spans = wordSpans(text, laidOut[0].words);
      return withAnalysis(
        sentence,
        await this.scheduler.submit(call, this.cost(text, true), "parseWords", text, spans),
      );
    };
    return pMap(sentences, annotate, { concurrency: BLOCKS_IN_FLIGHT, signal });
  }

  /** What an adapter learns from: the gap after each token of a block. */
  evidence({ excerpt }: Block): Promise<Evidence[]> {
    return this.scheduler.submit({}, this.cost(excerpt.text, false), "evidence", excerpt);
  }

  vectors(texts: string[], { signal }: Call = {}): Promise<Float32Array[]> {
    return vectorsOf(this, texts, signal);
  }

  close(): Promise<void> {
    return this.scheduler.close();
  }
}
