/** The list of sentences. It is drawn at once, and its trees and topics follow as the server gives them. */
import type { Topic } from "../topics/topics.ts";
import type { Variant } from "../tree/variants.ts";
import { drawArcs } from "./arcs.ts";
import { cardOf, focusWord } from "./cards.ts";
import type { Shown } from "./draft.ts";
import { byId, directionOf, html } from "./elements.ts";
import { ask, Trees } from "./requests.ts";

/** So many sentences are shown, and parsed, at a time. */
const PAGE = 30;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export class Result {
  readonly trees = new Trees();
  sentences: Shown[] = [];
  private limit = PAGE;
  /** The last topics stay until the next arrive, so that cards do not jump under the pointer. */
  private topicStarts: number[] = [];
  private readonly list = byId("sentences");
  private pending = new AbortController();

  constructor(private readonly parses: boolean) {}

  private cards(): HTMLElement[] {
    return [...this.list.querySelectorAll<HTMLElement>(".card")];
  }

  drawTrees(): void {
    const variant = (document.querySelector("[name=variant]:checked") as HTMLInputElement).value as Variant;
    for (const [s, card] of this.cards().entries()) {
      const frame = card.querySelector(".tree") as HTMLElement;
      const tree = this.trees.known.get(this.sentences[s].text);
      if (tree === undefined) continue;
      frame.replaceChildren(drawArcs(tree.words, variant, frame.dir as "rtl" | "ltr"));
      if (frame.scrollWidth > frame.clientWidth) frame.tabIndex = 0;
    }
  }

  private drawTopics(): void {
    for (const heading of this.list.querySelectorAll(".topic")) heading.remove();
    for (const [s, card] of this.cards().entries()) {
      const t = this.topicStarts.indexOf(this.sentences[s].start);
      if (t >= 0) card.before(html("li", { class: "topic" }, [html("h2", {}, [`Topic ${t + 1}`])]));
    }
  }

  private async findTopics(signal: AbortSignal): Promise<void> {
    const utterances = this.sentences.map(({ text, newParagraph }) => ({ text, newParagraph }));
    const { topics } = await ask<{ topics: Topic[] }>("topics", { utterances }, signal);
    this.topicStarts = topics.map(({ first }) => this.sentences[first].start);
    this.drawTopics();
    byId("status").append(`, ${counted(topics.length, "topic")}`);
  }

  /** `focused` is the offset at which the word that keeps the focus ends. */
  async show(sentences: Shown[], focused?: number): Promise<void> {
    this.pending.abort();
    this.pending = new AbortController();
    const { signal } = this.pending;
    this.sentences = sentences;
    const visible = sentences.slice(0, this.limit);
    const result = byId("result");
    result.hidden = sentences.length === 0;
    result.dataset.side = directionOf(visible.map(({ text }) => text).join(""));
    byId("more").hidden = visible.length === sentences.length;
    byId("status").textContent = sentences.length > 0 ? counted(sentences.length, "sentence") : "";
    this.list.replaceChildren(...visible.map(cardOf));
    this.drawTrees();
    this.drawTopics();
    focusWord(this.list.querySelector<HTMLElement>(`[data-end="${focused}"]`));
    if (sentences.length === 0) return;
    const texts = this.parses ? visible.map(({ text }) => text) : [];
    await Promise.all([this.trees.fetch(texts, signal).then(() => this.drawTrees()), this.findTopics(signal)]).catch(
      (error) => {
        if (!signal.aborted) throw error;
      },
    );
  }

  showMore(): Promise<void> {
    const focused = this.sentences[this.limit].tokens[0].end;
    this.limit += PAGE;
    return this.show(this.sentences, focused);
  }
}
