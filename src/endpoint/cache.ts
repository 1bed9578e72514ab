import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { writeOutput } from "../formats/io/files.ts";
import { type Reply, withoutThinking } from "./completion.ts";

const FORMAT = 1;
/** Entries of 0.1.0 may hold a model's thinking, with or without an answer after it. */
const answer = z.string().transform(withoutThinking).pipe(z.string().regex(/\S/));
const entry = z.object({ format: z.literal(FORMAT), text: answer, truncated: z.boolean() });

/** The reply kept in `folder` for this request, or else a fresh one, which is then kept. */
export async function cached(folder: string, request: string, ask: () => Promise<Reply>): Promise<Reply> {
  const path = join(folder, `${createHash("sha256").update(request).digest("hex")}.json`);
  try {
    const { text, truncated } = entry.parse(JSON.parse(await readFile(path, "utf8")));
    return { text, truncated };
  } catch {
    // An entry that is missing, damaged or of another format is asked for again.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const reply = await ask();
    await writeOutput(path, [JSON.stringify({ format: FORMAT, ...reply })]);
    return reply;
  }
}
