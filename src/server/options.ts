import * as z from "zod";

const origins = z.string().refine((list) => list.split(",").every(isOrigin), {
  message: "expected origins such as https://example.org or http://localhost:5173, with no path, or *",
});

function isOrigin(text: string): boolean {
  return text === "*" || (URL.canParse(text) && new URL(text).origin === text);
}

export const serveOptions = z.strictObject({
  host: z.string().min(1).default("127.0.0.1").describe("the address to listen on; 0.0.0.0 is every one"),
  port: z.int().min(0).max(65535).default(8001).describe("the port to listen on; 0 takes a free one"),
  allowOrigin: origins.optional().describe("other origins whose pages may call the server, with commas between, or *"),
  allowHost: z
    .string()
    .regex(/^[\w.-]+(,[\w.-]+)*$/, "expected host names such as nlp.example.org, with no scheme or port")
    .optional()
    .describe("the host names that requests may use beside localhost, with commas between"),
  maxBody: z.number().positive().max(256).default(10).describe("the largest request, in megabytes"),
  tokenizer: z
    .string()
    .min(1)
    .optional()
    .describe("/chunk counts this tokenizer's tokens: a tokenizer.json, a folder or a Hugging Face repository"),
  queue: z.int().positive().default(256).describe("the most requests at work or waiting; others get 503"),
});

export type ServeOptions = z.input<typeof serveOptions>;
export type ServeSettings = z.output<typeof serveOptions>;
