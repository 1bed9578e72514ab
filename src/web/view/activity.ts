/** Work that takes time. Its progress and its errors stand at the foot of the window, so they are always in view. */
import { byId, html } from "./elements.ts";

/** After this long without progress, the user is told, and may start again. The work itself goes on. */
const SILENT_SECONDS = 15;

export interface ActivityContext {
  signal: AbortSignal;
  /** `share` runs from 0 to 1. */
  report(share?: number, detail?: string): void;
}

const running = new Set<Activity>();

function button(name: string, onClick: () => void): HTMLElement {
  const made = html("button", { type: "button" }, [name]);
  made.addEventListener("click", onClick);
  return made;
}

/** One kind of work. A new run takes the place of the last. */
export class Activity {
  private readonly row = html("div");
  private controller = new AbortController();
  private silence?: ReturnType<typeof setTimeout>;

  /** `onChange` is told when it starts and ends. */
  constructor(
    private readonly label: string,
    private readonly onChange?: () => void,
  ) {}

  get isRunning(): boolean {
    return running.has(this);
  }

  private setRunning(isRunning: boolean): void {
    if (isRunning) running.add(this);
    else running.delete(this);
    document.body.ariaBusy = String(running.size > 0);
    this.onChange?.();
  }

  cancel(): void {
    this.controller.abort();
    clearTimeout(this.silence);
    this.row.remove();
    this.setRunning(false);
  }

  private show(kind: string, children: HTMLElement[]): void {
    this.row.className = `activity ${kind}`;
    this.row.replaceChildren(...children);
    if (!this.row.isConnected) byId("activities").append(this.row);
  }

  async run(work: (progress: ActivityContext) => Promise<void>): Promise<void> {
    this.cancel();
    this.controller = new AbortController();
    const { signal } = this.controller;
    const warn = (message: string): void =>
      this.show("failed", [
        html("p", { role: "alert" }, [message]),
        button("Try again", () => this.run(work)),
        button(this.isRunning ? "Stop" : "Dismiss", () => this.cancel()),
      ]);
    const stop = button("Stop", () => {
      this.cancel();
      warn(`${this.label} was stopped.`);
    });
    const [text, bar] = [html("p"), html("progress", { "aria-label": this.label })];
    const report: ActivityContext["report"] = (share, detail) => {
      if (signal.aborted) return;
      text.textContent = detail ? `${this.label}: ${detail}` : this.label;
      if (share !== undefined) bar.setAttribute("value", String(share));
      if (!bar.isConnected) this.show("", [text, bar, stop]);
      clearTimeout(this.silence);
      this.silence = setTimeout(
        () => warn(`${this.label}: no answer for ${SILENT_SECONDS} seconds. The server may be busy, or stuck.`),
        1000 * SILENT_SECONDS,
      );
    };
    this.setRunning(true);
    report();
    const failure = await work({ signal, report }).catch((error: Error) => error);
    if (signal.aborted) return;
    this.cancel();
    if (failure) warn(`${this.label} failed: ${failure.message}.`);
  }
}
