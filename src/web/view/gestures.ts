/** Keys and drops, anywhere on the page. */

/** The browser's own undo knows only the text box, so the page's takes its place. */
export function listenToUndo(move: (direction: -1 | 1) => void): void {
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // On an Arabic keyboard the key of Z types another letter.
    const key = (/^[\x20-\x7e]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    move(key === "y" || event.shiftKey ? 1 : -1);
  });
  document.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    move(event.inputType === "historyRedo" ? 1 : -1);
  });
}

/** Takes a file, or text from outside the page. The text box takes dropped text itself. */
export function listenToDrops(onDrop: (dropped: File | string) => void): void {
  let isOwn = false;
  for (const type of ["dragstart", "dragend"])
    document.addEventListener(type, () => {
      isOwn = type === "dragstart";
    });
  document.addEventListener("dragover", (event) => {
    if (!isOwn) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file && event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    const dropped = file ?? event.dataTransfer?.getData("text/plain");
    if (dropped && (file || !isOwn)) onDrop(dropped);
  });
}
