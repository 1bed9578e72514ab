import type { Sentence } from "../../document/document.ts";
import { goldEnds, type Parser, parseGoldWords } from "../../eval/downstream.ts";
import type { StudyContext, SystemPredictions, Tests } from "../context.ts";
import { paragraphEnds } from "../plan/splits.ts";
import { stage } from "../progress.ts";
import type { Results } from "../results/results.ts";
import { withGivenEnds } from "../results/scoring.ts";
import { fingerprint, hashOf } from "../store.ts";

/** Caches parses, since systems agree on most sentences. */
function remembering({ parser }: StudyContext): Parser {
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

/** Parses the gold words in the sentences of each system's first seed, between no segmentation and the gold one. */
export async function parseDownstream(
  tests: Tests,
  entries: SystemPredictions[],
  context: StudyContext,
): Promise<Results["downstream"]> {
  const { store, parser, onProgress } = context;
  const advance = stage(entries.length + 2 * tests.size, 0, onProgress);
  const scores = [];
  for (const [condition, documents] of tests) {
    const parse = remembering(context);
    const segmentations = [
      { system: "none", seeds: [documents.map(paragraphEnds)] },
      ...entries.filter((entry) => entry.condition === condition),
      { system: "gold", seeds: [goldEnds(documents)] },
    ];
    for (const { system, seeds } of segmentations) {
      advance(Number(scores.length > 0), `downstream parsing: ${system}, ${condition}`);
      const ends = withGivenEnds(documents, seeds[0]);
      const figures = await store.keep(
        hashOf("downstream", parser.identity, fingerprint(documents), ends),
        async () => {
          const { sentences, las, uas, ls } = await parseGoldWords(documents, ends, parse);
          return { sentences: sentences.system, las: las.f1, uas: uas.f1, ls: ls.f1 };
        },
      );
      scores.push({ condition, segmentation: system, ...figures });
    }
  }
  return { parser: parser.name, scores };
}
