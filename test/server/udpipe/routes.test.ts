import { describe, expect, it } from "vitest";
import { load } from "../../../src/pipeline/load.ts";
import { started, TEXT } from "../client.ts";

const model = await load("small", { threads: 1 });
const url = await started(model);

/** The bytes that udpipe2_client.py sends. Python's email package, which writes them, turns each line end into CRLF. */
function asPythonClient(given: Record<string, string>): Promise<Response> {
  const boundary = "===============2283028823095501332==";
  const parts = Object.entries({ input: "conllu", output: "conllu", ...given }).map(
    ([name, value]) =>
      `--${boundary}\nMIME-Version: 1.0\nContent-Disposition: form-data; name="${name}"\n` +
      `Content-Transfer-Encoding: 8bit\nContent-Type: text/plain; charset="utf-8"\n\n${value}\n`,
  );
  const headers = { "content-type": `multipart/form-data; boundary="${boundary}"` };
  const body = `${parts.join("")}--${boundary}--\n`.replace(/\r?\n/g, "\r\n");
  return fetch(`${url}/process`, { method: "POST", headers, body });
}

const result = async (given: Record<string, string>): Promise<string> =>
  (await (await asPythonClient(given)).json()).result;
const column = (conllu: string, index: number): string[] =>
  conllu.match(/^\d+\t.*/gm)?.map((line) => line.split("\t")[index]) ?? [];
const row = (id: number | string, form: string, misc = "_"): string => `${id}\t${form}${"\t_".repeat(7)}\t${misc}\n`;
const [FORM, LEMMA, UPOS, HEAD, DEPREL, MISC] = [1, 2, 3, 6, 7, 9];

describe("UDPipe's protocol", () => {
  it("lists the model, and takes it by its name or by a language's", async () => {
    const { models, default_model: name } = await (await fetch(`${url}/models`)).json();
    expect(models).toEqual({ [name]: ["tokenizer", "tagger", "parser"] });
    for (const asked of [name, "ar", "eng", "chinese-gsdsimp-ud-2.15-241121"]) {
      const answer = await (await asPythonClient({ data: "", tokenizer: "", model: asked })).json();
      expect(answer).toEqual({ model: name, acknowledgements: [expect.any(String)], result: "" });
    }
  });

  it("gives the library's trees, and only the columns that were asked for", async () => {
    const words = (await model.parse(TEXT)).sentences.flatMap((sentence) => sentence.words);
    const all = await result({ data: TEXT, tokenizer: "", tagger: "", parser: "" });
    expect(column(all, HEAD)).toEqual(words.map(({ head }) => String(head)));
    expect(column(all, UPOS)).toEqual(words.map(({ upos }) => upos));
    const bare = await result({ data: TEXT, tokenizer: "" });
    expect(column(bare, FORM)).toEqual(words.map(({ form }) => form));
    expect(new Set([UPOS, HEAD, DEPREL].flatMap((index) => column(bare, index)))).toEqual(new Set("_"));
  });

  it("gives the same by query, form, multipart and uploaded file", async () => {
    const fields = new URLSearchParams({ data: TEXT, tokenizer: "", parser: "", output: "plaintext" });
    const upload = new FormData();
    for (const [name, value] of fields) upload.set(name, name === "data" ? new Blob([value]) : value);
    for (const response of [
      await fetch(`${url}/process?${fields}`),
      await fetch(`${url}/process`, { method: "POST", body: fields }),
      await fetch(`${url}/process`, { method: "POST", body: upload }),
    ])
      expect((await response.json()).result).toBe(TEXT);
  });

  it("takes the tokenizer's options", async () => {
    const data = "😀  Stop. Go\nnow";
    const conllu = await result({ data, tokenizer: "presegmented;ranges=1;normalized_spaces" });
    expect(conllu.match(/^# text = .*/gm)).toEqual(["# text = 😀  Stop. Go", "# text = now"]);
    expect(column(conllu, MISC)[0]).toBe("TokenRange=0:1");
    expect(conllu).not.toContain("SpacesAfter");
  });

  it("changes only the asked columns of CoNLL-U", async () => {
    const data = "# note\n1\tDogs\tdog\tSYM\t_\t_\t0\told\t_\t_\n2\tbark\tbark\tSYM\t_\t_\t1\told\t_\t_\n\n";
    expect(await result({ data: `\ufeff${data}` })).toBe(data);
    const [tagged, parsed] = [await result({ data, tagger: "" }), await result({ data, parser: "" })];
    expect([column(tagged, UPOS).includes("SYM"), column(tagged, DEPREL)]).toEqual([false, ["old", "old"]]);
    expect([column(parsed, UPOS), column(parsed, LEMMA)]).toEqual([
      ["SYM", "SYM"],
      ["dog", "bark"],
    ]);
    expect(column(parsed, DEPREL)).toContain("root");
  });

  it("skips a step whose value is none, as if it were left out", async () => {
    for (const input of [{ tokenizer: "" }, { input: "horizontal" }]) {
      const given = { data: "Dogs bark", ...input };
      expect(await result({ ...given, tagger: "none", parser: "none" })).toBe(await result(given));
      const parsed = await result({ ...given, tagger: "none", parser: "" });
      expect([column(parsed, UPOS), column(parsed, DEPREL).includes("root")]).toEqual([["_", "_"], true]);
      const tagged = await result({ ...given, tagger: "", parser: "none" });
      expect([column(tagged, UPOS).includes("_"), column(tagged, HEAD)]).toEqual([false, ["_", "_"]]);
    }
  });

  it("drops the enhanced graph with the tree that it belonged to, and keeps it when only tagging", async () => {
    const data = "1\tGo\t_\t_\t_\t_\t0\troot\t0:root\t_\n1.1\tgo\t_\t_\t_\t_\t_\t_\t1:conj\t_\n\n";
    expect(await result({ data, parser: "" })).not.toMatch(/0:root|1:conj/);
    expect(await result({ data, tagger: "" })).toMatch(/0:root.*1:conj/s);
  });

  // The expected texts of the next two tests are those of UDPipe 1.4's own readers and writers, which add no `# text`.
  it.each([
    ["horizontal", "a b\u00a0c\td\ne\n\nf\n"],
    ["vertical", "a\nb c\tX\nd\n\ne\n\n\nf"],
  ])("reads %s text", async (input, data) => {
    expect((await result({ data, input })).replace(/^# text = .*\n/gm, "")).toBe(
      `# newdoc\n# newpar\n# sent_id = 1\n${row(1, "a")}${row(2, "b c")}${row(3, "d")}\n` +
        `# sent_id = 2\n${row(1, "e")}\n# newpar\n# sent_id = 3\n${row(1, "f")}\n`,
    );
  });

  it.each([
    ["horizontal", "I do n't go .\nOk\n10\u00a0000 cats\n"],
    ["horizontal=paragraphs", "I do n't go .\nOk\n\n10\u00a0000 cats\n"],
    ["vertical", "I\ndo\nn't\ngo\n.\n\nOk\n\n10 000\ncats\n\n"],
    ["vertical=paragraphs", "I\ndo\nn't\ngo\n.\n\nOk\n\n\n10 000\ncats\n\n"],
    ["plaintext", " I don't  go. Ok\n\n10 000 cats "],
    ["plaintext=normalized_spaces", "I don't go.\nOk\n\n10 000 cats\n"],
  ])("writes %s", async (output, expected) => {
    const data = [
      row(1, "I", "SpacesBefore=\\s") + row("2-3", "don't", "SpacesAfter=\\s\\s") + row(2, "do") + row(3, "n't"),
      `${row(4, "go", "SpaceAfter=No")}${row(5, ".")}\n${row(1, "Ok", "SpacesAfter=\\n\\n")}\n`,
      `# newpar\n${row(1, "10 000")}${row(2, "cats")}\n`,
    ].join("");
    expect(await result({ data, output })).toBe(expected);
  });

  it.each([
    ["tokenizer", /^data: .*required/],
    ["data=a&tokenizer=joint_with_parsing", /^tokenizer: /],
    ["data=a&tokenizer=presegmented%3D0", /^tokenizer: /],
    ["data=a&tokenizer&parser=beam_search%3D5", /^parser: /],
    ["data=a&tokenizer&output=matxin", /^output: /],
    ["data=a&input=generic_tokenizer", /^input: /],
    ["data=a&tokenizer&model=czech", /^model: /],
    ["data=a&tokenizer&lemmatizer", /no option "lemmatizer": expected data, model/],
    ["data=a&data=b&tokenizer", /given twice/],
    ["data=caf%E9&tokenizer", /not valid UTF-8/],
    ["data=Raw+text.&parser", /^line 1: /],
  ])("refuses %s in plain text", async (query, message) => {
    const response = await fetch(`${url}/process?${query}`);
    expect([response.status, response.headers.get("content-type")]).toEqual([400, "text/plain; charset=utf-8"]);
    expect(await response.text()).toMatch(message);
  });
});
