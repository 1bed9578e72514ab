/** What a model will be before it has learnt anything: its model.json and its tokenizer. */
import { readFile, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "../../errors.ts";
import { diskFolder } from "../../model/folder/disk.ts";
import { parseJson, readTokenizer } from "../../model/folder/folder.ts";
import { type Manifest, MODEL_FORMAT, readManifest } from "../../model/folder/manifest.ts";
import { Lexicon, type StoredLexicon } from "../../model/lexicon/lexicon.ts";
import { variantOf } from "../../tree/variants.ts";
import { type Corpus, labelsOf } from "../data/corpus.ts";
import { contractionsOf, learnLexicon } from "../lexicon/lexicon.ts";
import type { Plan } from "../options.ts";
import { prune, type TokenizerDefinition } from "./vocabulary.ts";

export interface Blueprint {
  manifest: Manifest;
  tokenizer: object;
  /** The rows of a pretrained encoder's embeddings that the tokenizer keeps. */
  rows?: number[];
  lexicon?: StoredLexicon;
}

const RECURRENT = {
  embedding: 128,
  width: 320,
  layers: 2,
  flatArc: 64,
  splitter: 128,
  word: 192,
  wordHidden: 160,
  wordLayers: 2,
  arc: 128,
  label: 64,
};
const OVER_TRANSFORMER = {
  flatArc: 128,
  splitter: 256,
  word: 256,
  wordHidden: 192,
  wordLayers: 2,
  arc: 256,
  label: 128,
};

interface EncoderDescription {
  tokenizer: TokenizerDefinition;
  edges: [number | null, number | null];
  config: { hidden_size: number; embedding_size?: number; vocab_size: number };
}

/** `describe` asks Python to write the encoder's description into the output folder. */
export async function fromEncoder(plan: Plan, corpora: Corpus[], describe: () => Promise<void>): Promise<Blueprint> {
  await describe();
  const file = join(plan.out, "encoder.json");
  const { config, edges, tokenizer: whole } = parseJson(await readFile(file), file) as EncoderDescription;
  await rm(file);
  if (edges[0] === null || edges[1] === null)
    throw new InputError(`${plan.encoder} is not an encoder: it has no start and end token`);
  const { tokenizer, rows } = plan.vocabulary
    ? prune(whole, plan.vocabulary, corpora)
    : { tokenizer: whole, rows: Array.from({ length: config.vocab_size }, (_, row) => row) };
  const transformer = {
    ...config,
    vocab_size: 8,
    pad_token_id: Math.min((config as { pad_token_id?: number }).pad_token_id ?? 0, 7),
  };
  const network = plan.recurrent
    ? RECURRENT
    : {
        ...OVER_TRANSFORMER,
        embedding: config.embedding_size ?? config.hidden_size,
        width: config.hidden_size,
        transformer,
      };
  const manifest: Manifest = {
    format: MODEL_FORMAT,
    name: "",
    weights: "",
    variant: "flat-orig",
    parses: false,
    embeddings: { rows: rows.length, bits: plan.recurrent ? 8 : 4 },
    edges: [rows.indexOf(edges[0]), rows.indexOf(edges[1])],
    window: plan.recurrent ? undefined : { pieces: 224, margin: 24 },
    temperature: 1,
    threshold: 0.5,
    commaThreshold: 0.5,
    network,
    tags: ["X"],
    relations: ["dep"],
  };
  return { ...withWords(fitted(manifest, plan, corpora), plan, corpora), tokenizer, rows };
}

export async function fromModel(folder: string, plan: Plan, corpora: Corpus[]): Promise<Blueprint> {
  const manifest = await readManifest(diskFolder(folder));
  const tokenizer = await readTokenizer(diskFolder(folder), (definition) => definition);
  const parses = manifest.parses && !plan.fresh && !plan.pruning;
  const keepsWords = parses && (plan.morphology !== false || plan.heads !== undefined);
  const lexicon = keepsWords && manifest.xpos ? (await Lexicon.read(diskFolder(folder))).stored : undefined;
  const start = {
    ...manifest,
    parses,
    ...(!keepsWords && { xpos: undefined, feats: undefined, contractions: undefined }),
  };
  return { ...withWords((plan.heads ? withHeads : fitted)(start, plan, corpora), plan, corpora, lexicon), tokenizer };
}

/** Adds what the corpora's words teach to the tables of the graphs that are trained. */
function withWords(
  given: Manifest,
  { heads, morphology }: Plan,
  corpora: Corpus[],
  lexicon?: StoredLexicon,
): Pick<Blueprint, "manifest" | "lexicon"> {
  const learns = (head: "splitter" | "tagger"): boolean =>
    morphology !== false && (heads?.includes(head) ?? true) && labelsOf(corpora).relations.length > 0;
  const manifest = learns("splitter")
    ? { ...given, contractions: { ...given.contractions, ...contractionsOf(corpora) } }
    : given;
  if (!learns("tagger")) return { manifest, lexicon };
  const { lexicon: learnt, ...labels } = learnLexicon(corpora, manifest.tags, lexicon);
  return { manifest: { ...manifest, ...labels }, lexicon: learnt };
}

/** A model of which only some heads change. It finds the same sentences, so it keeps its settings and its adapters. */
function withHeads(manifest: Manifest, { heads = [], keepsLabels, out }: Plan, corpora: Corpus[]): Manifest {
  const labels = labelsOf(corpora);
  const relabels = heads.includes("parser") && heads.includes("labeler") && !keepsLabels && labels.relations.length > 0;
  if (!manifest.parses && heads.some((head) => head !== "punctuator"))
    throw new InputError(`${manifest.name} has no word stage to train on; leave out --heads`);
  if (labels.relations.length === 0 && heads.includes("tagger"))
    throw new InputError("the tagger learns from trees, and these files have none");
  if (heads.includes("parser") && !(heads.includes("labeler") && (heads.includes("tagger") || !manifest.xpos)))
    throw new InputError("the labeler and the tagger read the parser's vectors, so name them in --heads too");
  return {
    ...manifest,
    ...(relabels && labels),
    ...(heads.includes("punctuator") && { punctuates: true }),
    name: basename(out),
  };
}

/** Gives a model the plan's name and variant, and the corpora's labels if they have trees. */
function fitted(manifest: Manifest, plan: Plan, corpora: Corpus[]): Manifest {
  const labels = labelsOf(corpora);
  return {
    ...manifest,
    ...(labels.relations.length > 0 && !plan.keepsLabels && { ...labels, parses: true }),
    name: basename(plan.out),
    weights: "",
    earlier: undefined,
    variant: variantOf(plan.variant),
    threshold: 0.5,
    embeddings: { ...manifest.embeddings, from: undefined },
    skims: undefined,
    punctuates: plan.punctuates ?? (manifest.punctuates && !plan.fresh),
    network: { ...manifest.network, ...plan.network },
  };
}
