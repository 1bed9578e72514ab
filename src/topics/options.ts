import * as z from "zod";
import { endpointOptions } from "../endpoint/options.ts";
import { segmentOptions, TRANSCRIPTS } from "../options.ts";

const OFFLINE = ["model", "texttiling", "c99", "texttiling-ar", "c99-ar", "embeddings"] as const;

/** The options that name no file and no address, and so are safe for a server to take from its clients. */
export const topicOptions = segmentOptions.pick({ markup: true, newlines: true, offsets: true }).extend({
  from: z
    .enum(["text", "lines", ...TRANSCRIPTS])
    .default("text")
    .describe("what a string holds"),
  method: z.enum(OFFLINE).default("model").describe("how topics are found"),
  count: z.int().positive().optional().describe("the number of topics (default: found)"),
  granularity: z.enum(["finer", "coarser"]).optional().describe("twice or half as many topics as would be found"),
  refine: z
    .union([z.boolean(), z.array(z.number())])
    .default(false)
    .describe("draft segments to split further: their lengths in utterances, or true for the paragraphs"),
});

const variety = z.string().trim().min(1).optional();

/** Those, and the options that name a model or an endpoint. */
export const localTopicOptions = topicOptions.extend({
  method: z
    .enum([...OFFLINE, "llm", "sat"])
    .default("model")
    .describe("how topics are found"),
  topicModel: z.string().min(1).optional().describe("for the model method: a folder that fasila train wrote"),
  encoder: z
    .string()
    .min(1)
    .optional()
    .describe("for the embeddings method: an ONNX sentence encoder, in a folder or on Hugging Face (default: ours)"),
  sat: z
    .string()
    .min(1)
    .optional()
    .describe("for the sat method: a model's name, Hugging Face repository or folder (default: sat-12l)"),
  genre: variety.describe("for the llm method and chat examples: the kind of text, such as podcast"),
  dialect: variety.describe("for the llm method and chat examples: its language or dialect, such as Gulf Arabic"),
  ...endpointOptions.shape,
});

/** The options that choose and steer a method, whatever the input. */
export const methodOptions = localTopicOptions.omit({
  from: true,
  refine: true,
  markup: true,
  newlines: true,
  offsets: true,
});

export type TopicSettings = z.output<typeof localTopicOptions>;

export interface Hooks {
  signal?: AbortSignal;
  /** Told of what went wrong without stopping the work. The default is `console.warn`. */
  warn?: (message: string) => void;
}

export type TopicOptions = z.input<typeof localTopicOptions> & Hooks;
