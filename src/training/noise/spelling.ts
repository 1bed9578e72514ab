/** Noise that changes how words are written: case, vowel signs, and letters that no corpus has. */

import type { Random } from "../../random.ts";
import { normalize } from "../../text/forms.ts";
import { letterCaseOf } from "../../text/punctuation.ts";
import type { Marked } from "../data/marked.ts";
import { addForeignLetters, encipher } from "./ciphers.ts";

/** Writes the text in lower case, and asks for each word's own case. A sentence's first capital leaves that unknown. */
function dropCase(tokens: Marked[]): void {
  const isCased = tokens.some((token) => letterCaseOf(token.form) > 0);
  tokens.forEach((token, t) => {
    const own = letterCaseOf(token.form);
    const mayOpen = t === 0 || tokens[t - 1].boundary !== 0;
    if (isCased && (own === 2 || token.form === "I" || !mayOpen)) token.letterCase = own;
    token.form = token.form.toLowerCase();
  });
}

export function respell(tokens: Marked[], unpunctuated: boolean, random: Random): void {
  const change = (edit: (form: string) => string): void => {
    for (const token of tokens) token.form = edit(token.form);
  };
  if (random.chance(unpunctuated ? 0.7 : 0.07)) dropCase(tokens);
  else if (random.chance(unpunctuated ? 0.08 : 0.015)) change((form) => form.toUpperCase());
  if (random.chance(0.04)) addForeignLetters(tokens, random);

  if (tokens.slice(0, 20).some((token) => /\p{sc=Arabic}/u.test(token.form))) {
    // The model reads letters without their vowel signs, and knows only whether a token had any.
    if (random.chance(0.3)) change((form) => (/^\p{sc=Arabic}{2}/u.test(normalize(form)) ? normalize(form) : form));
    else if (random.chance(0.1)) change((form) => (/^[\u0621-\u064a]{2,}$/.test(form) ? `${form}\u064e` : form));
    if (random.chance(0.08))
      change((form) => form.replace(/[أإآ]/g, "ا").replace(/ة$/, random.chance(0.3) ? "ه" : "ة"));
    if (random.chance(0.1)) change((form) => form.replace(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[Number(digit)]));
  } else if (!unpunctuated && tokens.slice(0, 5).every((token) => token.form < "\u0250") && random.chance(0.045)) {
    encipher(tokens, random);
  }
}
