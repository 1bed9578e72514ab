import { spawn } from "node:child_process";
import { once } from "node:events";
import { text as readAll } from "node:stream/consumers";
import { documentOfTexts, sentencesOfParagraphs } from "../../document/assemble.ts";
import { InputError } from "../../errors.ts";
import { SystemText } from "../../eval/system-text.ts";
import type { Rival } from "./rival.ts";

/** A shell command that reads the test set, with a blank line after each paragraph, and prints one sentence a line. */
export const commandRival = (name: string, command: string): Rival => ({
  name,
  family: "baseline",
  // The command line is not repeated, since it may hold a secret and reports get passed around.
  about: "A command of your own.",
  async run(documents, condition) {
    const began = performance.now();
    const child = spawn(command, { shell: true, env: { ...process.env, FASILA_CONDITION: condition } });
    // A command that stops reading is judged by its status and its output.
    child.stdin.on("error", () => {}).end(`${documents.map(({ text }) => text).join("\n\n")}\n`);
    const [output, errors, [status, signal]] = await Promise.all([
      readAll(child.stdout),
      readAll(child.stderr),
      once(child, "close"),
    ]);
    const seconds = (performance.now() - began) / 1000;
    if (status !== 0) {
      const said = errors.trim().split("\n").at(-1)?.slice(0, 300);
      throw new InputError(`it ended with ${signal ?? `status ${status}`}${said ? `: ${said}` : ""}`);
    }
    const system = new SystemText([documentOfTexts(sentencesOfParagraphs([output.split("\n")]))]);
    const ends = [];
    for (const document of documents) ends.push((await system.cover(document)).ends);
    await system.finish();
    return { ends, seconds };
  },
});
