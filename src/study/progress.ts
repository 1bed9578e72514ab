export interface ProgressEvent {
  /** What is being done. */
  task: string;
  /** From 0 to 1, within the stage. */
  fraction: number;
  secondsLeft?: number;
}

export type OnProgress = (event: ProgressEvent) => void;

/** Follows one stage of `total` work, of which `done` was found in the cache. The function adds work to what is done. */
export function stage(total: number, done: number, onProgress: OnProgress): (work: number, task: string) => void {
  let left = total - done;
  // The pace is taken from the first work on, since the wait for it is mostly start-up.
  let first: { time: number; left: number } | undefined;
  return (work, task) => {
    const time = performance.now() / 1000;
    left = Math.max(left - work, 0);
    if (work > 0) first ??= { time, left };
    const secondsLeft = first && first.left > left ? (left * (time - first.time)) / (first.left - left) : undefined;
    onProgress({ task, fraction: 1 - left / (total || 1), secondsLeft });
  };
}
