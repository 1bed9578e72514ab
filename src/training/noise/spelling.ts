/** Noise that changes how words are written: case, vowel signs, and scripts that no corpus has. */

import type { Random } from "../../random.ts";
import { normalize } from "../../text/forms.ts";
import type { Marked } from "../data/marked.ts";

/** The first small letter, and the first capital if there is one, of alphabets with at least 26 consecutive letters. */
const ALPHABETS = [
  [0x10d0],
  [0x1200],
  [0x0712],
  [0x0780],
  [0x0d15],
  [0x0c95],
  [0x0a95],
  [0x07ca],
  [0x2c30, 0x2c00],
  [0x0430, 0x0410],
  [0x0561, 0x0531],
];
const FULL_STOPS = [..."......۔।॥።։܁။។᙮꓿߹"];

/** Writes the text in another alphabet, by a random cipher, so that only shapes and marks are left to go by. */
function encipher(tokens: Marked[], random: Random): void {
  const [small, capital = small] = random.pick(ALPHABETS);
  const shift = random.between(0, 25);
  const stop = random.pick(FULL_STOPS);
  for (const token of tokens) {
    token.form = token.form.replace(/[a-z]/gi, (letter) => {
      const place = ((letter.charCodeAt(0) | 32) + shift) % 26;
      return String.fromCharCode((letter < "a" ? capital : small) + place);
    });
    if (token.form === "." && token.boundary !== 0) token.form = stop;
    Object.assign(token, { words: [], link: -1, mark: -1, flatLabel: undefined });
  }
}

export function respell(tokens: Marked[], unpunctuated: boolean, random: Random): void {
  const change = (edit: (form: string) => string): void => {
    for (const token of tokens) token.form = edit(token.form);
  };
  if (random.chance(unpunctuated ? 0.7 : 0.07)) change((form) => form.toLowerCase());
  else if (random.chance(0.015)) change((form) => form.toUpperCase());

  if (tokens.slice(0, 20).some((token) => /\p{sc=Arabic}/u.test(token.form))) {
    // The model reads letters without their vowel signs, and knows only whether a token had any.
    if (random.chance(0.3)) change((form) => (/^\p{sc=Arabic}{2}/u.test(normalize(form)) ? normalize(form) : form));
    else if (random.chance(0.1)) change((form) => (/^[\u0621-\u064a]{2,}$/.test(form) ? `${form}\u064e` : form));
    if (random.chance(0.08))
      change((form) => form.replace(/[أإآ]/g, "ا").replace(/ة$/, random.chance(0.3) ? "ه" : "ة"));
    if (random.chance(0.1)) change((form) => form.replace(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[Number(digit)]));
  } else if (!unpunctuated && tokens.slice(0, 5).every((token) => token.form < "\u0250") && random.chance(0.025)) {
    encipher(tokens, random);
  }
}
