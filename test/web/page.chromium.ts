import { readFile } from "node:fs/promises";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/checks/chromium.ts";
import { readConllu } from "../../src/formats/conll/conllu.ts";
import { load } from "../../src/pipeline/load.ts";
import { SAMPLES } from "../../src/web/samples.ts";
import { started } from "../server/client.ts";

const model = await load("small");
const url = await started(model, { maxBody: 1 });
const browser = await launchChromium();
afterAll(() => browser.close());

const TWO = "The ferry left at dawn. Nobody waved.";
const settled = (page: Page) => page.locator("body[aria-busy=false]").waitFor();
const sentencesOn = (page: Page) => page.locator(".words").allTextContents();
const textsOf = async (text: string, threshold?: number) =>
  (await model.segment(text, { threshold })).map((sentence) => sentence.text);

/** A page with this text typed in. It must end with no error, having asked nothing of any other origin. */
async function opened(text: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage(options);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  await settled(page);
  await page.getByRole("textbox", { name: "Text" }).fill(text);
  await settled(page);
  expect(await page.getByRole("alert").allTextContents()).not.toContainEqual(expect.stringMatching(/./));
  return page;
}

async function downloaded(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return readFile(await download.path(), "utf8");
}

it("shows the model's sentences with their confidence and topics, at any threshold", async () => {
  const text = `${TWO}\n\n${SAMPLES.Arabic}`;
  const page = await opened(text);
  expect(await sentencesOn(page)).toEqual(await textsOf(text));
  const [{ score }] = await model.segment(text);
  expect(await page.locator(".confidence").first().textContent()).toBe(`confidence ${Math.round(100 * score)}%`);
  expect(await page.getByRole("heading", { name: "Topic 1" }).count()).toBe(1);
  await page.getByRole("slider").press("Home");
  await settled(page);
  expect(await sentencesOn(page)).toEqual((await textsOf(text, 0.01)).slice(0, 30));
  expect(await textsOf(text, 0.01)).not.toEqual(await textsOf(text));
});

it("draws Arabic from right to left, and English from left to right", async () => {
  const page = await opened("وصل القطار إلى Oslo متأخرا\n\nThe train was late");
  for (const [index, sign] of [-1, 1].entries()) {
    const forms = page.locator(".tree").nth(index).locator(".form");
    const xs = await forms.evaluateAll((all) => all.map((form) => form.getBoundingClientRect().x));
    expect(xs.length).toBeGreaterThan(3);
    expect(xs).toEqual(xs.toSorted((a, b) => sign * (a - b)));
  }
});

it("switches among the four variants, each with one arc from the root", async () => {
  const page = await opened("The old ferry left port");
  const [{ words }] = (await model.parse("The old ferry left port")).sentences;
  const labels = (keeps: (head: number, w: number) => boolean) =>
    words.map(({ head, deprel }, w) => (w === 0 ? "" : keeps(head as number, w) ? deprel : "dep"));
  const expected = {
    "flat-orig": [[0, 1, 2, 3, 4], labels((head) => head !== 0)],
    "flat-direct": [[0, 1, 2, 3, 4], labels((head, w) => head === w)],
    "flat-none": [[0, 1, 2, 3, 4], labels(() => false)],
    "full-orig": [words.map(({ head }) => head), words.map(({ head, deprel }) => (head === 0 ? "" : deprel))],
  };
  for (const [name, arcs] of Object.entries(expected)) {
    await page.getByRole("radio", { name }).check();
    const heads = await page.locator("[data-head]").evaluateAll((all) => all.map((arc) => Number(arc.dataset.head)));
    expect([heads, await page.locator(".label").allTextContents()]).toEqual(arcs);
    expect(await page.locator("g.root").count()).toBe(1);
  }
});

it("adds and removes boundaries by click, keeps them at another threshold, and downloads them", async () => {
  const page = await opened(`${TWO}\n\n下雨了。回家吧。`);
  await page.getByRole("button", { name: "left", exact: true }).click();
  await page.getByRole("button", { name: ".", exact: true }).click();
  const edited = ["The ferry left", "at dawn. Nobody waved.", "下雨了。", "回家吧。"];
  await page.getByRole("slider").press("ArrowLeft");
  await settled(page);
  expect(await sentencesOn(page)).toEqual(edited);
  expect(await downloaded(page, "Download examples")).toBe(
    "The ferry left\nat dawn. Nobody waved.\n\n下雨了。\n回家吧。\n",
  );

  const { value: document } = await readConllu([(await downloaded(page, "Download CoNLL-U")).split("\n")]).next();
  expect(document.text).toBe(`${TWO}\n\n下雨了。回家吧。`);
  for (const [s, text] of edited.entries()) {
    expect(document.sentences[s].text).toBe(text);
    expect(document.sentences[s].words).toContainEqual(expect.objectContaining({ head: 0, deprel: "root" }));
  }
  await page.getByRole("button", { name: "Undo my changes" }).click();
  expect((await sentencesOn(page))[0]).toBe("The ferry left at dawn.");
});

it("works by keyboard alone, with arrows that follow the script", async () => {
  const page = await opened("وصل القطار متأخرا");
  const onWord = () => page.evaluate(() => document.activeElement?.hasAttribute("data-end"));
  for (let stops = 0; stops < 12 && !(await onWord()); stops++) await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  expect(await sentencesOn(page)).toEqual(["وصل القطار", "متأخرا"]);
  await settled(page);
  await page.keyboard.press("Space");
  expect(await sentencesOn(page)).toEqual(["وصل القطار متأخرا"]);
});

it("fits a phone, and takes taps", async () => {
  const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
  const page = await opened(`${TWO}\n\n${SAMPLES.Arabic}\n\n${"a".repeat(300)}`, phone);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByRole("button", { name: "ferry" }).tap();
  expect((await sentencesOn(page))[0]).toBe("The ferry");
});

it("shows markup as text", async () => {
  const text =
    '<img src=x onerror="document.title=1"> <script>document.title=1</script> &amp; </text></svg><b>bold</b>';
  const page = await opened(text);
  expect((await sentencesOn(page)).join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  expect((await page.locator(".form").allTextContents()).join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  expect([await page.locator("main :is(img, script, b)").count(), await page.title()]).toEqual([0, "fasila"]);
});

it("reads a dropped or chosen file, and says what is wrong with another", async () => {
  const page = await opened("");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "note.txt"));
    return transfer;
  }, "\ufeffFirst part\r\n\r\nSecond part\r\n");
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect.poll(() => sentencesOn(page)).toEqual(["First part", "Second part"]);

  const choose = (buffer: Buffer) => page.setInputFiles("#file", { name: "a.txt", mimeType: "text/plain", buffer });
  await choose(Buffer.from("\ufeffمرحبا", "utf16le"));
  await expect.poll(() => sentencesOn(page)).toEqual(["مرحبا"]);
  await choose(Buffer.from("caf\xe9 noir", "latin1"));
  await expect.poll(() => page.locator("#error").textContent()).toMatch(/a.txt is not plain text/);
  await choose(Buffer.from(`${"字".repeat(50)}\n`.repeat(7000)));
  await expect.poll(() => page.locator("#error").textContent()).toMatch(/larger than 1 MB/);
  expect(await sentencesOn(page)).toEqual([]);
});

it("shows a long text a part at a time, and downloads all of it", async () => {
  const page = await opened(Array.from({ length: 45 }, (_, n) => `Item ${n}`).join("\n\n"));
  expect(await sentencesOn(page)).toHaveLength(30);
  expect((await downloaded(page, "Download CoNLL-U")).match(/\t0\troot\t/g)).toHaveLength(45);
  await page.getByRole("button", { name: "Show more" }).click();
  expect(await sentencesOn(page)).toHaveLength(45);
});

it("does no work for a form on another origin", async () => {
  const page = await browser.newPage();
  await page.goto(`${url.replace("127.0.0.1", "localhost")}/health`);
  await page.setContent(`<form method="post" action="${url}/process?tokenizer"><input name="data" value="a"></form>`);
  const [response] = await Promise.all([page.waitForResponse(/process/), page.getByRole("textbox").press("Enter")]);
  expect(response.status()).toBe(403);
});
