import { type DownstreamResult, goldEnds, type Parser, parseGoldWords } from "../eval/downstream.ts";
import type { Condition } from "../tree/conditions.ts";
import type { Document, Sentence } from "../tree/document.ts";
import type { Context, Ends } from "./context.ts";
import { stage } from "./progress.ts";
import { withGivenEnds } from "./scoring.ts";
import { paragraphEnds } from "./splits.ts";
import { fingerprint, hashOf } from "./store.ts";

/** Systems agree on most sentences, so each is parsed once. */
function remembering({ parser }: Context): Parser {
  const parsed = new Map<string, Promise<Sentence[]>>();
  const parse = async (sentence: Sentence): Promise<Sentence> => {
    const key = [sentence.text, ...sentence.words.map(({ form }) => form)].join("\t");
    if (!parsed.has(key))
      parsed.set(
        key,
        parser.open().then((model) => model.annotate([sentence])),
      );
    const [{ words }] = await (parsed.get(key) as Promise<Sentence[]>);
    return {
      ...sentence,
      words: sentence.words.map((word, w) => ({ ...word, head: words[w].head, deprel: words[w].deprel })),
    };
  };
  return (sentences) => Promise.all(sentences.map(parse));
}

/** Parses the gold words in each system's sentences, between no segmentation and the gold one. */
export async function parseDownstream(
  documents: Document[],
  condition: Condition,
  systems: [name: string, ends: Ends][],
  context: Context,
): Promise<(DownstreamResult & { condition: Condition })[]> {
  const all: typeof systems = [["none", documents.map(paragraphEnds)], ...systems, ["gold", goldEnds(documents)]];
  const advance = stage(all.length, 0, context.onProgress);
  const parser = remembering(context);
  const results = [];
  for (const [segmentation, found] of all) {
    advance(Number(results.length > 0), `downstream parsing: ${segmentation}, ${condition}`);
    const ends = withGivenEnds(documents, found);
    const key = hashOf("downstream", context.parser.weights, fingerprint(documents), ends);
    const scores = await context.store.keep(key, async () => {
      const { sentences, las, uas, ls } = await parseGoldWords(documents, ends, parser);
      return { sentences: sentences.system, las: las.f1, uas: uas.f1, ls: ls.f1 };
    });
    results.push({ condition, segmentation, ...scores });
  }
  return results;
}
