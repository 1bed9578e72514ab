import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const withSmall = ([task, ...args]: string[]): string[] => [main, task, "--model", "small", ...args];

/** Runs a command with the small model, to its end. */
export function fasila(args: string[], input: string | Uint8Array = "") {
  return spawnSync(process.execPath, withSmall(args), { input, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** Starts a command with the small model, and leaves its input open. */
export function started(args: string[]) {
  const child = spawn(process.execPath, withSmall(args));
  child.stdin.on("error", () => {});
  onTestFinished(() => void child.kill());
  return child;
}

export const linesOf = (output: string): string[] => output.split("\n").slice(0, -1);
export const recordsOf = (output: string) => linesOf(output).map((line) => JSON.parse(line));
