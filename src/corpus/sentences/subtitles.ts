/** `segment` with subtitles as its output. */
import { InputError, withPlace } from "../../errors.ts";
import { isTranscript } from "../../options.ts";
import { subtitleOptions } from "../../subtitles/options.ts";
import { subtitles } from "../../subtitles/subtitles.ts";
import type { Input } from "../input.ts";
import type { SentenceSettings } from "./settings.ts";

export async function* formatSubtitles(
  inputs: Input[],
  { model, options }: Pick<SentenceSettings, "model" | "options">,
  layout: { to: "srt" | "vtt"; lineLength?: number },
): AsyncGenerator<string> {
  const [input] = inputs;
  const { file, format: from } = input;
  if (inputs.length > 1) throw new InputError("each transcript needs subtitles of its own: name a folder with -o");
  if (!isTranscript(from))
    throw new InputError("subtitles need times: give SRT, WebVTT or a recogniser's JSON, or name it with --from", {
      file,
    });
  const segmenting = Object.fromEntries(Object.entries(options).filter(([name]) => name in subtitleOptions.shape));
  const source = await input.text();
  yield await withPlace({ file }, () => subtitles(source, { ...segmenting, ...layout, from, model }));
}
