import type { Segment } from "../document/document.ts";
import { decode } from "../formats/io/decoding.ts";
import type { Health } from "../server/schemas.ts";
import type { Variant } from "../tree/variants.ts";
import { listenToWords } from "./cards.ts";
import { conlluOf, examplesOf, save } from "./downloads.ts";
import { Draft } from "./draft.ts";
import { byId, html } from "./elements.ts";
import { ask } from "./requests.ts";
import { Result } from "./result.ts";
import { SAMPLES } from "./samples.ts";

const HINTS: Record<Variant, string> = {
  "full-orig": "Each sentence keeps its tree, and its main word hangs from the document root.",
  "flat-orig": "A sentence's first word hangs from the document root, and each other from the word before it.",
  "flat-direct": "Flat, and a word keeps its label only if its true head is the word before it.",
  "flat-none": "Flat, without labels: the arcs from the document root are all that is left.",
};
const TYPING_MS = 200;

const input = byId<HTMLTextAreaElement>("text");
const picker = byId<HTMLInputElement>("file");
const slider = byId<HTMLInputElement>("threshold");
const health = await ask<Health>("health");
let threshold = health.threshold;
let draft = new Draft("");
const result = new Result(health.parses);
let segmenting = new AbortController();
let tasks = 0;

/** Runs what the user asked for, and shows that the page is at work and what goes wrong. */
async function attempt(task: () => Promise<void>): Promise<void> {
  byId("error").textContent = "";
  document.body.ariaBusy = String(++tasks > 0);
  await task().catch((error: Error) => {
    byId("error").textContent = `That failed: ${error.message}.`;
  });
  document.body.ariaBusy = String(--tasks > 0);
}

function show(focused?: number): Promise<void> {
  const sentences = draft.sentences();
  byId("reset").hidden = draft.changes.size === 0;
  for (const id of ["conllu", "examples"]) byId<HTMLButtonElement>(id).disabled = sentences.length === 0;
  return result.show(sentences, focused);
}

async function segment(): Promise<void> {
  segmenting.abort();
  segmenting = new AbortController();
  const { signal } = segmenting;
  await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  const text = input.value;
  try {
    const { sentences } = await ask<{ sentences: Segment[] }>("segment", { text, threshold }, signal);
    if (text !== draft.text) draft = new Draft(text);
    draft.propose(sentences);
  } catch (error) {
    if (signal.aborted) return;
    // The last text's sentences must not pass for this one's.
    if (text !== draft.text) draft = new Draft("");
    await show();
    throw error;
  }
  await show();
}

async function open(file: File): Promise<void> {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield new Uint8Array(await file.arrayBuffer());
  }
  let text = "";
  try {
    for await (const part of decode(bytes())) text += part;
  } catch {
    throw new Error(`${file.name} is not plain text in UTF-8 or UTF-16; save it so, or paste its text`);
  }
  input.value = text;
  await segment();
}

const on = (id: string, type: string, task: () => Promise<void>): void =>
  byId(id).addEventListener(type, () => attempt(task));

on("text", "input", segment);
on("threshold", "input", () => {
  threshold = slider.valueAsNumber;
  byId("threshold-value").textContent = threshold.toFixed(2);
  return segment();
});
on("more", "click", () => result.showMore());
on("reset", "click", () => {
  draft.changes.clear();
  return show(result.sentences[0].tokens[0].end);
});
on("examples", "click", async () => save("examples.txt", examplesOf(result.sentences)));
on("conllu", "click", async () => {
  const [{ text }, { sentences, trees }] = [draft, result];
  if (health.parses) await trees.fetch(sentences.map((sentence) => sentence.text));
  save("sentences.conllu", await conlluOf(text, sentences, trees.known));
});
on("file", "change", async () => {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (file) await open(file);
});
byId("open").addEventListener("click", () => picker.click());
byId("variants").addEventListener("change", ({ target }) => {
  byId("variant-hint").textContent = HINTS[(target as HTMLInputElement).value as Variant];
  result.drawTrees();
});
listenToWords(byId("sentences"), (offset) => {
  draft.toggle(offset);
  attempt(() => show(offset));
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file && event.target === input) return;
  event.preventDefault();
  if (!file) input.value = event.dataTransfer?.getData("text/plain") || input.value;
  attempt(() => (file ? open(file) : segment()));
});

for (const [name, text] of Object.entries(SAMPLES)) {
  const button = byId("samples").appendChild(html("button", { type: "button" }, [name]));
  button.addEventListener("click", () => {
    input.value = text;
    attempt(segment);
  });
}
slider.valueAsNumber = threshold;
byId("threshold-value").textContent = threshold.toFixed(2);
byId("variant-hint").textContent = HINTS["full-orig"];
attempt(segment);
