import type { Sentence } from "../../document/document.ts";
import { surfaceTokens } from "../../document/spacing.ts";
import { textsDiffer } from "../system-text.ts";
import { alignWords, type Placed } from "./alignment.ts";
import { type Counts, percent, type Scores, scoresOf } from "./counts.ts";

export const TREE_METRICS = [
  "tokens",
  "sentences",
  "words",
  "upos",
  "xpos",
  "ufeats",
  "alltags",
  "lemmas",
  "uas",
  "las",
  "clas",
  "mlas",
  "blex",
  "ls",
] as const;
export type TreeMetric = (typeof TREE_METRICS)[number];

export interface TreeScore extends Scores, Counts {
  /** The share of the aligned words that are right. */
  alignedAccuracy?: number;
}
export type TreeScores = Record<TreeMetric, TreeScore>;

/** The relations that CLAS counts: UD's, without those of function words and punctuation. */
const CONTENT = new Set(
  `acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed flat goeswith iobj list
  nmod nsubj nummod obj obl orphan parataxis reparandum root vocative xcomp`.split(/\s+/),
);

const FUNCTIONAL = new Set(["aux", "case", "cc", "clf", "cop", "det", "mark"]);
/** The metrics that count content words alone. */
const OF_CONTENT: TreeMetric[] = ["clas", "mlas", "blex"];
const UNIVERSAL_FEATURES = new Set(
  `Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person Polarity Polite Poss
  PronType Reflex Tense VerbForm Voice`.split(/\s+/),
);

const universalFeatures = (feats: string): string =>
  feats
    .split("|")
    .filter((feature) => UNIVERSAL_FEATURES.has(feature.split("=", 1)[0]))
    .sort()
    .join("|");

interface Node extends Placed {
  lemma: string;
  upos: string;
  xpos: string;
  feats: string;
  /** Its dependents that are function words. */
  functional: Node[];
  label: string;
  /** null for the root, and undefined where the head is unknown. */
  head: Node | null | undefined;
  partner: Node | undefined;
}

/** A form that is nothing but white space keeps it, so that no token is empty. */
const squeeze = (form: string): string => (/\s/.test(form) ? form.replace(/\s/g, "") || " " : form);

const sameMorphology = (gold: Node, system: Node): boolean =>
  gold.label === system.label && gold.upos === system.upos && gold.feats === system.feats;

/** The metrics by which a gold word's partner is right or wrong. */
function verdicts(gold: Node, system: Node): Partial<Record<TreeMetric, boolean>> {
  const [upos, xpos, ufeats] = [gold.upos === system.upos, gold.xpos === system.xpos, gold.feats === system.feats];
  const lemmas = gold.lemma === "_" || gold.lemma === system.lemma;
  const uas = system.head !== undefined && system.head === (gold.head === null ? null : gold.head?.partner);
  const ls = gold.label === system.label;
  const clas = uas && ls && CONTENT.has(gold.label);
  const sameFunctionWords =
    gold.functional.length === system.functional.length &&
    gold.functional.every((word, i) => word.partner === system.functional[i] && sameMorphology(word, word.partner));
  const [alltags, mlas] = [upos && xpos && ufeats, clas && upos && ufeats && sameFunctionWords];
  return {
    words: true,
    upos,
    xpos,
    ufeats,
    alltags,
    lemmas,
    uas,
    las: uas && ls,
    clas,
    mlas,
    blex: clas && lemmas,
    ls,
  };
}

/** One side's words since the last point where both sides ended a sentence. */
class Side {
  length = 0;
  text = "";
  nodes: Node[] = [];
  tokenEnds: number[] = [];
  sentenceEnds: number[] = [];
  readonly totals = { tokens: 0, sentences: 0, words: 0, content: 0 };

  add(sentence: Sentence): void {
    const { words } = sentence;
    const base = this.nodes.length;
    for (const token of surfaceTokens(sentence)) {
      const written = squeeze(token.form).normalize();
      const multiword = !("id" in token);
      const [start, end] = [this.length, this.length + written.length];
      for (let id = multiword ? token.first : token.id; id <= (multiword ? token.last : token.id); id++) {
        const { form, lemma, upos, xpos, feats, deprel } = words[id - 1];
        const colon = deprel.indexOf(":");
        const label = colon < 0 ? deprel : deprel.slice(0, colon);
        this.nodes.push({
          start,
          end,
          multiword,
          form: multiword ? form.normalize() : written,
          lemma: lemma.normalize(),
          upos,
          xpos,
          feats: universalFeatures(feats),
          functional: [],
          label,
          head: undefined,
          partner: undefined,
        });
        if (CONTENT.has(label)) this.totals.content++;
      }
      this.text += written;
      this.length = end;
      this.tokenEnds.push(end);
      this.totals.tokens++;
    }
    for (const { id, head } of words) {
      if (head === null) continue;
      const node = this.nodes[base + id - 1];
      node.head = head === 0 ? null : this.nodes[base + head - 1];
      if (FUNCTIONAL.has(node.label)) node.head?.functional.push(node);
    }
    this.sentenceEnds.push(this.length);
    this.totals.sentences++;
    this.totals.words += words.length;
  }

  clear(rest: Node[]): void {
    [this.text, this.nodes, this.tokenEnds, this.sentenceEnds] = ["", rest, [], []];
  }
}

/** How many spans two ways of cutting the same stretch share, given where the spans end. */
function sharedSpans(gold: number[], system: number[]): number {
  let shared = 0;
  let together = true;
  for (let g = 0, s = 0; g < gold.length && s < system.length; ) {
    const order = gold[g] - system[s];
    if (order === 0 && together) shared++;
    together = order === 0;
    if (order <= 0) g++;
    if (order >= 0) s++;
  }
  return shared;
}

/** Scores trees as the official UD scorer does, in memory that does not grow with the files. */
export class TreeScorer {
  private readonly gold = new Side();
  private readonly system = new Side();
  private readonly correct = Object.fromEntries(TREE_METRICS.map((metric) => [metric, 0])) as Record<
    TreeMetric,
    number
  >;
  private alignedContent = 0;
  private readonly file?: string;

  /** `file` is how messages name the system. */
  constructor(file?: string) {
    this.file = file;
  }

  /** Takes the next sentences of each side. They need not cover the same text until the last call. */
  add(gold: Sentence[], system: Sentence[]): this {
    for (let g = 0, s = 0; g < gold.length || s < system.length; ) {
      if (s === system.length || (g < gold.length && this.gold.length <= this.system.length)) this.gold.add(gold[g++]);
      else this.system.add(system[s++]);
      if (this.gold.length === this.system.length) this.settle();
    }
    return this;
  }

  private settle(): void {
    const { gold, system, correct } = this;
    if (gold.text !== system.text) {
      let at = 0;
      while (gold.text[at] === system.text[at]) at++;
      throw textsDiffer(gold.text.slice(0, at), gold.text.slice(at), system.text.slice(at), { file: this.file });
    }
    correct.tokens += sharedSpans(gold.tokenEnds, system.tokenEnds);
    correct.sentences += sharedSpans(gold.sentenceEnds, system.sentenceEnds);
    const aligned: Node[] = [];
    const [goldRest, systemRest] = alignWords(gold.nodes, system.nodes, (ours, theirs) => {
      ours.partner = theirs;
      aligned.push(ours);
    });
    for (const word of aligned) {
      const right = verdicts(word, word.partner as Node);
      for (const metric of TREE_METRICS) if (right[metric]) correct[metric]++;
      if (CONTENT.has(word.label)) this.alignedContent++;
    }
    gold.clear(goldRest);
    system.clear(systemRest);
  }

  scores(): TreeScores {
    this.settle();
    const entries = TREE_METRICS.map((metric) => {
      const ofContent = OF_CONTENT.includes(metric);
      const total = metric === "tokens" || metric === "sentences" ? metric : ofContent ? "content" : "words";
      const counts = {
        correct: this.correct[metric],
        gold: this.gold.totals[total],
        system: this.system.totals[total],
      };
      const aligned = ofContent ? this.alignedContent : this.correct.words;
      return [
        metric,
        {
          ...scoresOf(counts),
          ...(metric !== total && { alignedAccuracy: percent(counts.correct, aligned) }),
          ...counts,
        },
      ];
    });
    return Object.fromEntries(entries);
  }
}

/** The official scores of a system's sentences against gold ones with the same text. */
export const scoreTrees = (gold: Sentence[], system: Sentence[]): TreeScores =>
  new TreeScorer().add(gold, system).scores();

export const hasWords = (sentences: Sentence[]): boolean => sentences.every(({ words }) => words.length > 0);
export const hasHeads = (sentences: Sentence[]): boolean =>
  sentences.some(({ words }) => words.some(({ head }) => head !== null));
