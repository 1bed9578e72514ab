/** What a caption writes that nobody says: the names of speakers, marks for a new speaker, and sounds. */
import { blank, type Cue, type TextRange, type Turn } from "./cues.ts";

/** `>>` in broadcasts and on YouTube, a dash in films, and whisper.cpp's mark. */
const NEW_SPEAKER =
  /(?<!\S)>>+|(?<=^ ?|(?:[\p{Sentence_Terminal}…\])]|^[-–—].{0,200})\n)[-–—](?= ?[\p{L}¿¡[(]| \d)|\[SPEAKER_TURN\]/gu;
/** WhisperX writes `[SPEAKER_00]:`, and whisper.cpp `(speaker 0)`. */
const BRACKETED_NAME = /\[([^[\]\n]{1,80})\]:|\(speaker ([\d?])\)/g;
/** Zoom writes `Dr. Noor Haddad (she/her): `. */
const PLAIN_NAME = /^(\s*(?:>>+ *)?)((?:[^\s:：?!؟？。，]{1,30} ){0,5}[^\s:：?!؟？。，]{1,30})(?::(?=\s)|：)/;

/** Words before a colon are names if half of the cues open so, and a lone one only if it is written as a name. */
function hasPlainNames(cues: Cue[]): boolean {
  if (cues.some(({ turns }) => turns.length > 0)) return false;
  const names = cues.flatMap(({ text }) => PLAIN_NAME.exec(text)?.[2] ?? []);
  if (names.length === 1) return cues.length === 1 && /^(\p{Lu}\S*( |$))+$/u.test(names[0]);
  return 2 * names.length >= cues.length;
}

/** Takes names and marks out of the cues' text, and makes turns of them. */
export function withTurns(cues: Cue[]): Cue[] {
  const plainNames = hasPlainNames(cues);
  return cues.map((cue) => {
    const unnamed: Turn[] = [];
    const named: Turn[] = [];
    const text = cue.text
      .replace(BRACKETED_NAME, (label, name: string | undefined, number: string, at: number) => {
        if (number !== "?") named.push({ at, speaker: name ?? number });
        return blank(label);
      })
      .replace(PLAIN_NAME, (label, opening: string, speaker: string) => {
        if (!plainNames && !(opening.includes(">>") && /^\P{Ll}+$/u.test(speaker))) return label;
        named.push({ at: 0, speaker });
        return blank(label);
      })
      .replace(NEW_SPEAKER, (mark, at: number) => {
        if (at === 0 && cue.continuesWord) return mark;
        unnamed.push({ at });
        return blank(mark);
      });
    // Of the turns that come before one word the last counts, and a name says more than a mark.
    const turns = [...unnamed, ...cue.turns, ...named].map((turn) => ({
      ...turn,
      at: turn.at + Math.max(text.slice(turn.at, turn.at + 200).search(/\S/), 0),
    }));
    return { ...cue, text, turns: turns.sort((a, b) => a.at - b.at) };
  });
}

/**
 * Words in square brackets are never speech, but YouTube's `[ __ ]` stands for a word. Round brackets and asterisks
 * may hold speech, so they count only when they have a line to themselves, as do musical notes.
 */
const SOUND =
  /[[【](?=[^[\]]{0,60}\p{L})[^[\]【】]{1,60}[\]】]|(?<=^ {0,200})(?:[(（][^()（）]{1,40}[)）]|\*[^*]{1,40}\*|[♪♫♬][♪♫♬ ]{0,40})(?= *$)/gmu;

export const soundsIn = (text: string): TextRange[] =>
  Array.from(text.matchAll(SOUND), ({ 0: sound, index }) => ({ start: index, end: index + sound.length }));
