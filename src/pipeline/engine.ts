/** The jobs that a thread can be sent. Each method is one, and takes and gives plain data. */
import type { Analysis, ParsedWords } from "../document/parsed.ts";
import { evidenceAt } from "../model/adapter/adapter.ts";
import type { Evidence } from "../model/adapter/logistic.ts";
import { flatTreeLogits } from "../model/arcs/flat.ts";
import type { SegmentSettings } from "../model/arcs/settings.ts";
import type { Encoded, Network } from "../model/network/network.ts";
import { cutIntoPieces, tokenizePassage } from "../model/network/sequence.ts";
import { type ModelSpec, Networks } from "../model/networks.ts";
import { choosePunctuation } from "../model/punctuation/choices.ts";
import { placeWords, type WordSpan } from "../model/words/places.ts";
import { parseTokens, parseWords } from "../parse.ts";
import type { Excerpt, Scored } from "../runtime/blocks.ts";
import { runtimeNotice, type Session, type Tensor } from "../runtime/onnx/session.ts";
import { type GraphFile, SessionCache } from "../runtime/onnx/sessions.ts";
import type { Scheduler } from "../runtime/scheduler.ts";
import { scoreArcs } from "../segment.ts";

/** Whatever takes jobs for a model's threads. */
export type Workers = Pick<Scheduler<Engine>, "submit">;

const encode = (network: Network, text: Parameters<typeof tokenizePassage>[0]): Promise<Encoded> =>
  network.encode(cutIntoPieces(network.tokenizer, tokenizePassage(text)));

/** The boundaries, in tokens, around the sentences that are whole in an excerpt and end in its own tokens. */
function likelyBoundaries(logits: Float32Array, { from, to, opens }: Excerpt, thresholdLogit: number): number[] {
  const boundaries = opens ? [0] : [];
  for (let t = 0; t < to; t++) if (logits[t] > thresholdLogit) boundaries.push(t + 1);
  const firstOwn = boundaries.findIndex((boundary) => boundary > from);
  return firstOwn < 0 ? [] : boundaries.slice(Math.max(firstOwn - 1, 0));
}

export class Engine {
  private readonly others = new Map<string, Promise<Networks>>();
  private readonly sessions = new SessionCache();

  private constructor(private readonly networks: Networks) {}

  static async open(...given: Parameters<typeof Networks.open>): Promise<Engine> {
    return new Engine(await Networks.open(...given));
  }

  async score(excerpt: Excerpt, settings: SegmentSettings): Promise<Scored> {
    const { logits, encoded } = await scoreArcs(this.networks, excerpt, settings);
    return { logits: logits.slice(excerpt.from, excerpt.to), punctuation: choosePunctuation(encoded, excerpt) };
  }

  /** Also parses the sentences that the decoder is likely to find. The tree of one that it does not find goes unused. */
  async scoreAndParse(excerpt: Excerpt, settings: SegmentSettings): Promise<Scored<ParsedWords>> {
    const { from, to } = excerpt;
    const sameNetwork = settings.full || this.networks.spec.cascade === undefined;
    const withVectors = settings.withVectors || sameNetwork;
    const { logits, encoded, view } = await scoreArcs(this.networks, excerpt, { ...settings, withVectors });
    const boundaries = likelyBoundaries(logits, excerpt, settings.thresholdLogit);
    const outputs: ParsedWords[] = [];
    if (boundaries.length > 1) {
      const network = await this.networks.largest();
      // The parser reads every token as it is written, asides included.
      const sequence = view.shown === view.written ? encoded.sequence : cutIntoPieces(network.tokenizer, view.written);
      const trees = await parseTokens(
        network,
        sameNetwork && sequence === encoded.sequence ? encoded : await network.encode(sequence),
        boundaries,
      );
      for (const [s, tree] of trees.entries()) outputs[boundaries[s + 1] - 1 - from] = tree;
    }
    return { logits: logits.slice(from, to), punctuation: choosePunctuation(encoded, excerpt), outputs };
  }

  /** Finds the words of one sentence, and parses them. */
  async parseText(text: string): Promise<ParsedWords> {
    const network = await this.networks.largest();
    const encoded = await encode(network, { text });
    return (await parseTokens(network, encoded, [0, encoded.sequence.forms.length]))[0];
  }

  /** Parses the given words of one sentence. */
  async parseWords(text: string, words: WordSpan[]): Promise<Analysis> {
    const network = await this.networks.largest();
    const encoded = await encode(network, { text: text.trim() === "" ? "_" : text });
    return (await parseWords(network, encoded, [placeWords(text, encoded.sequence, words)]))[0];
  }

  /** What an adapter would see of the gap after each of an excerpt's own tokens. */
  async evidence(excerpt: Excerpt): Promise<Evidence[]> {
    const { from, to } = excerpt;
    const encoded = await encode(this.networks.first, excerpt);
    const gaps = { from, to: to - Number(excerpt.closes), shiftAt: () => 0 };
    const logits = await flatTreeLogits(this.networks, encoded, gaps, { thresholdLogit: 0, commas: false });
    return Array.from({ length: to - from }, (_, t) => evidenceAt(encoded, from + t, logits[from + t]));
  }

  /** The mean of each text's piece embeddings, in this model or in another. */
  async vectors(texts: string[], other?: ModelSpec): Promise<Float32Array[]> {
    const { tokenizer, embeddings } = (await this.networksOf(other)).first;
    return texts.map((text) =>
      embeddings.mean(cutIntoPieces(tokenizer, tokenizePassage({ text, closes: false })).pieces),
    );
  }

  /** The names of the inputs and outputs of a graph from outside the model's folder. */
  async describeGraph(file: GraphFile): Promise<Omit<Session, "run">> {
    const { inputNames, outputNames } = await this.sessions.get(file);
    return { inputNames, outputNames };
  }

  async runGraph(file: GraphFile, output: string, inputs: Record<string, Tensor>): Promise<Tensor> {
    return (await (await this.sessions.get(file)).run(inputs, [output]))[output];
  }

  runtimeNotice(): Promise<string | undefined> {
    return runtimeNotice();
  }

  private async networksOf(spec?: ModelSpec): Promise<Networks> {
    if (spec === undefined || spec.folder === this.networks.spec.folder) return this.networks;
    if (!this.others.has(spec.folder)) this.others.set(spec.folder, this.networks.openOther(spec));
    return this.others.get(spec.folder) as Promise<Networks>;
  }
}
