import type { Chat } from "../../endpoint/client.ts";
import type { Reply } from "../../endpoint/completion.ts";
import type { Utterance, Variety } from "../input/utterance.ts";
import { prompts } from "./prompts.ts";

const isDigit = /\p{Nd}/u;
/** Decimal digits come in runs of ten from zero, in every script. */
function westernDigit(digit: string): string {
  let value = 0;
  while (isDigit.test(String.fromCodePoint((digit.codePointAt(0) as number) - value - 1))) value++;
  return String(value % 10);
}

/**
 * The numbers of the lines that a reply says open a topic, or undefined if it says nothing of use. It may wrap them
 * in prose or a code block, list whole segments or ranges, repeat or disorder them, or break off.
 */
export function readOpenings({ text, truncated }: Reply, lines: number): number[] | undefined {
  let answer = text.replace(/\p{Nd}/gu, westernDigit);
  if (truncated) answer = answer.replace(/(?<!\d)\d+$/, "");

  const open = answer.search(/\[[\s"\d[{\]]/);
  if (open < 0 && !/^[\d\s,،.–-]*$/.test(answer)) return undefined;
  const close = answer.lastIndexOf("]");
  const list = answer.slice(open + 1, close > open ? close : undefined);
  const item = list.includes("{")
    ? /"(?:line|start|first|from|begin)\w*"\s*:[\s"[]*(\d+)/g
    : /^\s*\[/.test(list)
      ? /\[[\s"]*(\d+)/g
      : /(\d+)(?:\s*[-–]\s*\d+)?/g;
  const numbers = Array.from(list.matchAll(item), (match) => Number(match[1])).filter(
    (line) => line >= 1 && line <= lines,
  );
  if (numbers.length === 0 && !(close > open && list.trim() === "")) return undefined;
  return [...new Set(numbers)].sort((a, b) => a - b);
}

const AGAIN = "That is not a JSON array of line numbers. Reply with only the array.";

interface Asking {
  draft?: number[];
  variety?: Variety;
  signal?: AbortSignal;
  warn?: (message: string) => void;
}

/** The boundaries that a language model names. A reply of no use is sent back once, and then counts as none. */
export async function askBoundaries(
  chat: Chat,
  utterances: Utterance[],
  { draft, variety, signal, warn }: Asking,
): Promise<number[]> {
  const boundaries: number[] = [];
  for (const { messages, first, end, from } of prompts(utterances, draft, variety)) {
    const limits = { maxTokens: 32 + 4 * (end - first), signal };
    const reply = await chat(messages, limits);
    let openings = readOpenings(reply, end - first);
    if (!openings) {
      messages.push({ role: "assistant", content: reply.text.slice(0, 200) }, { role: "user", content: AGAIN });
      openings = readOpenings(await chat(messages, limits), end - first);
    }
    if (!openings)
      warn?.(`the language model gave no usable reply for utterances ${first + 1} to ${end}, so they are not split`);
    while ((boundaries.at(-1) ?? 0) >= from) boundaries.pop();
    boundaries.push(...(openings ?? []).map((line) => first + line - 1).filter((at) => at >= from));
  }
  return boundaries;
}
