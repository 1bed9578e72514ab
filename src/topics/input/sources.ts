/** Cuts a string into utterances. */

import type { Span } from "../../document/document.ts";
import { transcriptProse } from "../../formats/transcripts/prose.ts";
import { type ModelSource, modelOf } from "../../pipeline/model-source.ts";
import { hadMarkup } from "../../prose/prose.ts";
import type { TopicSettings } from "../options.ts";
import type { Utterance } from "./utterance.ts";

const BLANK_LINE = /\n[^\S\n]*\n|\r[^\S\r\n]*\r|\u2029/;
const LINE_BREAK = /[\n\r\u2029]/;

/** Marks the spans that open paragraphs: those after a blank line or, in a text with none, after a line break. */
export function withParagraphs<Part extends Span>(text: string, spans: Part[]): (Part & { newParagraph: boolean })[] {
  const gaps = spans.map(({ start }, at) => (at === 0 ? "" : text.slice(spans[at - 1].end, start)));
  const parting = gaps.some((gap) => BLANK_LINE.test(gap)) ? BLANK_LINE : LINE_BREAK;
  return spans.map((span, at) => ({ ...span, newParagraph: at === 0 || parting.test(gaps[at]) }));
}

/** The lines of a text that are not blank, trimmed. */
export function lineSpans(text: string): Span[] {
  return Array.from(text.matchAll(/\S[^\n\r]*/g), ({ 0: line, index }) => {
    const trimmed = line.trimEnd();
    return { text: trimmed, start: index, end: index + trimmed.length };
  });
}

const TIME = /^[[(]((?:\d+:)?\d+:\d\d(?:[.,]\d+)?)[\])]\s*/;
/** Up to four words before a colon or a tab. */
const SPEAKER = /^((?:[^\s:：,،，。?؟？!]{1,20} ){0,3}[^\s:：,،，。?؟？!]{1,20}) ?(?::(?!\d|\/\/)|[：\t])\s*/;

/** One utterance a line, after any [time] and speaker. Names are taken for speakers only if half the lines have one. */
export function readTurns(text: string): Utterance[] {
  const turns = lineSpans(text).map((line, at, lines): Utterance => {
    const newParagraph = at === 0 || BLANK_LINE.test(text.slice(lines[at - 1].end, line.start));
    const time = TIME.exec(line.text);
    if (!time) return { ...line, newParagraph };
    const parts = time[1].replace(",", ".").split(":");
    const startTime = parts.reduce((seconds, part) => 60 * seconds + Number(part), 0);
    return { ...line, text: line.text.slice(time[0].length), newParagraph, startTime };
  });
  const names = turns.map((turn) => SPEAKER.exec(turn.text));
  if (2 * names.filter(Boolean).length < turns.length) return turns;
  return turns.map((turn, at) => {
    const name = names[at];
    return name ? { ...turn, speaker: name[1], text: turn.text.slice(name[0].length) } : turn;
  });
}

export interface Source {
  /** One that had markup has its `plain` text as `text` too. */
  utterances: (Utterance & { plain?: string })[];
  /** What their offsets point into, if they have any. */
  text?: string;
}

export async function readSource(
  model: ModelSource,
  text: string,
  settings: TopicSettings,
  signal?: AbortSignal,
): Promise<Source> {
  const { from, markup, newlines } = settings;
  if (from === "lines") return { text, utterances: readTurns(text) };
  if (from === "text") {
    const sentences = await (await modelOf(model)).segment(text, { markup, newlines, signal });
    if (!hadMarkup(sentences)) return { text, utterances: withParagraphs(text, sentences) };
    return { text, utterances: sentences.map((sentence) => ({ ...sentence, text: sentence.plain ?? sentence.text })) };
  }
  const prose = transcriptProse(text, from);
  const sentences = withParagraphs(prose.source, await (await modelOf(model)).segment(prose, { newlines, signal }));
  // Their offsets are not into the caller's string.
  return { utterances: sentences.map(({ start: _, end: __, ...sentence }) => sentence) };
}
