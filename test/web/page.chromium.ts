import { readFile } from "node:fs/promises";
import type { BrowserContextOptions, Page, Route } from "playwright-core";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { launchChromium } from "../../scripts/checks/chromium.ts";
import type { Sentence } from "../../src/document/document.ts";
import { readConllu } from "../../src/formats/conll/conllu.ts";
import { load } from "../../src/pipeline/load.ts";
import { SAMPLES } from "../../src/web/samples.ts";
import { started } from "../server/client.ts";

const model = await load("small", { threads: 1 });
const url = await started(model, { maxBody: 1 });
const browser = await launchChromium();
afterAll(() => browser.close());

const TWO = "The ferry left at dawn. Nobody waved.";
const AS_FOUND = ["The ferry left at dawn.", "Nobody waved."];
const CORRECTED = ["The ferry left", "at dawn. Nobody waved."];
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const items = (count: number) => Array.from({ length: count }, (_, n) => `Item ${n}`).join("\n\n");

const settled = (page: Page) => page.locator("body[aria-busy=false]").waitFor();
const box = (page: Page) => page.getByRole("textbox", { name: "Text" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first();
const cardsOn = (page: Page) => page.locator(".words").allTextContents();
const sentencesOn = (page: Page) => settled(page).then(() => cardsOn(page));
const textsOf = async (text: string, threshold?: number) =>
  (await model.segment(text, { threshold })).map((sentence) => sentence.text);
const choose = (page: Page, content: string | Buffer, name = "a.txt") =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** A page with this text typed in. It must end with no error, having asked nothing of any other origin. */
async function opened(text: string, options?: BrowserContextOptions, prepare?: (page: Page) => unknown): Promise<Page> {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await prepare?.(page);
  await page.goto(url);
  await settled(page);
  if (text !== "") await box(page).fill(text);
  await settled(page);
  return page;
}

async function correct(page: Page): Promise<Page> {
  for (const word of ["left", "."]) await button(page, word).click();
  return page;
}

async function downloaded(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path(), "utf8");
}

async function drop(page: Page, name: string, content: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      return transfer;
    },
    [name, content],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

async function isInView(page: Page, selector: string): Promise<boolean> {
  await page.locator(selector).waitFor();
  const { y, height } = await page.locator(selector).boundingBox();
  return y >= 0 && y + height <= page.viewportSize().height;
}

/** Makes the server's next answer stop after so many items, until the result is called. With an error, it then fails. */
function holdAfter(method: "stream" | "streamTrees", count: number): (error?: Error) => void {
  let release: (error?: Error) => void;
  const held = new Promise<Error | undefined>((resolve) => (release = resolve));
  const original = model[method].bind(model);
  const spy = vi.spyOn(model, method).mockImplementationOnce(async function* (...given) {
    let sent = 0;
    for await (const item of original(...given)) {
      const error = sent++ === count && (await held);
      if (error) throw error;
      yield item;
    }
  });
  onTestFinished(() => {
    release();
    spy.mockRestore();
  });
  return release;
}

describe("the user's work", () => {
  it("is marked, and holds through thresholds, edits and reloads, until it is cleared", async () => {
    const page = await correct(await opened(TWO));
    expect(await page.locator(".cut, .joined").allTextContents()).toEqual(["left", "."]);
    await page.getByRole("slider").press("End");
    expect(await sentencesOn(page)).toEqual(CORRECTED);
    await box(page).fill(`Then ${TWO} `);
    await page.reload();
    expect(await sentencesOn(page)).toEqual([`Then ${CORRECTED[0]}`, CORRECTED[1]]);
    expect([await box(page).inputValue(), await page.getByRole("slider").inputValue()]).toEqual([
      `Then ${TWO} `,
      "0.99",
    ]);
    await button(page, "Undo").click();
    expect(await sentencesOn(page)).toEqual(CORRECTED);

    await button(page, "Clear").click();
    await page.reload();
    expect([await sentencesOn(page), await box(page).inputValue()]).toEqual([[], ""]);
    expect(await button(page, "Undo").isDisabled()).toBe(true);
  });

  it("is undone and redone a step at a time, whatever replaced it", async () => {
    const page = await correct(await opened(TWO));
    const pressed = (key: string) => page.keyboard.press(key).then(() => sentencesOn(page));
    expect(await pressed("Control+z")).toEqual(["The ferry left", "at dawn.", "Nobody waved."]);
    await box(page).focus();
    expect(await pressed("Control+z")).toEqual(AS_FOUND);
    await pressed("Control+Shift+Z");
    expect(await pressed("Control+y")).toEqual(CORRECTED);
    for (const name of ["Reset my corrections", "Chinese", "Clear"]) {
      await button(page, name).click();
      expect(await sentencesOn(page)).not.toEqual(CORRECTED);
      expect(await pressed("Control+z")).toEqual(CORRECTED);
    }
  });

  it("is each tab's own", async () => {
    const page = await correct(await opened(TWO));
    const other = await page.context().newPage();
    await other.goto(url);
    expect(await sentencesOn(other)).toEqual(CORRECTED);
    await button(other, "Chinese").click();
    await settled(other);
    await page.reload();
    expect(await sentencesOn(page)).toEqual(CORRECTED);
  });

  it("is said not to be kept, where the browser stores nothing", async () => {
    const page = await opened(TWO, {}, (own) => own.addInitScript("indexedDB.open = () => { throw new Error() }"));
    expect(await sentencesOn(page)).toEqual(AS_FOUND);
    expect(await page.getByRole("alert").textContent()).toMatch(/cannot keep your work/);
  });

  it("is not changed by selecting words, or by dragging them", async () => {
    const page = await opened(TWO);
    const selected = () => page.evaluate(() => getSelection().toString());
    await button(page, "ferry").dblclick({ delay: 30 });
    expect([await sentencesOn(page), await selected()]).toEqual([AS_FOUND, "ferry"]);
    const { x, y, width } = await button(page, "dawn").boundingBox();
    const drag = async (from: number, to: number, down: number) => {
      await page.mouse.move(from, y + 15);
      await page.mouse.down();
      await page.mouse.move(to, y + 15 + down, { steps: 4 });
      await page.mouse.up();
    };
    await drag(x + 1, x + width - 1, 0);
    expect([await sentencesOn(page), await selected()]).toEqual([AS_FOUND, "dawn"]);
    await drag(x + 20, x + 80, 40);
    expect([await sentencesOn(page), await box(page).inputValue()]).toEqual([AS_FOUND, TWO]);
  });
});

describe("a long text", () => {
  it("shows its sentences and its progress as they come, and never the last text's", async () => {
    const page = await opened(TWO, PHONE);
    const release = holdAfter("stream", 10);
    await choose(page, items(40));
    await expect.poll(() => page.locator("#status").textContent()).toBe("10 sentences so far");
    expect((await cardsOn(page))[0]).toBe("Item 0");
    const bar = "progress[aria-label='Finding sentences']";
    expect(Number(await page.locator(bar).getAttribute("value"))).toBeCloseTo(0.22, 1);
    expect([await isInView(page, bar), await button(page, "Download examples").isDisabled()]).toEqual([true, true]);
    release();
    expect(await sentencesOn(page)).toHaveLength(30);
  });

  it("is shown a part at a time, and downloaded whole and once", async () => {
    const page = await opened(items(45));
    const release = holdAfter("streamTrees", 3);
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    await button(page, "Download CoNLL-U").dblclick();
    await page.getByText("Making CoNLL-U: 20%").waitFor();
    expect(await button(page, "Download CoNLL-U").isDisabled()).toBe(true);
    release();
    await settled(page);
    await button(page, "Show more").click();
    expect(await sentencesOn(page)).toHaveLength(45);
    await expect.poll(() => downloads.length).toBe(1);
    expect((await readFile(await downloads[0].path(), "utf8")).match(/\t0\troot\t/g)).toHaveLength(45);
  });

  it("has a list of topics to jump by", async () => {
    const topics = [0, 50].map((first) => `${JSON.stringify({ first, keywords: [`word${first}`] })}\n`).join("");
    const page = await opened(items(90), {}, (own) =>
      own.route("**/topics", (route) => route.fulfill({ contentType: "application/x-ndjson", body: topics })),
    );
    await page.getByRole("combobox", { name: "Go to a topic" }).selectOption("1");
    expect((await sentencesOn(page))[0]).toBe("Item 50");
    expect([await page.locator("h2").textContent(), await isInView(page, "h2")]).toEqual(["Topic 2word50", true]);
    await button(page, "Show earlier").click();
    expect((await sentencesOn(page))[0]).toBe("Item 20");
  });

  it("is not put in the text box whole, and is refused past the server's limit", async () => {
    const page = await opened("");
    await choose(page, `Start.${" ".repeat(900_000)}End.`);
    await page.getByText("only its start is shown").waitFor();
    expect((await sentencesOn(page)).join("").replaceAll(" ", "")).toBe("Start.End.");
    await choose(page, "word ".repeat(420_000));
    expect(await page.getByRole("alert").textContent()).toMatch(/a.txt is larger than 1 MB/);
    expect(await box(page).inputValue()).toMatch(/^Start\. {1,3000}…$/);
  });
});

describe("a failure", () => {
  it("is told in plain words and in view, and can be tried again", async () => {
    const page = await opened(items(20), PHONE);
    const html = { contentType: "text/html", body: "<h1>Proxy</h1>" };
    const failures: [(route: Route) => unknown, RegExp][] = [
      [(route) => route.fulfill({ ...html, status: 502 }), /: the server is not available \(status 502\)\.$/],
      [(route) => route.fulfill(html), /such as a sign-in page/],
      [(route) => route.fulfill({ status: 503, json: { error: "the server is busy" } }), /: the server is busy\.$/],
      [(route) => route.fulfill({ contentType: "application/x-ndjson", body: '{"text":' }), /connection broke/],
      [(route) => route.abort(), /cannot be reached/],
    ];
    for (const [f, [fail, message]] of failures.entries()) {
      await page.route("**/segment", fail, { times: 1 });
      await (f === 0 ? page.getByRole("slider").press("ArrowLeft") : button(page, "Try again").click());
      await settled(page);
      await page.evaluate((top) => scrollTo(0, top), f % 2 ? 0 : 2000);
      expect(await page.getByRole("alert").textContent()).toMatch(message);
      expect(await isInView(page, "[role=alert]:visible")).toBe(true);
    }
    expect(await button(page, "Download CoNLL-U").isDisabled()).toBe(true);
    await button(page, "Try again").click();
    expect([(await sentencesOn(page)).length, await page.getByRole("alert").count()]).toEqual([20, 0]);
  });

  it("in the middle of an answer leaves nothing to download", async () => {
    const page = await opened("");
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const release = holdAfter("stream", 1);
    await box(page).fill(TWO);
    await page.getByText("1 sentence so far").waitFor();
    release(new Error("crashed"));
    expect(await page.getByRole("alert").textContent()).toMatch(/the server failed|connection broke/);
    expect(await button(page, "Download examples").isDisabled()).toBe(true);
  });

  it("to answer at all is told too, from the page's first request on", async () => {
    const page = await opened("", {}, async (own) => {
      await own.clock.install();
      await own.route("**/health", (route) => route.abort(), { times: 1 });
    });
    expect(await page.getByRole("alert").textContent()).toMatch(/cannot be reached/);
    await page.route("**/segment", () => {}, { times: 1 });
    await Promise.all([page.waitForRequest("**/segment"), box(page).fill(TWO)]);
    await page.clock.fastForward(16_000);
    expect(await page.getByRole("alert").textContent()).toMatch(/no answer for 15 seconds/);
    await button(page, "Try again").click();
    expect(await sentencesOn(page)).toEqual(AS_FOUND);
  });
});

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

it("draws each sentence in its own direction, with its root's arc from the document's root", async () => {
  const page = await opened("أطلقت شركة Microsoft برنامج Visual Studio Code.\n\nHe said مرحبا بكم في بيتنا and left.");
  const rails = await page.locator("#sentences").boundingBox();
  for (const [index, [sign, side]] of (
    [
      [-1, "right"],
      [1, "left"],
    ] as const
  ).entries()) {
    const tree = page.locator(".tree").nth(index);
    const xs = await tree.locator(".form").evaluateAll((all) => all.map((form) => form.getBoundingClientRect().x));
    expect(xs.length).toBeGreaterThan(3);
    expect(xs).toEqual(xs.toSorted((a, b) => sign * (a - b)));
    const edge = await tree.locator(".root .arc").evaluate((arc, side) => arc.getBoundingClientRect()[side], side);
    expect(Math.abs(edge - rails.x - (side === "right" ? rails.width : 0))).toBeLessThan(5);
    const rail = (list: Element, side: string) => getComputedStyle(list).getPropertyValue(`border-${side}-width`);
    expect(await page.locator("#sentences").evaluate(rail, side)).toBe("3px");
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
  await correct(page);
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
  await page.getByRole("button", { name: "Reset my corrections" }).click();
  expect((await sentencesOn(page))[0]).toBe("The ferry left at dawn.");
});

it("works by keyboard alone, with arrows that follow the script", async () => {
  const page = await opened("وصل القطار متأخرا");
  const onWord = () => page.evaluate(() => document.activeElement?.hasAttribute("data-place"));
  for (let stops = 0; stops < 25 && !(await onWord()); stops++) await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  expect(await sentencesOn(page)).toEqual(["وصل القطار", "متأخرا"]);
  await settled(page);
  await page.keyboard.press("Space");
  expect(await sentencesOn(page)).toEqual(["وصل القطار متأخرا"]);
});

it("fits a phone, takes taps, and fits long trees when asked", async () => {
  const page = await opened(`${TWO}\n\n${SAMPLES.Arabic}\n\n${"a".repeat(300)}`, PHONE);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByRole("button", { name: "ferry" }).tap();
  expect((await sentencesOn(page))[0]).toBe("The ferry");
  const widest = () => page.locator(".tree").evaluateAll((all) => Math.max(...all.map((tree) => tree.scrollWidth)));
  expect(await widest()).toBeGreaterThan(360);
  await page.getByRole("checkbox", { name: "Fit long trees" }).check();
  expect(await widest()).toBeLessThan(360);
});

it("shows markup as text", async () => {
  const text =
    '<img src=x onerror="document.title=1"> <script>document.title=1</script> &amp; </text></svg><b>bold</b>';
  const page = await opened(text);
  await page.getByRole("combobox", { name: "Read as" }).selectOption("plain text");
  expect((await sentencesOn(page)).join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  expect((await page.locator(".form").allTextContents()).join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  expect([await page.locator("main :is(img, script, b)").count(), await page.title()]).toEqual([0, "fasila"]);
});

it("reads a dropped or chosen file, and says what is wrong with another", async () => {
  const page = await opened("");
  await drop(page, "note.txt", "\ufeffFirst part\r\n\r\nSecond part\r\n");
  expect(await sentencesOn(page)).toEqual(["First part", "Second part"]);
  await choose(page, Buffer.from("\ufeffمرحبا", "utf16le"));
  await expect.poll(() => sentencesOn(page)).toEqual(["مرحبا"]);
  await choose(page, Buffer.from("caf\xe9 noir", "latin1"));
  expect(await page.getByRole("alert").textContent()).toMatch(/a.txt is not plain text/);
  expect(await sentencesOn(page)).toEqual(["مرحبا"]);
});

it("reads Markdown, HTML and transcripts as prose, and carries corrections from one to another", async () => {
  const page = await opened("");
  const captions = () => page.locator(".caption bdi").allTextContents();
  await drop(page, "a.md", "# Port\n\nThe **ferry** left at [dawn](a.html). Nobody waved.\n");
  expect([await sentencesOn(page), await captions()]).toEqual([
    ["Port", ...AS_FOUND],
    expect.arrayContaining(["Port"]),
  ]);
  await drop(page, "a.HTML", "<h1>Port</h1><p>The <b>ferry</b> left at dawn. Nobody&nbsp;waved.<script>x()</script>");
  await settled(page);
  await correct(page);
  expect((await downloaded(page, "Download examples")).replace("\u00a0", " ")).toBe(
    `Port\n\n${CORRECTED.join("\n")}\n`,
  );
  await box(page).fill(
    `WEBVTT\n\n01:01.000 --> 01:03.000\n<v Ada>${AS_FOUND[0]}\n\n01:09.000 --> 01:10.000\n<v Bo>Hi.\n`,
  );
  expect(await sentencesOn(page)).toEqual(["The ferry left", "at dawn.", "Hi."]);
  expect(await captions()).toEqual(["1:01", "Ada", "Ada", "1:09", "Bo"]);
});

it("shows the lemmas, features and restored punctuation that the server gives", async () => {
  /** The server's own answer with some fields added, so that the test does not depend on what `small` has learnt. */
  const adding = (change: (item: Sentence) => void) => async (route: Route) => {
    const { punctuate, ...request } = route.request().postDataJSON();
    const response = await route.fetch({ postData: request });
    const items = (await response.text()).match(/.+/g).map((line) => JSON.parse(line));
    for (const item of items) change(Object.assign(item, punctuate && { punctuated: `${item.text.toUpperCase()}!` }));
    await route.fulfill({ response, body: items.map((item) => `${JSON.stringify(item)}\n`).join("") });
  };
  const page = await opened("geese flew", {}, async (own) => {
    await own.route("**/health", (route) =>
      route.fulfill({ json: { parses: true, punctuates: true, threshold: 0.5 } }),
    );
    await own.route(
      /segment|parse/,
      adding(({ words }) => words && Object.assign(words[0], { lemma: "goose", feats: "A=1|B=2" })),
    );
  });
  const notes = () => page.locator("[data-head]:first-child :is(.lemma, .feature)").allTextContents();
  expect(await notes()).toEqual(["goose", "A=1", "B=2"]);
  await page.getByRole("checkbox", { name: "Lemmas and features" }).uncheck();
  expect(await notes()).toEqual([]);
  await page.getByRole("checkbox", { name: "Restore punctuation" }).check();
  await settled(page);
  expect(await page.locator(".punctuated").allTextContents()).toEqual(["GEESE FLEW!"]);
  await button(page, "geese").click();
  await settled(page);
  expect(await page.locator(".punctuated").allTextContents()).toEqual(["GEESE!", "FLEW!"]);
});

it("does no work for a form on another origin", async () => {
  const page = await browser.newPage();
  await page.goto(`${url.replace("127.0.0.1", "localhost")}/health`);
  await page.setContent(`<form method="post" action="${url}/process?tokenizer"><input name="data" value="a"></form>`);
  const [response] = await Promise.all([page.waitForResponse(/process/), page.getByRole("textbox").press("Enter")]);
  expect(response.status()).toBe(403);
});
