/** The markup inside a subtitle: voices, word times, highlights and styles. */
import { decodeHTML, decodeHTMLStrict } from "entities";
import type { TimedRange, Times } from "../../prose/times.ts";
import { type Cue, speakingTime, type TextRange, type Turn, trimmed } from "./cues.ts";
import { parseTime, TIMESTAMP } from "./timestamps.ts";

export interface StyledCue extends Cue {
  /** Its first stretch that is underlined, bold or coloured. */
  highlight?: TextRange;
}

/**
 * WebVTT ignores a tag that it does not know. It would also take `< 2` for the start of one, but recognisers do not
 * escape that. SRT has no escapes at all, so there only the tags in use are markup. `{\an8}` places a subtitle.
 */
const VTT_TAG = /<\/?[\p{L}\d][^<>]*>|\{\\[^{}]*\}/gu;
const SRT_TAG = /<\/?(?:[biusvc]|br|font|lang|ruby|rt|span)(?:[./\s][^<>]*)?>|<[\d:]+\.\d+>|\{\\[^{}]*\}/gi;
const STAMP = new RegExp(`^<(${TIMESTAMP})>$`);
const VOICE = /^<v(?:\.\S*)?\s(.*)>$/is;

/** A word lasts until the next one's stamp, unless that leaves this many seconds more than it needs. */
const LONGEST_DRAWL = 0.5;

/** Each stamp times the text up to the next. */
function stampedWords(text: string, stamps: { at: number; time: number }[], times: Times): TimedRange[] {
  if (stamps.length === 0) return [];
  return [{ at: 0, time: times.startTime }, ...stamps].map(({ at, time }, s) => {
    const { start, end } = trimmed(text, at, stamps[s]?.at ?? text.length);
    // In rolling captions, the lines above the first stamp's were said earlier.
    const said = text.slice(start, end).split("\n").at(-1) as string;
    const due = time + speakingTime(said);
    const next = stamps[s]?.time;
    const endTime = !said.includes(" ") && next > due + LONGEST_DRAWL ? due : (next ?? times.endTime);
    return { start, end, startTime: time, endTime };
  });
}

export function readCueText(written: string, times: Times, isVtt: boolean): StyledCue {
  const decode = isVtt ? decodeHTML : decodeHTMLStrict;
  const stamps: { at: number; time: number }[] = [];
  const turns: Turn[] = [];
  let highlight: TextRange | undefined;
  let text = "";
  let read = 0;
  let inRubyText = false;
  for (const { 0: tag, index } of written.matchAll(isVtt ? VTT_TAG : SRT_TAG)) {
    // Ruby text spells out how the characters before it are pronounced.
    if (!inRubyText) text += decode(written.slice(read, index));
    read = index + tag.length;
    const at = text.length;
    const name = /^<(\/?\w*)/.exec(tag)?.[1].toLowerCase() ?? "";
    const stamp = STAMP.exec(tag)?.[1];
    const speaker = decode(VOICE.exec(tag)?.[1] ?? "").trim();
    if (stamp) stamps.push({ at, time: parseTime(stamp) });
    else if (speaker) turns.push({ at, speaker: speaker.replace(/\s+/g, " ") });
    else if (name === "br") text += "\n";
    else if (/^(\/?rt|\/ruby)$/.test(name)) inRubyText = name === "rt";
    else if (/^(u|b|font)$/.test(name)) highlight ??= { start: at, end: at };
    else if (/^\/(u|b|font)$/.test(name) && highlight && highlight.end === highlight.start) highlight.end = at;
  }
  if (!inRubyText) text += decode(written.slice(read));
  return { text, ...times, words: stampedWords(text, stamps, times), turns, highlight };
}
