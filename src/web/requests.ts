import type { Document, Sentence } from "../document/document.ts";

/** Paths are relative, so that the page also works under a proxy's prefix. */
export async function ask<Answer>(path: string, body?: object, signal?: AbortSignal): Promise<Answer> {
  const response = await fetch(path, { signal, ...(body && { method: "POST", body: JSON.stringify(body) }) }).catch(
    () => {
      throw new Error("the server cannot be reached");
    },
  );
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** The trees of sentences, by their text. Each is asked for once. */
export class Trees {
  readonly known = new Map<string, Sentence>();

  async fetch(texts: string[], signal?: AbortSignal): Promise<void> {
    const missing = [...new Set(texts)].filter((text) => !this.known.has(text));
    if (missing.length === 0) return;
    const text = missing.map((own) => own.replace(/\s+/g, " ")).join("\n");
    const { sentences } = await ask<Document>("parse", { text, presegmented: true }, signal);
    for (const [s, own] of missing.entries()) this.known.set(own, sentences[s]);
  }
}
