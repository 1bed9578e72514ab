import { spawnSync } from "node:child_process";

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export const rounded = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en");

/** The median of the rounds' ratios, and their range. */
export function ratioCells(theirs: number[], ours: number[]): string[] {
  const ratios = ours.map((seconds, round) => theirs[round] / seconds);
  return [rounded(median(ratios)), `${rounded(Math.min(...ratios))}-${rounded(Math.max(...ratios))}`];
}

/** Runs a command under GNU time, and drops its output. */
export function timed(command: string[], input = ""): { seconds: number; megabytes: number } {
  const started = performance.now();
  const { status, stderr } = spawnSync("time", ["-f", "%M", ...command], {
    input,
    stdio: ["pipe", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}
