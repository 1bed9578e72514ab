/** The list of sentences. It is drawn at once, and its trees and topics follow as the server gives them. */
import { firstIndex } from "../../prose/prose.ts";
import type { Direction } from "../../text/direction.ts";
import type { Topic } from "../../topics/topics.ts";
import { ask, Trees } from "../requests.ts";
import { type Corrections, marksIn } from "../work/corrections.ts";
import { draft, type Shown } from "../work/draft.ts";
import { Reading } from "../work/reading.ts";
import { Activity } from "./activity.ts";
import { drawArcs, type TreeStyle } from "./arcs.ts";
import { cardOf, clockTime, focusWord, showPunctuated } from "./cards.ts";
import { byId, counted, html, setChildren } from "./elements.ts";

/** So many sentences are shown, and parsed, at a time. */
const PAGE = 30;
const OPENING_LENGTH = 40;

export class Result {
  reading = new Reading("");
  sentences: Shown[] = [];
  trees = new Trees();
  /** Whether the server's model gives trees. */
  parses = false;
  /** The sentences from `first` up to `limit` have cards. */
  private first = 0;
  private limit = PAGE;
  private corrections = 0;
  /** With the place at which each starts. The last stay until the next arrive, so that cards do not jump. */
  private topics: { from: number; title: string }[] = [];
  /** By all that they show. An element that stays keeps the user's selection and focus. */
  private elements = new Map<string, HTMLElement>();
  private cards: HTMLElement[] = [];
  private readonly parsing = new Activity("Parsing");
  private readonly findingTopics = new Activity("Finding topics");
  private readonly list = byId("sentences");
  private readonly menu = byId<HTMLSelectElement>("topics");

  constructor(private readonly style: () => TreeStyle) {
    byId("more").addEventListener("click", () => this.turnTo(this.first, this.limit + PAGE, this.limit));
    byId("earlier").addEventListener("click", () => this.turnTo(this.first - PAGE, this.limit, this.first - 1));
    this.menu.addEventListener("change", () => this.jumpTo(Number(this.menu.value)));
  }

  clear(): void {
    [this.first, this.limit, this.trees] = [0, PAGE, new Trees(this.trees.punctuate)];
    this.setTopics([]);
    this.show(new Reading(""), []);
  }

  setPunctuate(punctuate: boolean): void {
    if (punctuate === this.trees.punctuate) return;
    this.parsing.cancel();
    [this.trees, this.elements] = [new Trees(punctuate), new Map()];
  }

  /** Shows more of a reading that is on its way. It replaces an older one only when it can fill that one's cards. */
  offer(reading: Reading, corrections: Corrections): void {
    const isReady =
      reading === this.reading
        ? this.sentences.length <= this.limit
        : reading.proposals.length >= this.first + this.cards.length;
    if (isReady) this.show(reading, corrections);
    else if (reading === this.reading) this.drawSummary();
  }

  show(reading: Reading, corrections: Corrections): void {
    if (reading !== this.reading) this.findingTopics.cancel();
    const marks = marksIn(reading, corrections);
    [this.reading, this.sentences, this.corrections] = [reading, draft(reading, marks), marks.size];
    if (this.first >= this.sentences.length) [this.first, this.limit] = [0, PAGE];
    this.draw();
  }

  private drawSummary(): void {
    const { reading, sentences, topics, corrections } = this;
    const parts = [
      reading.isComplete
        ? counted(sentences.length, "sentence")
        : `${counted(reading.proposals.length, "sentence")} so far`,
      reading.isComplete && topics.length > 0 && counted(topics.length, "topic"),
      corrections > 0 && counted(corrections, "correction"),
    ];
    byId("status").textContent = sentences.length > 0 ? parts.filter(Boolean).join(", ") : "";
    // A screen reader then waits for the whole count.
    byId("status").ariaBusy = String(!reading.isComplete);
    byId<HTMLButtonElement>("reset").disabled = corrections === 0;
  }

  private draw(): void {
    const { first, limit, sentences, topics, elements: old } = this;
    const element = (facts: unknown[], make: () => HTMLElement): HTMLElement => {
      const key = JSON.stringify(facts);
      return this.elements.set(key, old.get(key) ?? make()).get(key) as HTMLElement;
    };
    [this.elements, this.cards] = [new Map(), []];
    for (const [s, sentence] of sentences.slice(first, limit).entries()) {
      for (let t = firstIndex(topics, ({ from }) => from >= sentence.from); topics[t]?.from < sentence.to; t++) {
        const title = [`Topic ${t + 1}`, html("bdi", {}, [topics[t].title])];
        element([t, topics[t]], () => html("li", { class: "topic", id: `topic-${t}` }, [html("h2", {}, title)]));
      }
      this.cards.push(element([first + s, sentence], () => cardOf(sentence, first + s)));
    }
    setChildren(this.list, [...this.elements.values()]);

    // The document's root runs down each side on which a sentence begins.
    const result = byId("result");
    for (const side of ["ltr", "rtl"]) result.classList.toggle(side, !!this.list.querySelector(`.tree[dir=${side}]`));
    result.hidden = sentences.length === 0;
    byId("earlier").hidden = first === 0;
    byId("more").hidden = limit >= sentences.length;
    this.drawSummary();
    this.drawTrees();
    if (sentences.length === 0) this.parsing.cancel();
    else if (!this.parsing.isRunning) this.fetchTrees();
  }

  drawTrees(): void {
    const { variant, features } = this.style();
    const style = { variant, features };
    for (const [s, card] of this.cards.entries()) {
      const frame = card.querySelector(".tree") as HTMLElement;
      const { text, punctuated } = this.sentences[this.first + s];
      const tree = this.trees.known.get(text);
      // A sentence that the user has made gets its marks with its tree.
      showPunctuated(card, text, punctuated ?? tree?.punctuated);
      if (tree === undefined || frame.dataset.style === JSON.stringify(style)) continue;
      frame.dataset.style = JSON.stringify(style);
      frame.replaceChildren(drawArcs(tree.words, style, frame.dir as Direction));
    }
    const frames = [...this.list.querySelectorAll<HTMLElement>(".tree")];
    for (const frame of frames.filter((own) => own.scrollWidth > own.clientWidth)) frame.tabIndex = 0;
  }

  private fetchTrees(): void {
    const missing = (): string[] =>
      this.sentences.slice(this.first, this.limit).flatMap(({ text }) => (this.trees.known.has(text) ? [] : text));
    if (!this.parses || missing().length === 0) {
      this.parsing.cancel();
      return;
    }
    // The cards may change meanwhile.
    this.parsing.run(async ({ signal, report }) => {
      while (missing().length > 0) {
        for await (const share of this.trees.fetch(missing(), signal)) {
          report(share);
          this.drawTrees();
        }
      }
    });
  }

  findTopics(): void {
    const { proposals } = this.reading;
    const utterances = proposals.map(({ text, newParagraph, speaker }) =>
      newParagraph || speaker ? { text, newParagraph, speaker } : text,
    );
    if (utterances.length === 0) return;
    this.findingTopics.run(async ({ signal, report }) => {
      const found: Topic[] = [];
      for await (const topics of ask<Topic>("topics", { utterances }, signal)) {
        found.push(...topics);
        report();
      }
      this.setTopics(found);
      this.draw();
    });
  }

  private setTopics(found: (Topic & { keywords?: string[] })[]): void {
    const { proposals } = this.reading;
    this.topics = found.map(({ first, keywords = [] }) => ({
      from: proposals[first].from,
      title: keywords.join(" · "),
    }));
    const options = found.map(({ first }, t) => {
      const { text, startTime } = proposals[first];
      const name = this.topics[t].title || (text.length > OPENING_LENGTH ? `${text.slice(0, OPENING_LENGTH)}…` : text);
      const time = startTime === undefined ? "" : `${clockTime(startTime)} `;
      return html("option", { value: t }, [`${t + 1}. ${time}\u2068${name}\u2069`]);
    });
    this.menu.replaceChildren(html("option", { value: "", hidden: "" }, ["Go to a topic"]), ...options);
    this.menu.hidden = found.length < 2;
  }

  private turnTo(first: number, limit: number, focused: number): void {
    [this.first, this.limit] = [Math.max(first, 0), limit];
    this.draw();
    focusWord(this.cards[focused - this.first]?.querySelector<HTMLElement>("[data-place]"));
  }

  private jumpTo(topic: number): void {
    const at = firstIndex(this.sentences, ({ to }) => to > this.topics[topic].from);
    // With a page of cards from there on, the topic can stand at the top, and no tree that arrives pushes it down.
    if (at < this.first || at >= this.limit) this.first = at;
    this.limit = Math.max(this.first === at ? 0 : this.limit, at + PAGE);
    this.draw();
    byId(`topic-${topic}`)?.scrollIntoView();
  }
}
