/** The whole idea: cut the text into blocks, score their arcs, decode the document tree, and walk it. */
import pMap, { pMapIterable } from "p-map";
import type { z } from "zod";
import type { Manifest } from "../model/manifest.ts";
import { InputError } from "../text/errors.ts";
import { copySentence, documentOfWords } from "../tree/assemble.ts";
import type { Document, Segment, Sentence } from "../tree/document.ts";
import { ALWAYS, NEVER } from "../tree/flat.ts";
import { variantOf } from "../tree/variants.ts";
import { type Block, Cutter, layoutFor } from "./blocks.ts";
import { Boundaries, type Settled } from "./boundaries.ts";
import { logOdds, type Parts, type Scored, type Steering, type Tree } from "./engine.ts";
import type { Model, TextSource } from "./model.ts";
import { CodePoints } from "./offsets.ts";
import {
  checkOptions,
  type ParseOptions,
  parseOptions,
  type SegmentOptions,
  type StreamOptions,
  segmentOptions,
  streamOptions,
} from "./options.ts";
import { type Call, type Runner, Scheduler } from "./scheduler.ts";
import { sentenceOf, withAnalysis } from "./sentences.ts";
import { blocksOf, collect, untilAborted } from "./streams.ts";

/** Past these, a sentence that the caller gives is refused. */
export const MOST_WORDS = 5000;
export const MOST_CHARACTERS = 50_000;
const BLOCKS_IN_FLIGHT = 256;
const TEXTS_A_JOB = 500;

type Settings = z.output<typeof segmentOptions> &
  Partial<z.output<typeof parseOptions> & z.output<typeof streamOptions>>;
type Found = Settled & { tree?: Tree };

export class Pipeline implements Model {
  private readonly scheduler: Scheduler;

  constructor(
    readonly parts: Parts,
    readonly manifest: Manifest,
    runner: Runner,
  ) {
    this.scheduler = new Scheduler(runner);
  }

  /** What a character costs beside one that the small model segments. */
  private cost(text: string, withTrees: boolean): number {
    const { careful } = this.parts;
    return (text.length + 40) * (this.manifest.window || (careful && withTrees) ? 50 : careful ? 6 : withTrees ? 3 : 1);
  }

  steering(settings: Settings): Steering {
    const full = variantOf(settings.variant ?? this.manifest.variant) === "full-orig";
    if (full && (settings.commas || this.parts.adapter))
      throw new InputError("commas and adapters act on flat arcs, so they cannot go with the full variant");
    if (full) this.checkParses();
    if (!full && this.manifest.variant === "full-orig")
      throw new InputError(`${this.manifest.name} has learnt only the full variant`);
    if ((settings.minLength ?? 0) > (settings.maxLength ?? Infinity))
      throw new InputError("minLength is more than maxLength");
    const threshold =
      settings.threshold ??
      (full || this.parts.adapter ? 0.5 : (this.parts.careful?.cascade ?? this.manifest).threshold);
    return { bar: logOdds(threshold), full, commas: settings.commas, ignoresNewlines: settings.newlines === "ignore" };
  }

  private checkParses(): void {
    if (!this.manifest.parses)
      throw new InputError(`${this.manifest.name} has learnt from no trees, so it can only segment`);
  }

  /** The sentences that each block settles, and at last the white space that ends the text. */
  private async *find(
    source: TextSource,
    settings: Settings,
    call: Call,
    withTrees: boolean,
  ): AsyncGenerator<Found[] | string> {
    const { presegmented } = settings;
    const steering = this.steering(settings);
    const cutter = new Cutter(
      layoutFor({ ...settings, full: steering.full, newlines: presegmented ? "split" : settings.newlines }),
    );
    const boundaries = new Boundaries(steering.bar, presegmented ? { maxLength: MOST_CHARACTERS } : settings);
    const score = async (block: Block): Promise<Scored & { block: Block }> => {
      const { excerpt } = block;
      if (presegmented)
        return {
          block,
          trees: [],
          odds: new Float32Array(block.ends.length).fill(NEVER).fill(excerpt.closes ? ALWAYS : NEVER, -1),
        };
      return {
        block,
        ...(await this.scheduler.submit(
          call,
          this.cost(excerpt.text, withTrees),
          "score",
          excerpt,
          steering,
          withTrees,
        )),
      };
    };

    let guesses: Scored["trees"] = [];
    for await (const { block, odds, trees } of pMapIterable(blocksOf(source, cutter), score, {
      concurrency: BLOCKS_IN_FLIGHT,
    })) {
      const found: Found[] = boundaries.push(block, odds);
      if (presegmented && found[0] && (found[0].score === 0 || found[0].text.length > MOST_CHARACTERS)) {
        throw new InputError(
          `the line at offset ${found[0].start} has more than ${MOST_CHARACTERS} characters, too many for one sentence`,
        );
      }
      for (const { start, end, tree } of trees)
        guesses.push({ start: block.offset + start, end: block.offset + end, tree });
      if (found.length === 0) continue;
      for (const sentence of withTrees ? found : [])
        sentence.tree = guesses.find(({ start, end }) => start === sentence.start && end === sentence.end)?.tree;
      guesses = guesses.filter(({ start }) => start >= found[found.length - 1].end);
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
    this.checkParses();
    const call: Call = { signal: options.signal };
    const complete = async (found: Found[] | string): Promise<Found[] | string> => {
      const missing = typeof found === "string" ? [] : found.filter(({ tree }) => tree === undefined);
      await pMap(missing, async (sentence) => {
        sentence.tree = await this.scheduler.submit(call, this.cost(sentence.text, true), "parseText", sentence.text);
      });
      return found;
    };
    // A sentence's last word records the white space after it, so each waits for the start of the next.
    const codePoints = new CodePoints();
    let held: Found | undefined;
    let isFirst = true;
    const release = (trail: string, isLast: boolean): Sentence[] => {
      if (held === undefined) return [];
      const pointOf = codePoints.next(held.lead + held.text);
      const offsetOf = settings.offsets === "codepoints" ? pointOf : (offset: number): number => offset;
      const sentence = sentenceOf(held, held.tree as Tree, {
        isFirst,
        isLast,
        trail,
        offsetOf,
        rangeOf: settings.ranges ? pointOf : undefined,
      });
      isFirst = false;
      return [sentence];
    };
    const completed = pMapIterable(this.find(source, settings, call, true), complete, { concurrency: 64 });
    for await (const found of untilAborted(completed, call)) {
      yield typeof found === "string"
        ? release(found, true)
        : found.flatMap((next) => {
            const released = release(next.lead, false);
            held = next;
            return released;
          });
    }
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
    this.checkParses();
    const long = sentences.find(({ words }) => words.length > MOST_WORDS);
    if (long)
      throw new InputError(`a sentence of ${long.words.length} words is past the limit of ${MOST_WORDS}`, {
        line: long.line,
      });
    const call: Call = { signal };
    const annotate = async (sentence: Sentence): Promise<Sentence> => {
      if (sentence.words.length === 0) return sentence;
      const {
        text,
        sentences: [{ words }],
      } = documentOfWords([copySentence(sentence)]);
      const spans = words.map(({ start = 0, end = 0, form }) => ({
        start,
        end,
        form: text.slice(start, end) === form ? undefined : form,
      }));
      return withAnalysis(
        sentence,
        await this.scheduler.submit(call, this.cost(text, true), "parseWords", text, spans),
      );
    };
    return pMap(sentences, annotate, { concurrency: BLOCKS_IN_FLIGHT, signal });
  }

  async vectors(texts: string[], { signal }: Call = {}): Promise<Float32Array[]> {
    const call: Call = { signal };
    const jobs = Array.from({ length: Math.ceil(texts.length / TEXTS_A_JOB) }, (_, j) =>
      texts.slice(j * TEXTS_A_JOB, (j + 1) * TEXTS_A_JOB),
    );
    return (
      await pMap(jobs, (some) => this.scheduler.submit(call, 8 * some.length, "vectors", some), {
        concurrency: 16,
        signal,
      })
    ).flat();
  }

  close(): Promise<void> {
    return this.scheduler.runner.close();
  }
}
