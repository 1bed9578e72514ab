/** Times as SRT and WebVTT write them. */

/** A pattern for `01:02:03,456` or `02:03.456`. People also leave out leading zeros and the fraction. */
export const TIMESTAMP = String.raw`(?:\d+:)?[0-5]?\d:[0-5]?\d(?:[.,]\d{1,3})?`;

export function parseTime(timestamp: string): number {
  const [clock, fraction = ""] = timestamp.split(/[.,]/);
  const seconds = clock.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
  return (1000 * seconds + Number(fraction.padEnd(3, "0"))) / 1000;
}

export function formatTime(seconds: number, decimalMark: "." | ","): string {
  const all = Math.round(1000 * seconds);
  const digits = (value: number, count = 2): string => String(Math.floor(value)).padStart(count, "0");
  const clock = [all / 3_600_000, (all / 60_000) % 60, (all / 1000) % 60].map((part) => digits(part));
  return clock.join(":") + decimalMark + digits(all % 1000, 3);
}
