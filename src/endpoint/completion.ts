/** Reads a chat completion, and separates a model's answer from its thinking. */
import * as z from "zod";

export interface Reply {
  text: string;
  /** Whether the model was stopped at the limit of tokens. */
  truncated: boolean;
}

export interface Completion extends Reply {
  /** Whether some of the tokens went on thinking. */
  thought: boolean;
  /** Why the model or its host would not answer. */
  refusal?: string;
}

const part = z.object({ type: z.string(), text: z.string().nullish() });
const message = z.object({
  content: z.union([z.string(), z.array(part)]).nullish(),
  refusal: z.string().nullish(),
  reasoning: z.unknown().optional(),
  reasoning_content: z.unknown().optional(),
});
const completion = z.object({
  choices: z.array(z.object({ message, finish_reason: z.string().nullish() })).min(1),
  usage: z
    .object({ completion_tokens_details: z.object({ reasoning_tokens: z.number().nullish() }).nullish() })
    .nullish(),
});

/** Thinking that is left in the text. A chat template may have opened it already, and the limit may cut it off. */
const THINKING = /^[\s\S]*(?:<\/think>|\[\/THINK\])|^\s*(?:<think>|\[THINK\])[\s\S]*$/;

export const withoutThinking = (text: string): string => text.replace(THINKING, "");

/** Throws if `body` is not a chat completion. */
export function readCompletion(body: string): Completion {
  const { choices, usage } = completion.parse(JSON.parse(body));
  const [{ message, finish_reason }] = choices;
  const parts = Array.isArray(message.content) ? message.content : [{ type: "text", text: message.content }];
  const written = parts.map(({ type, text }) => (type === "text" && text) || "").join("");
  const text = withoutThinking(written);
  const thought =
    text !== written ||
    parts.some(({ type }) => type === "thinking") ||
    Boolean(message.reasoning || message.reasoning_content || usage?.completion_tokens_details?.reasoning_tokens);
  const refusal = message.refusal || (finish_reason === "content_filter" ? "its content filter stopped it" : undefined);
  return { text, truncated: finish_reason === "length", thought, refusal };
}
