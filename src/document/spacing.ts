import type { Multiword, Sentence, Word } from "./document.ts";

const ESCAPES: Record<string, string> = { s: " ", t: "\t", r: "\r", n: "\n", p: "|", "\\": "\\" };

/** The value of `name` in a MISC column. */
function attribute(misc: string, name: string): string | undefined {
  if (!misc.includes(name)) return undefined;
  return misc
    .split("|")
    .find((item) => item.startsWith(`${name}=`))
    ?.slice(name.length + 1);
}

/** The characters that `SpacesAfter`, `SpacesBefore`, `SpacesInToken` or `Verbatim` spells out, in UDPipe's escapes or as \uXXXX. */
export function spelledSpace(
  misc: string,
  name: `Spaces${"After" | "Before" | "InToken"}` | "Verbatim",
): string | undefined {
  return attribute(misc, name)?.replace(/\\(u[0-9a-fA-F]{4}|.)/g, (whole, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  );
}

const LETTER_OF = new Map(Object.entries(ESCAPES).map(([letter, character]) => [character, letter]));

/** One UTF-16 unit as `spelledSpace` reads it. */
export const escapeCode = (unit: string): string =>
  `\\${LETTER_OF.get(unit) ?? `u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`}`;

export const escapeSpace = (space: string): string => space.replace(/\s/g, escapeCode);

/** The white space that follows a token with this MISC column. */
export function spaceAfter(misc: string): string {
  if (misc === "_") return " ";
  if (misc === "SpaceAfter=No") return "";
  return spelledSpace(misc, "SpacesAfter") ?? (attribute(misc, "SpaceAfter") === "No" ? "" : " ");
}

/** A MISC column without the attributes whose names match. */
export function withoutAttributes(misc: string, names: RegExp): string {
  return (
    misc
      .split("|")
      .filter((item) => !names.test(item.split("=", 1)[0]))
      .join("|") || "_"
  );
}

/** A MISC column with one more `Name=value`. */
export const withAttribute = (misc: string, item: string): string => (misc === "_" ? item : `${misc}|${item}`);

/** What is written in the text: each multiword token, and each word outside one. */
export function surfaceTokens({ words, multiwords }: Sentence): (Word | Multiword)[] {
  if (multiwords.length === 0) return words;
  const tokens: (Word | Multiword)[] = [];
  for (let id = 1, next = 0; id <= words.length; id++) {
    if (multiwords[next]?.first === id) {
      tokens.push(multiwords[next]);
      id = multiwords[next++].last;
    } else tokens.push(words[id - 1]);
  }
  return tokens;
}

/** Text made safe for one line of any line-based format: each break, with the space around it, becomes one space. */
export function oneLine(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python's splitlines breaks at these
  const breaks = /[\t-\r\x1c-\x1e\x85\u2028\u2029]/;
  if (!breaks.test(text)) return text;
  return text
    .split(breaks)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(" ");
}

/** A token's first and last word. */
export const edgeWords = ({ words }: Sentence, token: Word | Multiword): [Word, Word] =>
  "id" in token ? [token, token] : [words[token.first - 1], words[token.last - 1]];
