import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { FasilaTextSplitter } from "../../src/langchain.ts";
import { fasila } from "../cli/command.ts";
import { post, started } from "../server/client.ts";

const PAGE = "<h1>Bridge</h1><p>It opened in <b>1931</b>. It was widened.</p>";
const SENTENCES = ["Bridge", "It opened in 1931.", "It was widened."];
const CHUNK = "Bridge\n\nIt opened in 1931. It was widened.";

const model = await load("small", { threads: 1 });
const url = await started(model);
const folder = mkdtempSync(join(tmpdir(), "fasila-"));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "page.html"), PAGE);

test.each([
  [["segment"], `${SENTENCES.join("\n")}\n`],
  [["segment", "--to", "jsonl", "--markup", "none"], expect.not.stringContaining("plain")],
  [["segment", "--to", "csv"], expect.stringContaining(",It opened in 1931.,")],
  [["parse"], expect.stringMatching(/# text = It opened in 1931\.\n1\tIt\t/)],
  [["topics"], `${SENTENCES.join("\n")}\n\n`],
  [["chunk", "--to", "text"], `${SENTENCES.join(" ")}\n`],
])("fasila %j reads a file by its extension", (args, output) => {
  expect(fasila([...args, join(folder, "page.html")]).stdout).toEqual(output);
});

test("the server takes a markup for each task", async () => {
  const answer = async (task) => (await post(`${url}/${task}`, { text: PAGE, markup: "html" })).json();
  expect((await answer("segment")).sentences.map(({ plain }) => plain)).toEqual(SENTENCES);
  expect((await answer("topics")).topics).toMatchObject([{ text: PAGE, plain: SENTENCES.join("\n") }]);
  expect((await answer("chunk")).chunks).toMatchObject([{ text: PAGE, plain: CHUNK, headings: ["Bridge"] }]);
});

test("LangChain gets slices, or plain text if it asks", async () => {
  const split = (plain) => new FasilaTextSplitter({ model, markup: "html", plain }).splitText(PAGE);
  expect([await split(false), await split(true)]).toEqual([[PAGE], [CHUNK]]);
});
