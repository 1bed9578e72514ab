/** A sentence's card. Its words are one stop for the Tab key, and the arrow keys move among them. */
import { directionOf } from "../../text/direction.ts";
import type { Shown } from "../work/draft.ts";
import { tokensOf, withoutSpace } from "../work/reading.ts";
import { html } from "./elements.ts";

export function clockTime(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (count: number): string => String(count).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

/** Where in its source the sentence stands. */
function contextOf({ startTime, speaker, page, headings }: Shown): HTMLElement[] {
  const facts = [startTime !== undefined && clockTime(startTime), speaker, page && `page ${page}`, headings?.at(-1)];
  return facts.flatMap((fact) => (fact ? html("bdi", {}, [fact]) : []));
}

function endingOf({ score, isCut, closes }: Shown): HTMLElement {
  if (closes) return html("span", { class: "confidence" }, ["end of paragraph"]);
  if (isCut || score === undefined) return html("span", { class: "confidence yours" }, ["your boundary"]);
  const meter = html("meter", { value: score, "aria-hidden": "true" });
  return html("span", { class: "confidence" }, [meter, `confidence ${Math.round(100 * score)}%`]);
}

export function cardOf(sentence: Shown, index: number): HTMLElement {
  const { text, closes, joins, isCut } = sentence;
  const tokens = tokensOf(sentence);
  // Spans, unlike buttons, leave the text's own order alone where Arabic and Latin mix.
  const words = tokens.flatMap(({ start, end, to }, t) => {
    const isLast = t === tokens.length - 1;
    const [kind, title] = isLast
      ? [isCut ? "last cut" : "last", "Join the next sentence"]
      : joins.includes(to)
        ? ["joined", "You joined these. End a sentence here"]
        : ["", "End a sentence here"];
    const control = { role: "button", ...(t === 0 && { tabindex: 0 }), "data-place": to, title, class: kind };
    const word = html("span", isLast && closes ? {} : control, [text.slice(start, end)]);
    return isLast ? [word] : [word, text.slice(end, tokens[t + 1].start)];
  });
  const name = `Sentence ${index + 1}`;
  const dir = directionOf(text);
  return html("li", { class: "card" }, [
    html("p", { class: "caption" }, [html("span", {}, [name, ...contextOf(sentence)]), endingOf(sentence)]),
    html("p", { class: "words", dir, role: "toolbar", "aria-label": name, "aria-describedby": "help" }, words),
    html("p", { class: "punctuated", dir }),
    html("div", { class: "tree", dir, role: "group", "aria-label": `Tree of sentence ${index + 1}` }),
  ]);
}

export function showPunctuated(card: HTMLElement, text: string, punctuated = text): void {
  const line = card.querySelector(".punctuated") as HTMLElement;
  if (line.textContent === "" && withoutSpace(punctuated) !== withoutSpace(text)) line.textContent = punctuated;
}

export const wordAt = (place?: number): HTMLElement | null => document.querySelector(`[data-place="${place}"]`);

export function focusWord(word: HTMLElement | null | undefined): void {
  if (!word) return;
  word.parentElement?.querySelector("[tabindex]")?.removeAttribute("tabindex");
  word.tabIndex = 0;
  word.focus();
}

/** Calls `mark` when a word is clicked or pressed, and `retract` if that click was the first half of a double one. */
export function listenToWords(list: HTMLElement, mark: (place: number, ends: boolean) => void, retract: () => void) {
  let clicked: number | undefined;
  const toggle = (word: HTMLElement): number => {
    mark(Number(word.dataset.place), !word.classList.contains("last"));
    return Number(word.dataset.place);
  };
  // Chromium starts no selection in an element that takes the focus, so only one word does, and not while it is pressed.
  list.addEventListener("mousedown", ({ target }) => {
    const word = target as HTMLElement;
    if (word.dataset.place === undefined || word.tabIndex < 0) return;
    word.removeAttribute("tabindex");
    const listeners = new AbortController();
    const restore = (): void => {
      word.tabIndex = 0;
      listeners.abort();
    };
    for (const type of ["mouseup", "dragend"]) addEventListener(type, restore, { signal: listeners.signal });
  });
  list.addEventListener("click", ({ target, detail }) => {
    const [word, before] = [target as HTMLElement, clicked];
    const selection = getSelection() as Selection;
    clicked = undefined;
    if (selection.isCollapsed || !selection.containsNode(word, true) || detail === 0) {
      if (word.dataset.place !== undefined) clicked = toggle(word);
    } else if (detail === 2 && before !== undefined) {
      retract();
      selection.selectAllChildren(wordAt(before) as HTMLElement);
    }
  });
  list.addEventListener("keydown", (event) => {
    const word = event.target as HTMLElement;
    if (word.dataset.place === undefined || event.altKey || event.metaKey) return;
    const line = word.parentElement as HTMLElement;
    const words = [...line.querySelectorAll<HTMLElement>("[data-place]")];
    const [at, right] = [words.indexOf(word), line.dir === "rtl" ? -1 : 1];
    const next = { ArrowRight: at + right, ArrowLeft: at - right, Home: 0, End: words.length - 1 }[event.key];
    if (next !== undefined) focusWord(words[next]);
    else if (event.key === "Enter" || event.key === " ") toggle(word);
    else return;
    event.preventDefault();
  });
}
