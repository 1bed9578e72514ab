/** The work that one thread does with the networks: tokenise an excerpt, score its arcs, and parse its sentences. */
import { type Adapter, evidenceAt } from "../model/adapter.ts";
import { Alphabet } from "../model/alphabet.ts";
import { type Cascade, rescore } from "../model/cascade.ts";
import { oddsFromFullTree } from "../model/document-tree.ts";
import { type Spelled, spell } from "../model/features.ts";
import { regress } from "../model/logistic.ts";
import { type Encoded, type Folder, Network } from "../model/network.ts";
import { type Analysis, parseSentences } from "../model/parser.ts";
import { type FoundWord, findWords } from "../model/splitter.ts";
import { placeWords } from "../model/words.ts";
import { UNSPACED_SHAPE } from "../text/forms.ts";
import { Gap, LONGEST_RUN, splitsGrapheme, type Tokens, tokenize } from "../text/tokens.ts";
import { isChineseComma } from "../tree/commas.ts";
import { ALWAYS, NEVER } from "../tree/flat.ts";
import type { Excerpt } from "./blocks.ts";

/** What makes up a model. Folders are paths or URLs, so that it can be sent to a worker. */
export interface Parts {
  folder: string;
  /** The model that scores again where the first is unsure, and that parses. */
  careful?: { folder: string; cascade: Cascade };
  adapter?: Adapter;
}

/** The options that act on arc scores. `bar` is the threshold as log odds. */
export interface Steering {
  bar: number;
  full: boolean;
  commas: boolean;
  ignoresNewlines: boolean;
}

/** A sentence's words, as offsets into it, with their analysis. `bound` lists those that a multiword token goes on after. */
export interface Tree extends Analysis {
  starts: number[];
  ends: number[];
  bound: number[];
}

export interface Scored {
  odds: Float32Array;
  /** The trees of the sentences that seem to lie within the excerpt, which spares them a second encoder pass. */
  trees: { start: number; end: number; tree: Tree }[];
}

interface Reading {
  tokens: Tokens;
  spelled: Spelled;
}

/** What a boundary loses, in log odds, between words that the model cannot read. */
const UNREADABLE_COST = 6;

export const logOdds = (probability: number): number => Math.log(probability / (1 - probability));

export class Engine {
  private careful?: Promise<Network>;
  private readonly alphabet?: Alphabet;

  private constructor(
    private readonly parts: Parts,
    private readonly folderAt: (location: string) => Folder,
    private readonly quick: Network,
  ) {
    if (quick.manifest.alphabet !== "") this.alphabet = new Alphabet(quick.manifest.alphabet);
  }

  static async open(parts: Parts, folderAt: (location: string) => Folder): Promise<Engine> {
    return new Engine(parts, folderAt, await Network.open(folderAt(parts.folder)));
  }

  private async best(): Promise<Network> {
    if (this.parts.careful === undefined) return this.quick;
    this.careful ??= Network.open(this.folderAt(this.parts.careful.folder), this.quick);
    return this.careful;
  }

  private read(text: string, opens = true, closes = true, ignoresNewlines = false): Reading {
    const tokens = tokenize(text);
    const forms = tokens.starts.map((start, t) => text.slice(start, tokens.ends[t]));
    const gaps = tokens.gaps.map((gap) => Math.min(gap, ignoresNewlines ? Gap.space : Gap.newline));
    if (closes) gaps[gaps.length - 1] = Gap.paragraph;
    return { tokens, spelled: spell(this.quick.speller, { forms, gaps, opens }) };
  }

  /** The flat arcs' log odds as the networks give them, before any adapter. */
  async flatArcs(
    excerpt: Excerpt,
    steering: Steering,
    withVectors = true,
  ): Promise<Reading & { encoded: Encoded; odds: Float32Array }> {
    const reading = this.read(excerpt.text, excerpt.opens, excerpt.closes, steering.ignoresNewlines);
    const { forms, spellings } = reading.spelled;
    const encoded = await this.quick.encode(reading.spelled, withVectors);
    const { scores } = encoded;
    const nearChinese = (t: number): boolean =>
      spellings.slice(Math.max(t - 4, 0), t + 5).some(({ shape }) => shape === UNSPACED_SHAPE);
    const endsClause = (t: number): boolean => steering.commas && isChineseComma(forms[t]) && nearChinese(t);
    const commaShift = -logOdds(this.quick.manifest.commaThreshold);

    const unreadable = this.alphabet?.unreadableGaps(reading.spelled) ?? [];
    const ruleOut = (): void => {
      for (const t of unreadable) scores[2 * t] = Math.min(scores[2 * t] - UNREADABLE_COST, -UNREADABLE_COST);
    };
    ruleOut();

    const cascade = this.parts.careful?.cascade;
    if (cascade) {
      const unsure: number[] = [];
      for (let t = excerpt.from; t < excerpt.to - Number(excerpt.closes); t++) {
        if (Math.abs(scores[2 * t] - steering.bar) < cascade.doubt) unsure.push(2 * t);
        if (endsClause(t) && Math.abs(scores[2 * t + 1] + commaShift - steering.bar) < 2 * cascade.doubt)
          unsure.push(2 * t + 1);
      }
      if (unsure.length > 0) {
        await rescore(encoded, unsure, await this.best(), cascade);
        ruleOut();
      }
    }
    const odds = new Float32Array(forms.length);
    for (let t = 0; t < odds.length; t++)
      odds[t] = endsClause(t) ? Math.max(scores[2 * t], scores[2 * t + 1] + commaShift) : scores[2 * t];
    return { ...reading, encoded, odds };
  }

  private async fullArcs(excerpt: Excerpt, steering: Steering): ReturnType<Engine["flatArcs"]> {
    const reading = this.read(excerpt.text, excerpt.opens, excerpt.closes, steering.ignoresNewlines);
    const network = await this.best();
    const encoded = await network.encode(reading.spelled);
    return { ...reading, encoded, odds: await oddsFromFullTree(network, encoded, reading.tokens, steering.bar) };
  }

  async score(excerpt: Excerpt, steering: Steering, withTrees: boolean): Promise<Scored> {
    const { text, from, to, opens, closes } = excerpt;
    const { adapter, careful } = this.parts;
    const { tokens, spelled, encoded, odds } = await (steering.full
      ? this.fullArcs(excerpt, steering)
      : this.flatArcs(excerpt, steering, adapter !== undefined || (withTrees && !careful)));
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
    const network = await this.best();
    const trees = await this.trees(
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

  /** The trees of the sentences that lie between `cuts`, which count tokens. */
  private async trees(network: Network, encoded: Encoded, tokens: Tokens, cuts: number[]): Promise<Tree[]> {
    const stops = new Set(cuts.map((cut) => cut - 1));
    const words = await findWords(network, encoded, tokens, cuts[0], cuts[cuts.length - 1], stops);
    const sentences: FoundWord[][] = cuts.slice(1).map(() => []);
    for (let w = 0, s = 0; w < words.length; w++) {
      if (words[w].first >= cuts[s + 1]) s++;
      sentences[s].push(words[w]);
    }
    const analyses = await parseSentences(
      network,
      encoded,
      words,
      sentences.map(({ length }) => length),
    );
    return sentences.map((own, s) => ({
      ...analyses[s],
      starts: own.map(({ start }) => start - own[0].start),
      ends: own.map(({ end }) => end - own[0].start),
      bound: own.flatMap(({ bound }, w) => (bound ? w : [])),
    }));
  }

  /** Finds the words of one sentence, and parses them. */
  async parseText(text: string): Promise<Tree> {
    const { tokens, spelled } = this.read(text);
    const network = await this.best();
    return (await this.trees(network, await network.encode(spelled), tokens, [0, tokens.starts.length]))[0];
  }

  /** Parses the given words of one sentence. */
  async parseWords(text: string, words: Parameters<typeof placeWords>[2]): Promise<Analysis> {
    const { tokens, spelled } = this.read(text.trim() === "" ? "_" : text);
    const network = await this.best();
    return (
      await parseSentences(network, await network.encode(spelled), placeWords(text, tokens, words), [words.length])
    )[0];
  }

  /** The mean of each text's piece embeddings. */
  async vectors(texts: string[]): Promise<Float32Array[]> {
    const { embeddings } = this.quick;
    return texts.map((text) => {
      const { pieces } = this.read(text, true, false).spelled;
      const rows = embeddings.lookUp(pieces);
      const mean = new Float32Array(embeddings.size);
      for (let at = 0; at < rows.length; at += mean.length)
        for (let i = 0; i < mean.length; i++) mean[i] += rows[at + i] / pieces.length;
      return mean;
    });
  }
}
