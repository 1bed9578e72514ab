/** Noise that decides where lines end. It starts from a newline after each paragraph. */

import type { Random } from "../../random.ts";
import { UNSPACED } from "../../text/characters.ts";
import { baseKind, Gap } from "../../text/tokens.ts";
import { isMark, type Marked, markText, UNKNOWN } from "../data/marked.ts";

export function joinLines(tokens: Marked[], joiner: number): void {
  tokens.forEach((token, t) => {
    if (token.gap !== Gap.newline) return;
    const runsOn = baseKind(token.form) !== UNSPACED && token.form < "\u2000" && tokens[t + 1]?.form < "\u2000";
    token.gap = runsOn ? Gap.space : joiner;
  });
}

/** Ends lines at paragraphs, at sentences, or nowhere. Corpora without paragraphs get some at random. */
export function chooseLines(tokens: Marked[], joiner: number, random: Random): void {
  const style = random.fraction();
  if (style < 0.58) {
    joinLines(tokens, joiner);
    return;
  }
  const rate = style > 0.95 ? 1 : random.fraction() * 0.3;
  for (const token of tokens) {
    if (token.boundary !== 1 || /^[,،]/.test(token.form)) continue;
    if (random.chance(isMark(token) ? rate : 0.85)) token.gap = Gap.newline;
  }
}

/** Wraps lines at a width, as a PDF, an e-mail or subtitles do, sometimes with hyphens. */
export function wrapped(tokens: Marked[], random: Random): Marked[] {
  if (!random.chance(0.15)) return tokens;
  const width = random.between(20, 100);
  const slack = random.pick([0, 0, 8, 20]);
  const hyphenates = random.chance(0.3);
  let column = random.between(0, width / 2);
  return tokens.flatMap((token, t) => {
    const unspaced = baseKind(token.form) === UNSPACED;
    column += token.form.length * (unspaced ? 2 : 1) + Math.min(token.gap, 1);
    const next = tokens[t + 1];
    const wide = unspaced || /^[，。？！、]/.test(token.form) || token.form === "-";
    const mayBreak = token.gap === Gap.space || (wide && next !== undefined && !isMark(next));
    if (token.gap !== Gap.newline && (column < width || !mayBreak)) return token;
    column = random.between(0, slack);
    if (hyphenates && token.gap === Gap.space && /^[a-z]{6,}$/i.test(token.form) && token.words.length <= 1) {
      const cut = random.between(2, token.form.length - 3);
      const [stem, hyphen] = markText(`${token.form.slice(0, cut)}-`);
      Object.assign(token, { form: token.form.slice(cut), link: UNKNOWN });
      return [{ ...stem, words: token.words }, { ...hyphen, gap: Gap.newline, words: token.words }, token];
    }
    token.gap = Gap.newline;
    return token;
  });
}
