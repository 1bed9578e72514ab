/** The parameters of UDPipe's /process, from the query and from either kind of form. */
import type { Context } from "hono";
import * as z from "zod";
import { InputError } from "../../errors.ts";
import { SENTENCE_WRITERS } from "../../formats/plain/udpipe.ts";
import { validate } from "../../validation.ts";
import { utf8 } from "../api.ts";
import type { Admitted } from "../http/admission.ts";

const WRITERS = Object.keys(SENTENCE_WRITERS) as (keyof typeof SENTENCE_WRITERS)[];
const TOKENIZER = /^(?:(?:presegmented|ranges|normalized_spaces)(?:=1?)?(?:;|$)|;)*$/;
/** UDPipe runs a step that is named, unless its value is `none`. */
const step = z.enum(["", "none"], "it takes no options, only none to skip it").default("none");

export const processFields = z.strictObject({
  data: z.string("this parameter is required"),
  model: z.string().optional().describe("the served model, or a name or code of Arabic, Chinese or English"),
  tokenizer: z
    .string()
    .max(200)
    .regex(TOKENIZER, "the options are presegmented, ranges and normalized_spaces, with ; between")
    .optional()
    .describe("if present, data is raw text; options: presegmented, ranges, normalized_spaces"),
  input: z
    .enum(["conllu", "horizontal", "vertical"])
    .default("conllu")
    .describe("the format of data without tokenizer"),
  tagger: step.describe("if empty, LEMMA, UPOS, XPOS and FEATS are filled in"),
  parser: step.describe("if empty, HEAD and DEPREL are filled in"),
  output: z.enum(["conllu", "conllu=v2", ...WRITERS]).default("conllu"),
});

export type ProcessFields = z.output<typeof processFields>;

/** URLSearchParams would put U+FFFD for the escapes of another encoding. */
function urlEncoded(text: string): URLSearchParams {
  try {
    decodeURIComponent(text.replace(/%(?![0-9a-f]{2})/gi, " "));
  } catch {
    throw new InputError("the request is not valid UTF-8");
  }
  return new URLSearchParams(text);
}

async function formOf(body: Buffer, type = ""): Promise<Iterable<[string, string | Blob]>> {
  const text = utf8(body);
  if (text === "" || /^application\/x-www-form-urlencoded/i.test(type)) return urlEncoded(text);
  return new Response(body as BodyInit, { headers: { "content-type": type } }).formData().catch(() => {
    throw new InputError("the body is neither multipart/form-data nor application/x-www-form-urlencoded");
  });
}

export async function readProcessFields({ req, var: { body } }: Context<Admitted>): Promise<ProcessFields> {
  const fields = new Map<string, string>();
  for (const [name, value] of [
    ...urlEncoded(new URL(req.url).search),
    ...(await formOf(body, req.header("content-type"))),
  ]) {
    if (fields.has(name)) throw new InputError(`${name}: this parameter is given twice`);
    fields.set(name, typeof value === "string" ? value : await value.text());
  }
  return validate(processFields, Object.fromEntries(fields));
}
