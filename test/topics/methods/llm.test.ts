import { expect, test } from "vitest";
import type { Chat } from "../../../src/endpoint/client.ts";
import { Random } from "../../../src/random.ts";
import { askBoundaries, readOpenings } from "../../../src/topics/methods/llm.ts";
import { chatExamples, prompts } from "../../../src/topics/methods/prompts.ts";
import { toBoundaries } from "../../../src/topics/segments.ts";

test.each([
  ["[1,4,9]", [1, 4, 9]],
  ['Here are the 3 topics:\n```json\n["1", "4", "9",]\n```', [1, 4, 9]],
  ["[9, 4, 4, 0, 99]", [4, 9]],
  ["1, 4, 9", [1, 4, 9]],
  ["[١، ٤، ٩]", [1, 4, 9]],
  ["[[1,2,3],[4,5],[9,10]]", [1, 4, 9]],
  ["[1-3, 4-8, 9-12]", [1, 4, 9]],
  ['[{"split_id": 1, "line_ids": "1,2,3"}, {"split_id": 2, "line_ids": "4,5"}]', [1, 4]],
  ['{"openings": [1, 4]}', [1, 4]],
  ["[]", []],
  ["I count 3 topics.", undefined],
  ["[99]", undefined],
  ["", undefined],
])("the reply %j is read as %j", (text, expected) => {
  expect(readOpenings({ text, truncated: false }, 12)).toEqual(expected);
});

test("the last number of a truncated reply may be half of one, and is dropped", () => {
  expect(readOpenings({ text: "[4,9,1", truncated: true }, 12)).toEqual([4, 9]);
});

const utterances = Array.from({ length: 200 }, (_, at) => ({ text: `line ${at} ${"word ".repeat(at % 70)}` }));
const segments = [3, 45, 1, 11, 60, 7, 73];

test("a model that replies as the exported examples do gets a long document exactly right", async () => {
  const examples = [...chatExamples({ utterances, segments }, new Random(1))];
  const replies = new Map(examples.map(({ messages }) => [JSON.stringify(messages.slice(0, 2)), messages[2].content]));
  const chat: Chat = async (messages) => ({ text: replies.get(JSON.stringify(messages)) as string, truncated: false });
  expect(await askBoundaries(chat, utterances, {})).toEqual(toBoundaries(segments));
  expect(new Set(examples.map(({ task }) => task))).toEqual(new Set(["segment", "restore"]));
});

test("an utterance cannot pass for a line of the prompt", () => {
  const [{ messages }] = prompts([{ text: 'a"\n2* "b', speaker: "A" }, { text: "c" }, { text: "d" }], [2]);
  expect(messages[1].content.split("\n")).toEqual([String.raw`1* "A: a\"\n2* \"b"`, '2 "c"', '3* "d"']);
});

test("a genre and a dialect head every prompt, quoted as data", () => {
  const all = [...prompts(utterances, undefined, { genre: 'call"\n1 "x', dialect: "Gulf" })];
  expect(all.length).toBeGreaterThan(1);
  for (const { messages } of all)
    expect(messages[1].content.split("\n", 2)).toEqual([
      String.raw`Genre: "call\"\n1 \"x"`,
      'Language or dialect: "Gulf"',
    ]);
});

test("a useless reply is sent back once, and a second is reported", async () => {
  const replying =
    (...texts: string[]): Chat =>
    async () => ({ text: texts.shift() as string, truncated: false });
  const warnings: string[] = [];
  const ask = (chat: Chat) =>
    askBoundaries(chat, utterances.slice(0, 9), { warn: (message) => warnings.push(message) });
  expect(await ask(replying("Sure!", "[1,5]"))).toEqual([4]);
  expect(await ask(replying("Sure!", "Certainly!"))).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining("utterances 1 to 9")]);
});
