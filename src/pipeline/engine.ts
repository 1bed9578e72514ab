/** The jobs that one thread does with the networks: score an excerpt, and parse sentences. */
import { evidenceAt } from "../model/adapter/adapter.ts";
import { regress } from "../model/adapter/logistic.ts";
import { flatArcs, fullArcs } from "../model/arcs/flat.ts";
import type { Steering } from "../model/arcs/settings.ts";
import { Networks, type Parts } from "../model/networks.ts";
import { type Analysis, parseSentences } from "../model/words/parser.ts";
import { placeWords, type WordSpan } from "../model/words/places.ts";
import { type Tree, treesBetween } from "../model/words/trees.ts";
import type { Excerpt } from "../runtime/blocks.ts";
import { openSession, runtimeNotice, type Session, type Tensor } from "../runtime/onnx/session.ts";
import { LONGEST_RUN, splitsGrapheme } from "../text/tokens.ts";
import { ALWAYS, NEVER } from "../tree/flat.ts";

export interface Scored {
  odds: Float32Array;
  /** The trees of the sentences that seem to lie within the excerpt, which spares them a second encoder pass. */
  trees: { start: number; end: number; tree: Tree }[];
}

export type Evidence = ReturnType<typeof evidenceAt>;

/** An ONNX file from outside the model's folder. A thread opens it again once it has changed. */
export interface GraphFile {
  path: string;
  modified: number;
}

export class Engine {
  private readonly others = new Map<string, Promise<Networks>>();
  private readonly sessions = new Map<string, { modified: number; session: Promise<Session> }>();

  private constructor(private readonly networks: Networks) {}

  static async open(...given: Parameters<typeof Networks.open>): Promise<Engine> {
    return new Engine(await Networks.open(...given));
  }

  async score(excerpt: Excerpt, steering: Steering, withTrees: boolean): Promise<Scored> {
    const { text, from, to, opens, closes } = excerpt;
    const { adapter, careful } = this.networks.parts;
    const { tokens, spelled, encoded, odds } = await (steering.full
      ? fullArcs(this.networks, excerpt, steering)
      : flatArcs(this.networks, excerpt, steering, adapter !== undefined || (withTrees && !careful)));
    const { starts, ends } = tokens;
    for (let t = 0; t < to; t++) {
      if (adapter) odds[t] = regress(adapter, evidenceAt(encoded, t, odds[t]));
      if (ends[t] - starts[t] >= LONGEST_RUN && ends[t] === starts[t + 1]) odds[t] = -50;
      if (splitsGrapheme(text, ends[t], starts[t + 1] ?? ends[t])) odds[t] = NEVER;
    }
    if (closes) odds[to - 1] = ALWAYS;

    // Boundaries are decoded later, over the whole paragraph. These are only guesses at them, and a wrong one is unused.
    const cuts = opens ? [0] : [];
    for (let t = 0; withTrees && t < to; t++) if (odds[t] > steering.bar) cuts.push(t + 1);
    const guesses = cuts.slice(Math.max(cuts.findIndex((cut) => cut > from) - 1, 0));
    const scored = { odds: odds.slice(from, to), trees: [] };
    if (guesses.length < 2 || guesses[guesses.length - 1] <= from) return scored;
    const network = await this.networks.best();
    const trees = await treesBetween(
      network,
      careful && !steering.full ? await network.encode(spelled) : encoded,
      tokens,
      guesses,
    );
    return {
      ...scored,
      trees: trees.map((tree, s) => ({ start: starts[guesses[s]], end: ends[guesses[s + 1] - 1], tree })),
    };
  }

  /** What an adapter would see of the gap after each of an excerpt's own tokens. */
  async evidence(excerpt: Excerpt): Promise<Evidence[]> {
    const { from, to } = excerpt;
    const steering = { bar: 0, full: false, commas: false, ignoresNewlines: false };
    const { encoded, odds } = await flatArcs(this.networks, excerpt, steering);
    return Array.from({ length: to - from }, (_, t) => evidenceAt(encoded, from + t, odds[from + t]));
  }

  /** Finds the words of one sentence, and parses them. */
  async parseText(text: string): Promise<Tree> {
    const { tokens, spelled } = this.networks.read(text);
    const network = await this.networks.best();
    return (await treesBetween(network, await network.encode(spelled), tokens, [0, tokens.starts.length]))[0];
  }

  /** Parses the given words of one sentence. */
  async parseWords(text: string, words: WordSpan[]): Promise<Analysis> {
    const { tokens, spelled } = this.networks.read(text.trim() === "" ? "_" : text);
    const network = await this.networks.best();
    return (
      await parseSentences(network, await network.encode(spelled), placeWords(text, tokens, words), [words.length])
    )[0];
  }

  private async networksOf(parts?: Parts): Promise<Networks> {
    if (parts === undefined || parts.folder === this.networks.parts.folder) return this.networks;
    if (!this.others.has(parts.folder)) this.others.set(parts.folder, this.networks.beside(parts));
    return this.others.get(parts.folder) as Promise<Networks>;
  }

  private session({ path, modified }: GraphFile): Promise<Session> {
    const opened = this.sessions.get(path);
    if (opened?.modified === modified) return opened.session;
    const session = openSession(path);
    this.sessions.set(path, { modified, session });
    session.catch(() => this.sessions.delete(path));
    return session;
  }

  async describeGraph(file: GraphFile): Promise<Omit<Session, "run">> {
    const { inputNames, outputNames } = await this.session(file);
    return { inputNames, outputNames };
  }

  async runGraph(file: GraphFile, output: string, inputs: Record<string, Tensor>): Promise<Tensor> {
    return (await (await this.session(file)).run(inputs, [output]))[output];
  }

  runtimeNotice(): Promise<string | undefined> {
    return runtimeNotice();
  }

  /** The mean of each text's piece embeddings, in this model or in another. */
  async vectors(texts: string[], other?: Parts): Promise<Float32Array[]> {
    const networks = await this.networksOf(other);
    const { embeddings } = networks.quick;
    return texts.map((text) => {
      const { pieces } = networks.read(text, true, false).spelled;
      const rows = embeddings.lookUp(pieces);
      const mean = new Float32Array(embeddings.size);
      for (let at = 0; at < rows.length; at += mean.length)
        for (let i = 0; i < mean.length; i++) mean[i] += rows[at + i] / pieces.length;
      return mean;
    });
  }
}
