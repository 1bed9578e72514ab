/** Dresses a document in each kind of markup. The document is given as paragraphs of sentences, with the space after each. */
import { escapeUTF8 } from "entities";
import type { Random } from "../../src/random.ts";

export type Paragraphs = string[][];

/** Words with the space after them. Each Chinese character is one. */
const wordsOf = (text: string): string[] =>
  text.match(/[*~]*(?:\p{sc=Han}|[^\s\p{sc=Han}]+)(?<![*~])[，。、；：！？”）》]*(?:[*~]+\p{sc=Han}?)*\s*/gu) ?? [];
const widthOf = (text: string): number => text.replace(/[\u3000-\uffef]/g, "..").replace(/\p{Mn}/gu, "").length;

function wrapped(text: string, width: number, hyphenates = false): string[] {
  const lines = [""];
  for (let word of wordsOf(text)) {
    const room = width - widthOf(lines[lines.length - 1]);
    if (widthOf(word.trimEnd()) > room && room < width) {
      if (hyphenates && room > 3 && /^\p{Ll}+\P{L}*$/u.test(word) && word.replace(/\P{L}/gu, "").length > room + 2) {
        lines[lines.length - 1] += `${word.slice(0, room - 1)}-`;
        word = word.slice(room - 1);
      }
      lines.push("");
    }
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trimEnd());
}

const MARKS = ["[2]", "[3][4]", "[citation needed]", "¹", "¹²", "[^1]", "[12, 13]", "(3,4)", "12,13", "4–7"];

/** A mark for each sentence, or none. Bare digits go only after a word and a full stop, before a space. */
export function citationsFor(sentences: string[], random: Random): string[] {
  return sentences.map((sentence) => {
    const marks = /\p{L}{4}\. $/u.test(sentence) ? MARKS : MARKS.slice(0, /。/.test(sentence) ? -3 : -2);
    return /[.?!؟。？！]\s*$/.test(sentence) && random.chance(0.5) ? random.pick(marks) : "";
  });
}

/** Puts marks around a whole sentence, around a few of its words, or nowhere. */
function styled(sentence: string, styles: string[][], escaped: (text: string) => string, random: Random): string {
  const words = wordsOf(sentence);
  const first = random.chance(0.3) ? 0 : random.between(0, words.length - 1);
  const end =
    first === 0 && words.length < 20 && !/[,،，]/.test(sentence) ? words.length : first + random.between(1, 3);
  const [before, inside, after] = [words.slice(0, first), words.slice(first, end), words.slice(end)].map((part) =>
    part.join(""),
  );
  if (random.chance(0.5) || !/^\p{L}/u.test(inside)) return escaped(sentence);
  // CommonMark closes no emphasis between a mark and a letter, which is common in Chinese.
  const [opening, closing] = /\p{P}$/u.test(inside) ? styles[0] : random.pick(styles);
  const space = inside.slice(inside.trimEnd().length);
  return escaped(before) + opening + escaped(inside.trimEnd()) + closing + space + escaped(after);
}

const CODE = "const total = 0;\n\n// Add them up. Then print.\nfor (const n of list) total += n;";

export function markdown(paragraphs: Paragraphs, random: Random): string {
  const styles = [
    ["[", "](https://example.com/a.html?b=1.)"],
    ["**", "**"],
    ["*", "*"],
    ["~~", "~~"],
  ];
  const escaped = (text: string): string => text.replace(/[\\`*_[\]<>#|~&+=-]|(?<=\d)[.)]/g, "\\$&");
  const blocks = paragraphs.flatMap((sentences, p) => {
    const lines = wrapped(sentences.map((sentence) => styled(sentence, styles, escaped, random)).join(""), 72);
    const [first, rest] = random.pick([
      ["", ""],
      ["", ""],
      ["> ", "> "],
      ["- ", "  "],
      ["1. ", "   "],
    ]);
    const extra = random.pick([
      "",
      "",
      `## Part ${p}`,
      `\`\`\`js\n${CODE}\n\`\`\``,
      "| Name | Use |\n|---|---|\n| a | b |",
      "---",
    ]);
    return [lines.map((line, l) => (l === 0 ? first : rest) + line).join("\n"), extra];
  });
  return ["# A document", ...blocks.filter(Boolean)].join("\n\n");
}

export function html(paragraphs: Paragraphs, random: Random): string {
  const styles = [
    ['<a href="/a.html?b=1">', "</a>"],
    ["<b>", "</b>"],
    ['<span class="x">', "</span>"],
    ["<em>", "</em>"],
  ];
  const blocks = paragraphs.map((sentences, p) => {
    const text = wrapped(sentences.map((sentence) => styled(sentence, styles, escapeUTF8, random)).join(""), 100).join(
      "\n  ",
    );
    const block = random.pick([
      `<p>${text}</p>`,
      `<p>${text}`,
      `<ul><li>${text}</ul>`,
      `<table><tr><td>${text}</td></tr></table>`,
    ]);
    return (
      block +
      random.pick(["", `<h2>Part ${p}</h2>`, `<pre>${CODE}</pre>`, "<script>if (a < b) say('Hi. Bye.');</script>"])
    );
  });
  return `<!DOCTYPE html>\n<html><head><style>p { margin: 0; }</style></head><body>\n${blocks.join("\n")}\n</body></html>`;
}

/** Hyphenated lines on numbered pages with headers and footers, and a stray blank line after one in fifty. */
export function pdf(paragraphs: Paragraphs, random: Random): string {
  const width = random.between(50, 90);
  const lines = paragraphs.flatMap((sentences) => [...wrapped(sentences.join(""), width, true), ""]);
  const pages: string[] = [];
  for (let at = 0, page = 1; at < lines.length; at += 30, page++) {
    const body = lines.slice(at, at + 30).map((line) => (random.chance(0.02) ? `${line}\n` : line));
    const header = page % 2 === 0 ? "Journal of Examples, volume 12" : "A. Writer and others";
    pages.push(`${header}\n\n${body.join("\n")}\n\nPreprint\n\n${page + 40}\n\n\f`);
  }
  return pages.join("");
}
