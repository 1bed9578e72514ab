/** The page. Whatever the user does becomes a step of the history, and the page is drawn from the present step. */
import type { Segment } from "../document/document.ts";
import type { Health } from "../server/schemas.ts";
import { conlluOf, examplesOf, save } from "./downloads.ts";
import { ask, askHealth } from "./requests.ts";
import { SAMPLES } from "./samples.ts";
import { checkSize, FORMATS, optionsFor, readFile } from "./sources.ts";
import { Storage } from "./storage.ts";
import { Activity, type ActivityContext } from "./view/activity.ts";
import { focusWord, listenToWords, wordAt } from "./view/cards.ts";
import { listenToText, showText } from "./view/editor.ts";
import { byId, counted, html } from "./view/elements.ts";
import { listenToDrops, listenToUndo } from "./view/gestures.ts";
import { Result } from "./view/result.ts";
import { DEFAULTS, listenToSettings, type PageSettings, showSettings } from "./view/settings.ts";
import { sharedEnds } from "./work/carry.ts";
import { withMark } from "./work/corrections.ts";
import { BLANK, type GivenText, History, type Steps, type Work } from "./work/history.ts";
import { Reading } from "./work/reading.ts";

const TYPING_MS = 200;

const storage = await Storage.open<{ history: Steps; settings: PageSettings }>().catch(() => undefined);
const stored = await storage?.load().catch(() => undefined);
const history = new History(stored?.history);
let settings: PageSettings = { ...DEFAULTS, ...stored?.settings };
let health: Health | undefined;
/** The source that was last sent to the server, and whether the sentences on the page are the whole answer. */
let asked = BLANK.source;
let isCurrent = false;

const result = new Result(() => settings);
const segmenting = new Activity("Finding sentences");
const opening = new Activity("Opening the file");
const exporting = new Activity("Making CoNLL-U", showButtons);
const formats = byId<HTMLSelectElement>("format");
const picker = byId<HTMLInputElement>("file");

const punctuates = (): boolean => settings.punctuate && health?.punctuates === true;

function showButtons(): void {
  const isReady = isCurrent && result.sentences.length > 0;
  const enabled = {
    undo: history.can(-1),
    redo: history.can(1),
    examples: isReady,
    conllu: isReady && !exporting.isRunning,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId<HTMLButtonElement>(id).disabled = !isEnabled;
}

async function findSentences({ signal, report }: ActivityContext): Promise<void> {
  if (health === undefined) {
    health = await askHealth(signal);
    result.parses = health.parses;
    showSettings(settings, health);
  }
  result.setPunctuate(punctuates());
  if (asked.text !== "") await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  signal.throwIfAborted();
  const { text } = asked;
  checkSize("the text", new Blob([text]).size, health.maxBody);
  const reading = new Reading(text);
  const request = { text, threshold: settings.threshold, punctuate: punctuates(), ...optionsFor(asked) };
  for await (const sentences of text === "" ? [] : ask<Segment | { text: string }>("segment", request, signal)) {
    for (const sentence of sentences) {
      // A transcript's answer opens with what was said, in which its offsets count.
      if ("start" in sentence) reading.add(sentence);
      else reading.source = sentence.text;
    }
    report(reading.reached / reading.source.length, counted(reading.proposals.length, "sentence"));
    result.offer(reading, history.work.corrections);
    byId("result").classList.toggle("stale", result.reading !== reading);
  }
  reading.isComplete = isCurrent = true;
  result.show(reading, history.work.corrections);
  result.findTopics();
  byId("result").classList.remove("stale");
  showButtons();
}

function segment(): void {
  const [{ source }, before] = [history.work, asked];
  const [head, tail] = sharedEnds(before.text, source.text);
  // Sentences stay in view through a small edit, but another text's must not pass for this one's.
  if (2 * (head + tail) < Math.max(before.text.length, source.text.length)) result.clear();
  [asked, isCurrent] = [source, false];
  byId("result").classList.add("stale");
  showButtons();
  segmenting.run(findSentences);
}

function keep(): void {
  const saving = storage?.save({ history: history.toStore(), settings }) ?? Promise.reject();
  saving.then(
    () => (byId("unsaved").hidden = true),
    () => (byId("unsaved").hidden = false),
  );
}

function show(): void {
  const { source, corrections } = history.work;
  showText(source.text);
  formats.value = source.format;
  if (source !== asked || health === undefined) segment();
  else result.show(result.reading, corrections);
  showButtons();
}

/** Changes the history, keeps it, and shows the outcome. */
function act(change: () => void): void {
  opening.cancel();
  change();
  keep();
  show();
}

const step = (changed: Partial<Work>): void => act(() => history.push({ ...history.work, cleared: false, ...changed }));

/** Another text starts without corrections. The same one keeps them. */
function replace(source: GivenText): void {
  step(source.text === history.work.source.text ? { source } : { source, corrections: [] });
}

const open = (file: File): Promise<void> =>
  opening.run(async ({ signal }) => {
    const source = await readFile(file, health?.maxBody);
    if (!signal.aborted) replace(source);
  });

function move(direction: -1 | 1): void {
  const focused = (document.activeElement as HTMLElement | null)?.dataset.place;
  if (history.can(direction)) act(() => history.move(direction));
  if (focused) focusWord(wordAt(Number(focused)));
}

const on = (id: string, type: string, listener: () => void): void => byId(id).addEventListener(type, listener);

listenToText((text, isKeystroke) => {
  const { source, corrections } = history.work;
  // A format that came with a file does not outlast its text.
  const isNew = !isKeystroke && sharedEnds(source.text, text).every((length) => 20 * length < source.text.length);
  const work = { source: { text, format: isNew ? "auto" : source.format }, corrections };
  act(() => (isKeystroke ? history.type(work, performance.now()) : history.push(work)));
});
listenToWords(
  byId("sentences"),
  (place, ends) => {
    step({ corrections: withMark(history.work.corrections, result.reading, place, ends) });
    focusWord(wordAt(place));
  },
  () => act(() => history.retract()),
);
listenToSettings((changed) => {
  settings = { ...settings, ...changed };
  keep();
  showSettings(settings, health);
  if ("threshold" in changed || "punctuate" in changed) segment();
  else result.drawTrees();
});
listenToUndo(move);
listenToDrops((dropped) => (typeof dropped === "string" ? replace({ text: dropped, format: "auto" }) : open(dropped)));
on("undo", "click", () => move(-1));
on("redo", "click", () => move(1));
on("reset", "click", () => step({ corrections: [] }));
on("clear", "click", () => {
  storage?.clear();
  act(() => history.push({ ...BLANK, cleared: true }));
});
on("format", "change", () => step({ source: { ...history.work.source, format: formats.value } }));
on("open", "click", () => picker.click());
on("file", "change", () => {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (file) open(file);
});
on("examples", "click", () => save("examples.txt", examplesOf(result.sentences)));
on("conllu", "click", () => {
  const { sentences, trees, parses } = result;
  exporting.run(async ({ signal, report }) => {
    const texts = parses ? sentences.map(({ text }) => text) : [];
    for await (const share of trees.fetch(texts, signal)) report(share, `${Math.floor(100 * share)}%`);
    save("sentences.conllu", await conlluOf(sentences, trees.known));
  });
});
addEventListener("beforeunload", (event) => {
  if (!byId("unsaved").hidden && history.work.corrections.length > 0) event.preventDefault();
});

for (const [value, label] of Object.entries(FORMATS)) formats.append(html("option", { value }, [label]));
for (const [name, text] of Object.entries(SAMPLES)) {
  const button = byId("samples").appendChild(html("button", { type: "button" }, [name]));
  button.addEventListener("click", () => replace({ text, format: "auto" }));
}
byId("controls").inert = false;
showSettings(settings);
show();
