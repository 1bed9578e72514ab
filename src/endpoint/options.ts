import * as z from "zod";

/** How to reach a language model. There is no default endpoint: no text is sent until the user names one. */
export const endpointOptions = z.strictObject({
  endpoint: z
    .url({ protocol: /^https?$/, error: "expected an http or https URL, such as http://127.0.0.1:8080/v1" })
    .optional()
    .describe("an OpenAI-compatible API to send the text to, such as http://127.0.0.1:8080/v1 (key: FASILA_API_KEY)"),
  llm: z.string().min(1).optional().describe("the language model's name at the endpoint"),
  timeout: z.number().positive().max(300).default(120).describe("seconds to wait for one reply"),
  retries: z.int().min(0).max(10).default(3).describe("further tries after a time-out or a passing fault"),
  cache: z.string().min(1).optional().describe("a folder in which to keep replies, so that none is asked for twice"),
});

export type EndpointOptions = z.input<typeof endpointOptions>;
