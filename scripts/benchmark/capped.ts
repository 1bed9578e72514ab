import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { FASILA } from "./tools.ts";

export interface Run {
  args: string[];
  input: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;
  /** The most seconds of processor time. */
  seconds: number;
  /** How many seconds pass before any output is read. */
  stall?: number;
  onOutput?(chunk: string): void;
}

const MOST_BYTES = 2 ** 31;

/** Pipes an input through the command on two threads, under caps on memory and processor time. */
export async function capped({ args, input, seconds, stall = 0, onOutput }: Run) {
  const limits = ["prlimit", `--data=${MOST_BYTES}`, `--cpu=${Math.ceil(seconds)}`];
  const child = spawn("time", ["-qf", "%U %S %M", ...limits, process.execPath, FASILA, ...args, "--threads", "2"]);
  const [closed, messages] = [once(child, "close"), text(child.stderr)];
  const read = async (): Promise<void> => {
    // A paused stream that nobody listens to is drained when its process ends.
    child.stdout.setEncoding("utf8").on("readable", () => {});
    await Promise.race([setTimeout(1000 * stall, undefined, { ref: false }), closed]);
    for await (const chunk of child.stdout) onOutput?.(chunk);
  };
  // A refusal closes the pipe early.
  await Promise.all([pipeline(Readable.from(input), child.stdin).catch(() => {}), read()]);
  const lines = (await messages).trim().split("\n");
  const [user, system, kilobytes] = (lines.pop() as string).split(" ").map(Number);
  return { status: (await closed)[0] as number, messages: lines, seconds: user + system, megabytes: kilobytes / 1024 };
}
