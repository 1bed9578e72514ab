import { expect, test } from "vitest";
import type { Reply } from "../../../src/endpoint/completion.ts";
import { askSentences } from "../../../src/study/rivals/llm.ts";

const WORDS = Array.from({ length: 100 }, (_, n) => `w${String(n).padStart(2, "0")}`);
const TEXT = WORDS.join(" ");
/** After w06, w13 and so on: each word takes four characters with its space. */
const EVERY_SEVENTH = Array.from({ length: 14 }, (_, n) => 28 * (n + 1) - 1);

const marked = (chunk: string): string => chunk.replace(/w(\d+) /g, (word, n) => (n % 7 === 6 ? `${word}\n` : word));

async function ask(answer: (chunk: string, count: number) => Partial<Reply>) {
  const chunks: string[] = [];
  const chat = async (messages: { content: string }[]): Promise<Reply> => {
    const { content } = messages[messages.length - 1];
    return { text: "", truncated: false, ...answer(content, chunks.push(content)) };
  };
  return { ...(await askSentences(chat, TEXT, { chunk: 28 })), chunks };
}

test("chunks overlap, so a boundary at a chunk's end is found and the end itself is none", async () => {
  const { ends, chunks } = await ask((chunk) => ({ text: marked(chunk) }));
  expect(chunks.map((chunk) => chunk.slice(0, 3) + chunk.slice(-3))).toEqual(["w00w27", "w24w51", "w48w75", "w72w99"]);
  expect(ends).toEqual(EVERY_SEVENTH);
});

test("a boundary counts if either of two overlapping chunks has it", async () => {
  const { ends } = await ask((chunk, count) => ({ text: chunk.replace(count === 1 ? "w25 " : "w26 ", "$&\n") }));
  expect(ends).toEqual([4 * 26 - 1, 4 * 27 - 1]);
});

test("after a truncated reply, the text is taken up where it broke off", async () => {
  const { ends, useless } = await ask((chunk) => ({ text: marked(chunk).slice(0, 62), truncated: chunk.length > 62 }));
  expect([ends, useless]).toEqual([EVERY_SEVENTH, 0]);
});

test("replies about something else mark nothing, and are counted", async () => {
  const result = await ask((chunk) => ({ text: `${chunk.slice(0, 3)}\nis a word\n`.repeat(50), truncated: true }));
  expect(result).toMatchObject({ ends: [], replies: 4, useless: 4 });
});
