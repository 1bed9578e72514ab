/** The text box. */
import { directionOf } from "../../text/direction.ts";
import { sharedEnds } from "../work/carry.ts";
import { byId } from "./elements.ts";

/** A browser takes many seconds to lay out more than this, so of such a text the box shows only the start. */
const MOST_CHARACTERS = 300_000;
const LONGEST_LINE = 50_000;
const PREVIEW = 2000;

const box = byId<HTMLTextAreaElement>("text");
let shown = "";

const isTooLong = (text: string): boolean =>
  text.length > MOST_CHARACTERS || text.split("\n").some((line) => line.length > LONGEST_LINE);

export function showText(text: string): void {
  box.dir = directionOf(text.slice(0, PREVIEW));
  if (text === shown) return;
  const [, tail] = sharedEnds(shown, text);
  shown = text;
  box.readOnly = isTooLong(text);
  byId("too-long").hidden = !box.readOnly;
  box.value = box.readOnly ? `${text.slice(0, PREVIEW)}…` : text;
  // After an undo, the caret stands where the text changed.
  const caret = box.readOnly || document.activeElement !== box ? 0 : box.value.length - tail;
  box.setSelectionRange(caret, caret);
}

/** `isKeystroke` tells typing from pasting, cutting and replacing a selection, which are steps of their own. */
export function listenToText(onEdit: (text: string, isKeystroke: boolean) => void): void {
  let hadSelection = false;
  box.addEventListener("beforeinput", () => {
    hadSelection = box.selectionStart !== box.selectionEnd;
  });
  box.addEventListener("input", (event) => {
    shown = box.value;
    onEdit(shown, !hadSelection && !/Paste|Cut|Drop|Drag/.test((event as InputEvent).inputType));
  });
  box.addEventListener("paste", (event) => {
    const { value, selectionStart, selectionEnd } = box;
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    const text = box.readOnly ? pasted : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    if (pasted === "" || !(box.readOnly || isTooLong(text))) return;
    event.preventDefault();
    onEdit(text, false);
  });
}
