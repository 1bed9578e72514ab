import * as z from "zod";
import { InputError } from "../../errors.ts";
import { VARIANTS } from "../../tree/variants.ts";
import { ENCODER_WEIGHTS, type Folder, isTransformer, LEXICON, parseJson } from "./folder.ts";

export const MODEL_FORMAT = 1;
export const GRAPHS = ["encoder", "splitter", "parser", "labeler"] as const;
/** The maps from a model's vectors to those of its `earlier` weights. */
export const ADAPTER_MAPS = "adapter-maps.bin";

const size = z.int().positive();

/** The file model.json: all that a model folder says about itself. */
export const manifestSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  name: z.string(),
  /** A hash of the weights, by which an adapter knows its model. */
  weights: z.string(),
  /**
   * The released weights that these replace, oldest first, whose adapters still open. One with a `width` had other
   * vectors than the next, of that width, and has a map in ADAPTER_MAPS.
   */
  earlier: z.array(z.object({ weights: z.string(), width: size.optional() })).optional(),
  /** The SHA-256 of each of its other files. */
  checksums: z.record(z.string(), z.string()).optional(),
  variant: z.enum(VARIANTS),
  /** Whether it has learnt from any trees. */
  parses: z.boolean(),
  /** Whether it can restore marks and capitals. */
  punctuates: z.boolean().optional(),
  /** With `from`, the file is in the neighbouring model folder of that name. */
  embeddings: z.object({ rows: size, bits: z.literal([4, 8]), from: z.string().regex(/^\w+$/).optional() }),
  /** The pieces that open and close a window. */
  edges: z.tuple([z.int(), z.int()]),
  /** The most pieces in a window, and how many at each end are only context. A recurrent encoder has no limit. */
  window: z.object({ pieces: size, margin: size }).optional(),
  /** Whether its encoder's graph has an input `depths`: how many of the top four layers each piece goes through. */
  skims: z.boolean().optional(),
  /** The encoder's logits are divided by this, which calibrates them. */
  temperature: z.number().positive(),
  threshold: z.number().gt(0).lt(1),
  commaThreshold: z.number().gt(0).lt(1),
  network: z.looseObject({ embedding: size, width: size, label: size }),
  tags: z.array(z.string()).min(1),
  relations: z.array(z.string()).min(1),
  /** The labels of the tagger, if the model has one. It then has a lexicon too. */
  xpos: z.array(z.string()).min(1).optional(),
  feats: z.array(z.string()).min(1).optional(),
  /** Tokens, in lower case, that may stand for words which they do not spell: `du` for `de le`. */
  contractions: z.record(z.string(), z.string().min(1)).optional(),
});

export type Manifest = z.output<typeof manifestSchema>;

export function weightFiles(manifest: Manifest): string[] {
  const graphs = [...(manifest.parses ? GRAPHS : ["encoder"]), ...(manifest.punctuates ? ["punctuator"] : [])];
  const matrices = isTransformer(manifest) ? [ENCODER_WEIGHTS] : [];
  const embeddings = manifest.embeddings.from ? [] : ["embeddings.bin"];
  return [
    ...embeddings,
    ...graphs.map((graph) => `${graph}.onnx`),
    ...matrices,
    ...(manifest.xpos ? ["tagger.onnx", LEXICON] : []),
  ];
}

/** Every file of a model's folder but model.json. */
export function folderFiles(manifest: Manifest): string[] {
  const maps = manifest.earlier?.some(({ width }) => width) ? [ADAPTER_MAPS] : [];
  return ["tokenizer.json", ...weightFiles(manifest), ...maps];
}

/** Reads a JSON file that we wrote, whose `format` is its version. */
export function parseStored<Schema extends z.ZodType>(
  schema: Schema,
  bytes: Uint8Array,
  file: string,
): z.output<Schema> {
  const result = schema.safeParse(parseJson(bytes, file));
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  if (path[0] === "format") throw new InputError("its format is not one that this version of fasila reads", { file });
  throw new InputError(`damaged: ${path.length > 0 ? `${path.join(".")}: ` : ""}${message}`, { file });
}

export async function readManifest(folder: Folder): Promise<Manifest> {
  return parseStored(manifestSchema, await folder.read("model.json"), folder.locate("model.json"));
}
