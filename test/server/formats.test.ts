import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { findChunks } from "../../src/chunks/chunk.ts";
import { load } from "../../src/pipeline/load.ts";
import { post, started } from "./client.ts";

const model = await load("small", { threads: 1 });
const url = await started(model);
const call = async (path: string, body: object) => (await post(url + path, body)).json();
const { paths } = await (await fetch(`${url}/openapi.json`)).json();

const SAID = "👋 The ferry left. Nobody waved.";
const word = (form: string, w: number) => `${w + 1}\t${form}\t_\t_\t_\t_\t_\t_\t_\t_\n`;
const sentences = ["👋 The ferry left .", "Nobody waved ."];
const blocks = sentences.map((own) => `${own.split(" ").map(word).join("")}\n`).join("");
const INPUTS = {
  lines: "👋 The ferry left.\nNobody waved.\n",
  srt: `1\n00:00:01,000 --> 00:00:03,000\n${SAID}\n`,
  vtt: `WEBVTT\n\n00:01.000 --> 00:03.000\n${SAID}\n`,
  whisper: JSON.stringify({ segments: [{ start: 1, end: 3, text: SAID }] }),
  jsonl: `${JSON.stringify({ id: 7, text: SAID })}\n`,
  conllu: blocks,
  conllx: blocks,
  tokens: sentences.join("\n"),
  barec: `ID,Sentence,Document,Source,Domain\n1,👋 The ferry left.,d,s,x\n2,Nobody waved.,d,s,x\n`,
};
const letters = (text: string) => text.replace(/\s/g, "");

describe.each(Object.entries({ segment: "sentences", parse: "sentences", topics: "topics", chunk: "chunks" }))(
  "/%s",
  (route, list) => {
    it.each(Object.entries(INPUTS))(
      "reads %s as Windows saves it, with offsets that Python can slice",
      async (from, input) => {
        const text = `\ufeff${input.replaceAll("\n", "\r\n")}`;
        const answer = await call(`/${route}`, { text, from, offsets: "codepoints" });
        expect(answer.error).toBeUndefined();
        const found = answer.documents?.[0] ?? answer;
        expect(letters(found[list].map((item) => item.text).join(""))).toBe(letters(SAID));
        const points = [...(found.text ?? text)];
        for (const item of found[list].flatMap((own) => [own, ...(own.words ?? [])]).filter((own) => "start" in own))
          expect(points.slice(item.start, item.end).join("")).toBe(item.form ?? item.text);
        const { schema } = paths[`/${route}`].post.responses[200].content["application/json"];
        expect(z.fromJSONSchema(schema).safeParse(answer).error).toBeUndefined();
      },
    );
  },
);

it("keeps a treebank's words and sentences when it parses them", async () => {
  const text = readFileSync("treebanks/samples/trees.conllu", "utf8");
  const { documents } = await call("/parse", { text, from: "conllu" });
  const forms = documents.flatMap((own) => own.sentences).flatMap(({ words }) => words.map(({ form }) => form));
  expect(forms).toEqual(Array.from(text.matchAll(/^\d+\t([^\t]+)/gm), ([, form]) => form));
});

it("reads records by their field, in order and with their ids", async () => {
  const text = ["Tea?", SAID].map((body, id) => JSON.stringify({ id, body })).join("\n");
  expect((await call("/chunk", { text, from: "jsonl", field: "body" })).documents).toEqual([
    { id: 0, text: "Tea?", chunks: await findChunks(model, "Tea?") },
    { id: 1, text: SAID, chunks: await findChunks(model, SAID) },
  ]);
  const talk = await call("/topics", { text: '{"utterances": ["Tea?", "Yes."]}', from: "jsonl" });
  expect(talk.documents).toMatchObject([{ topics: [{ first: 0, length: 2 }] }]);
});

it.each(["/segment", "/parse", "/topics", "/chunk"])("%s names the line of a broken input", async (path) => {
  for (const [from, text] of [
    ["jsonl", '{"text": "a"}\n{"text": 5}'],
    ["jsonl", '{"text": "a"}\n{'],
    ["conllu", `${word("a", 0)}oops\n`],
  ]) {
    const response = await post(url + path, { texts: [text], from });
    expect([response.status, (await response.json()).error]).toEqual([
      400,
      expect.stringMatching(/^texts\[0\]: line 2: /),
    ]);
  }
});
