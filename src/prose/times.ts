/** When speech is said. */

/** In seconds. */
export interface Times {
  startTime: number;
  endTime: number;
}

/** When the text from `start` to `end` is said. */
export interface TimedRange extends Times {
  start: number;
  end: number;
}

/** The time at an offset. Inside a range, each character is taken to last as long. */
export function timeAt({ start, end, startTime, endTime }: TimedRange, offset: number): number {
  const share = Math.min(1, Math.max(0, (offset - start) / (end - start)));
  return Math.round(1000 * (startTime + share * (endTime - startTime))) / 1000;
}

/** When the text from `start` to `end` is said, given the timed ranges that it touches. */
export function timesOf(touched: TimedRange[], start: number, end: number): Times {
  const startTime = timeAt(touched[0], start);
  // Speakers talk over each other, so the last range need not end last.
  return { startTime, endTime: touched.reduce((latest, range) => Math.max(latest, timeAt(range, end)), startTime) };
}
