import * as z from "zod";
import { InputError } from "./errors.ts";
import { VARIANT_NAMES } from "./tree/variants.ts";
import { validate } from "./validation.ts";

const count = z.int().positive();

export const MARKUPS = ["auto", "none", "markdown", "html", "pdf"] as const;
export type Markup = (typeof MARKUPS)[number];

export const TRANSCRIPTS = ["srt", "vtt", "whisper"] as const;
export type TranscriptFormat = (typeof TRANSCRIPTS)[number];
export const isTranscript = (format?: string): format is TranscriptFormat =>
  TRANSCRIPTS.includes(format as TranscriptFormat);

/** What steers boundaries. The library, the command line and the server all take their options from these schemas. */
export const segmentOptions = z.strictObject({
  from: z
    .enum(["text", ...TRANSCRIPTS])
    .optional()
    .describe("what the string holds; whisper is a recogniser's JSON. A transcript's offsets count in what was said"),
  markup: z
    .enum(MARKUPS)
    .default("auto")
    .describe(
      "how the text is marked up, where pdf is text from a PDF; auto goes by the extension, and else by the text",
    ),
  newlines: z
    .enum(["auto", "split", "ignore"])
    .default("auto")
    .describe("auto: a blank line ends a sentence and the model weighs single newlines; split: each ends one"),
  variant: z
    .enum(VARIANT_NAMES)
    .optional()
    .describe("the document tree that sentences are read from (default: the model's own, flat-orig as shipped)"),
  threshold: z.number().gt(0).lt(1).optional().describe("the probability above which a sentence ends"),
  minLength: count.optional().describe("the fewest characters in a sentence, where its paragraph allows"),
  maxLength: count.optional().describe("the most characters in a sentence"),
  commas: z.boolean().default(false).describe("also end Chinese sentences at commas between complete clauses"),
  punctuate: z.boolean().optional().describe("restore commas, stops, question marks and capitals"),
  stopsOnly: z
    .boolean()
    .default(false)
    .describe(
      "keep sentences as the writer punctuated them: none ends at a comma, a colon or a plain word inside a line",
    ),
  offsets: z.enum(["utf16", "codepoints"]).default("utf16").describe("what start and end count"),
});

export const parseOptions = segmentOptions.extend({
  presegmented: z.boolean().default(false).describe("take each line as one sentence"),
  ranges: z.boolean().default(false).describe("put each token's offsets in MISC as TokenRange"),
});

export const streamOptions = segmentOptions.extend({
  lookahead: count
    .max(256)
    .optional()
    .describe("settle a boundary after about this many more tokens, at a cost in accuracy"),
  idle: z
    .number()
    .min(0)
    .max(3_600_000)
    .optional()
    .describe("when the input has been silent for this many milliseconds, give out what is likely to be a sentence"),
});

export const loadOptions = z.strictObject({
  threads: count.max(256).optional().describe("worker threads (default: the cores that the process may use, up to 8)"),
  adapter: z.string().optional().describe("a file from `fasila adapt`"),
});

export type LoadOptions = z.input<typeof loadOptions>;

interface Abortable {
  signal?: AbortSignal;
}

export type SegmentOptions = z.input<typeof segmentOptions> & Abortable;
export type ParseOptions = z.input<typeof parseOptions> & Abortable;
export type StreamOptions = z.input<typeof streamOptions> & Abortable;

/** Checks a caller's options against a schema, and fills in the defaults. */
export function checkOptions<Schema extends z.ZodObject>(schema: Schema, options: Abortable = {}): z.output<Schema> {
  if (typeof options !== "object" || options === null) throw new InputError("options: expected an object");
  const { signal: _, ...given } = options;
  if ("model" in given && !("model" in schema.shape) && "newlines" in schema.shape)
    throw new InputError('there is no option model: use the methods of a model from load("small")');
  return validate(schema, given, (name) => `option ${name}`);
}
