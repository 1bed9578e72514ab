import { withWords } from "../document/assemble.ts";
import { PUNCTUATION } from "../document/conditions.ts";
import type { Document } from "../document/document.ts";
import { surfaceTokens } from "../document/spacing.ts";
import type { Documents } from "../formats/documents.ts";
import { followsPunctuation } from "./metrics/boundaries.ts";
import { percent } from "./metrics/counts.ts";

/** A run of punctuation tokens. `precision` is how often, in percent, a sentence ends in it. */
export interface Cluster {
  cluster: string;
  count: number;
  boundaries: number;
  precision: number;
}

export interface GenreStats {
  documents: number;
  paragraphs: number;
  sentences: number;
  tokens: number;
  words: number;
  punctuation: number;
  punctuationClusters: number;
  /** The percentage of tokens that are punctuation. */
  punctuationDensity: number;
  /** In tokens. */
  sentenceLength: number;
  punctuationBoundaries: number;
  wordBoundaries: number;
  /** The most frequent first. */
  clusters: Cluster[];
}

export interface CorpusStats {
  total: GenreStats;
  genres: Record<string, GenreStats>;
}

const ONLY_MARKS = new RegExp(`^(?:${PUNCTUATION.source}[\\p{M}\\p{Cf}]*)+$`, "u");

class GenreCounter {
  private readonly sizes = {
    documents: 0,
    paragraphs: 0,
    sentences: 0,
    tokens: 0,
    punctuation: 0,
    punctuationBoundaries: 0,
  };
  private readonly clusters = new Map<string, { count: number; boundaries: number }>();

  /** `sentences` holds each sentence's tokens. A cluster never runs on into the next sentence. */
  add(document: Document, sentences: string[][]): void {
    const { sizes } = this;
    const goesOn = document.continued;
    if (!goesOn) sizes.documents++;
    document.sentences.forEach(({ newParagraph, end }, i) => {
      if (newParagraph || (i === 0 && !goesOn)) sizes.paragraphs++;
      if (followsPunctuation(document.text, end)) sizes.punctuationBoundaries++;
      sizes.sentences++;
      sizes.tokens += sentences[i].length;
      let cluster = "";
      for (const token of sentences[i]) {
        if (ONLY_MARKS.test(token)) {
          cluster += token;
          sizes.punctuation++;
        } else {
          this.addCluster(cluster, 0);
          cluster = "";
        }
      }
      this.addCluster(cluster, 1);
    });
  }

  private addCluster(cluster: string, boundaries: number): void {
    if (cluster === "") return;
    const seen = this.clusters.get(cluster) ?? { count: 0, boundaries: 0 };
    this.clusters.set(cluster, { count: seen.count + 1, boundaries: seen.boundaries + boundaries });
  }

  stats(): GenreStats {
    const { punctuation, punctuationBoundaries, ...sizes } = this.sizes;
    const clusters = [...this.clusters]
      .map(([cluster, seen]) => ({ cluster, ...seen, precision: percent(seen.boundaries, seen.count) }))
      .sort((a, b) => b.count - a.count);
    return {
      ...sizes,
      words: sizes.tokens - punctuation,
      punctuation,
      punctuationClusters: clusters.reduce((sum, { count }) => sum + count, 0),
      punctuationDensity: percent(punctuation, sizes.tokens),
      sentenceLength: sizes.tokens / (sizes.sentences || 1),
      punctuationBoundaries,
      wordBoundaries: sizes.sentences - punctuationBoundaries,
      clusters,
    };
  }
}

/** The corpus tables of the AraSeg paper. Tokens are the corpus's own where it has them, and otherwise ours. */
export async function corpusStats(documents: Documents): Promise<CorpusStats> {
  const total = new GenreCounter();
  const genres = new Map<string, GenreCounter>();
  for await (const document of documents) {
    const tokens = document.sentences.map((sentence) =>
      surfaceTokens(withWords(sentence, document.text)).map(({ form }) => form),
    );
    total.add(document, tokens);
    if (!document.genre) continue;
    const tally = genres.get(document.genre) ?? new GenreCounter();
    genres.set(document.genre, tally);
    tally.add(document, tokens);
  }
  const sorted = [...genres].sort(([a], [b]) => (a < b ? -1 : 1));
  return { total: total.stats(), genres: Object.fromEntries(sorted.map(([genre, tally]) => [genre, tally.stats()])) };
}
