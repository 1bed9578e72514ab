import { InputError } from "../errors.ts";
import { isTranscript } from "../options.ts";
import { Prose } from "../prose/prose.ts";
import { FLUSH, type LiveSource } from "../runtime/live.ts";

/** The prose of a transcript, which is read whole. Any other source comes back as it is. */
export async function unlessTranscript<Source extends LiveSource | Prose>(
  source: Source,
  from?: string,
): Promise<Source | Prose> {
  if (!isTranscript(from) || source instanceof Prose) return source;
  let text = "";
  for await (const chunk of source as LiveSource) {
    if (typeof chunk === "string") text += chunk;
    else if (chunk !== FLUSH) throw new InputError("expected the text of a transcript's file, not bytes or an object");
  }
  const { transcriptProse } = await import("../formats/transcripts/prose.ts");
  return transcriptProse(text, from);
}
