/** A sentence's card. Its words are one stop for the Tab key, and the arrow keys move among them. */
import type { Shown } from "./draft.ts";
import { directionOf, html } from "./elements.ts";

function confidenceOf({ score, closes }: Shown): HTMLElement {
  const value = score === undefined ? "your boundary" : `confidence ${Math.round(100 * score)}%`;
  const meter = html("meter", { value: score ?? 1, "aria-hidden": "true" });
  return html(
    "span",
    { class: "confidence" },
    closes ? ["end of paragraph"] : score === undefined ? [value] : [meter, value],
  );
}

export function cardOf(sentence: Shown, index: number): HTMLElement {
  const { text, start: offset, tokens, closes } = sentence;
  // Spans, unlike buttons, leave the text's own order alone where Arabic and Latin mix.
  const words = tokens.flatMap(({ start, end }, t) => {
    const isLast = t === tokens.length - 1;
    const title = isLast ? "Join the next sentence" : "End a sentence here";
    const control = { role: "button", tabindex: t === 0 ? 0 : -1, "data-end": end, title, class: isLast ? "last" : "" };
    const word = html("span", isLast && closes ? {} : control, [text.slice(start - offset, end - offset)]);
    return isLast ? [word] : [word, text.slice(end - offset, tokens[t + 1].start - offset)];
  });
  const name = `Sentence ${index + 1}`;
  const dir = directionOf(text);
  return html("li", { class: "card", "data-index": index }, [
    html("p", { class: "caption" }, [html("span", {}, [name]), confidenceOf(sentence)]),
    html("p", { class: "words", dir, role: "toolbar", "aria-label": name, "aria-describedby": "help" }, words),
    html("div", { class: "tree", dir, role: "group", "aria-label": `Tree of sentence ${index + 1}` }),
  ]);
}

export function focusWord(word: HTMLElement | null | undefined): void {
  if (!word) return;
  word.parentElement?.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  word.tabIndex = 0;
  word.focus();
}

/** Calls `toggle` with the offset at which a word ends, when it is clicked or pressed. */
export function listenToWords(list: HTMLElement, toggle: (offset: number) => void): void {
  list.addEventListener("click", ({ target }) => {
    const { end } = (target as HTMLElement).dataset;
    if (end !== undefined) toggle(Number(end));
  });
  list.addEventListener("keydown", (event) => {
    const word = event.target as HTMLElement;
    if (word.dataset.end === undefined || event.altKey || event.metaKey) return;
    const line = word.parentElement as HTMLElement;
    const words = [...line.querySelectorAll<HTMLElement>("[data-end]")];
    const [at, right] = [words.indexOf(word), line.dir === "rtl" ? -1 : 1];
    const next = { ArrowRight: at + right, ArrowLeft: at - right, Home: 0, End: words.length - 1 }[event.key];
    if (next !== undefined) focusWord(words[next]);
    else if (event.key === "Enter" || event.key === " ") word.click();
    else return;
    event.preventDefault();
  });
}
