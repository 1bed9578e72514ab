/** The public `Model`: it checks a caller's options, and runs segment.ts and parse.ts with the model's threads. */
import pMap from "p-map";
import { columnsOf } from "../document/columns.ts";
import type { Document, Segment, Sentence } from "../document/document.ts";
import { withAnalysis } from "../document/parsed.ts";
import { checkParses, segmentSettings } from "../model/arcs/settings.ts";
import { isTransformer } from "../model/folder/folder.ts";
import type { ModelSpec } from "../model/networks.ts";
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
import { parse } from "../parse.ts";
import { Prose } from "../prose/prose.ts";
import { readProse } from "../prose/read.ts";
import { type Block, Blocks, blockSizes, type Excerpt, type TextSource } from "../runtime/blocks.ts";
import { betweenFlushes, type LiveSource } from "../runtime/live.ts";
import { type Call, type Runner, Scheduler } from "../runtime/scheduler.ts";
import { collect, untilAborted } from "../runtime/streams.ts";
import { type Located, segment } from "../segment.ts";
import { CodePoints } from "../text/offsets.ts";
import { breaksParagraph } from "../text/tokens.ts";
import type { Engine, Workers } from "./engine.ts";
import { checkWordCounts, laidOut, lineScorer, PRESEGMENTED } from "./given.ts";
import type { Model } from "./model.ts";
import { unlessTranscript } from "./sources.ts";
import { vectorsOf } from "./vectors.ts";

const SENTENCES_IN_FLIGHT = 256;

export class Pipeline implements Model, Workers {
  readonly submit: Workers["submit"];
  private readonly scheduler: Scheduler<Engine>;

  constructor(
    readonly spec: ModelSpec,
    readonly runner: Runner,
  ) {
    this.scheduler = new Scheduler(runner);
    this.submit = this.scheduler.submit.bind(this.scheduler);
  }

  /** How much of a batch a text takes up: more for each character where the work is slower. */
  cost(text: string, task: "segment" | "parse"): number {
    const { manifest, cascade } = this.spec;
    const [flat, trees] = isTransformer(manifest) ? [25, 25] : cascade ? [3, 25] : [1, 1.5];
    return (text.length + 40) * (task === "parse" ? trees : flat);
  }

  /** The sentences of a source's prose, with all that is known of their tokens. */
  async *settle(source: TextSource | Prose, given: StreamOptions = {}): AsyncGenerator<Located[]> {
    const options = checkOptions(streamOptions, given);
    const settings = segmentSettings(this.spec, options);
    const call: Call = { signal: given.signal };
    const score = (excerpt: Excerpt) =>
      this.submit(call, this.cost(excerpt.text, "segment"), "score", excerpt, settings);
    const findEnds = async (excerpt: Excerpt) =>
      Array.from((await score(excerpt)).logits, (logit) => logit > settings.thresholdLogit);
    const blocks = new Blocks(
      readProse(await unlessTranscript(source, options.from), options),
      blockSizes({ ...options, full: settings.full }),
      options.idle === undefined ? undefined : { milliseconds: options.idle, findEnds },
    );
    const sentences = segment(blocks, settings, ({ excerpt }) => score(excerpt));
    yield* untilAborted(sentences, call);
  }

  /** `before` is how long the source was before this part of it, as the offsets count. */
  private async *segments(
    source: TextSource | Prose,
    given: StreamOptions = {},
    before = 0,
  ): AsyncGenerator<Segment[]> {
    const codePoints = given?.offsets === "codepoints" ? new CodePoints() : undefined;
    let isFirst = before === 0;
    for await (const sentences of this.settle(source, given)) {
      yield sentences.map(({ score, spaceBefore, origin: { text, start, end, skipped, context } }) => {
        const offsetOf = codePoints?.next(skipped + text) ?? Number;
        const newParagraph = isFirst || breaksParagraph(spaceBefore);
        isFirst = false;
        return { text, start: before + offsetOf(start), end: before + offsetOf(end), score, newParagraph, ...context };
      });
    }
  }

  private async *trees(source: TextSource | Prose, given: ParseOptions = {}): AsyncGenerator<Sentence[]> {
    const options = checkOptions(parseOptions, given);
    checkParses(this.spec.manifest);
    const { offsets, ranges, presegmented } = options;
    const settings = { ...segmentSettings(this.spec, options), offsets, ranges, ...(presegmented && PRESEGMENTED) };
    const call: Call = { signal: given.signal };
    const newlines = presegmented ? "split" : options.newlines;
    // Lines that are given as sentences are not searched for markup.
    const markup = presegmented && options.markup === "auto" ? "none" : options.markup;
    const prose = readProse(await unlessTranscript(source, options.from), { markup, newlines });
    const blocks = new Blocks(prose, blockSizes({ newlines, full: settings.full }));
    const score = ({ excerpt }: Block) =>
      this.submit(call, this.cost(excerpt.text, "parse"), "scoreAndParse", excerpt, settings);
    const marks = ({ excerpt }: Block) =>
      this.submit(call, this.cost(excerpt.text, "segment"), "score", excerpt, settings);
    const alone = (text: string) => this.submit(call, this.cost(text, "parse"), "parseText", text);
    const scorer = presegmented ? lineScorer(settings.punctuate ? marks : undefined) : score;
    yield* untilAborted(parse(blocks, settings, scorer, alone), call);
  }

  async segment(text: string | Prose, options?: SegmentOptions): Promise<Segment[]> {
    checkOptions(segmentOptions, options);
    return collect(this.segments(text instanceof Prose ? text : [text], options));
  }

  async parse(text: string | Prose, options?: ParseOptions): Promise<Document> {
    const source = await unlessTranscript(text instanceof Prose ? text : [text], options?.from);
    const sentences = await collect(this.trees(source, options));
    return { text: source instanceof Prose ? source.source : source[0], sentences };
  }

  async *stream(given: LiveSource | Prose, options?: StreamOptions): AsyncGenerator<Segment> {
    const source = await unlessTranscript(given, options?.from);
    const parts = source instanceof Prose ? [{ part: source, before: 0 }] : betweenFlushes(source, options?.offsets);
    for (const { part, before } of parts) for await (const some of this.segments(part, options, before)) yield* some;
  }

  async *streamTrees(source: TextSource | Prose, options?: ParseOptions): AsyncGenerator<Sentence> {
    for await (const sentences of this.trees(source, options)) yield* sentences;
  }

  async annotate(sentences: Sentence[], { signal }: Call = {}): Promise<Sentence[]> {
    checkParses(this.spec.manifest);
    checkWordCounts(sentences);
    const call: Call = { signal };
    const columns = columnsOf(sentences);
    const annotate = async (sentence: Sentence): Promise<Sentence> => {
      if (sentence.words.length === 0) return sentence;
      const { text, words } = laidOut(sentence);
      const analysis = await this.submit(call, this.cost(text, "parse"), "parseWords", text, wordSpans(text, words));
      return withAnalysis(sentence, analysis, columns);
    };
    return pMap(sentences, annotate, { concurrency: SENTENCES_IN_FLIGHT, signal });
  }

  vectors(texts: string[], { signal }: Call = {}): Promise<Float32Array[]> {
    return vectorsOf(this, texts, signal);
  }

  /** Makes the calls that have this signal take turns as one, so that a list of texts cannot crowd other callers out. */
  shareTurns(signal: AbortSignal): void {
    this.scheduler.shareTurns(signal);
  }

  close(): Promise<void> {
    return this.scheduler.close();
  }
}
