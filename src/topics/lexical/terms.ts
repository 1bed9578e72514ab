import { createRequire } from "node:module";
import { stemmer } from "stemmer";
import { normalize } from "../../text/forms.ts";
import { folded, stem, words } from "./words.ts";

const lists: Record<string, string[]> = createRequire(import.meta.url)("stopwords-iso");

/** Function words and fillers of Egyptian, Gulf, Iraqi, Levantine and Moroccan speech. */
const DIALECTAL = `ده دي دا دول كده ايه ازاي ليه فين مش مو مب ماكو اكو اللي يلي عشان علشان بس يعني طيب خلاص ايوه
  اوكي شو ايش وش شنو ليش وين شلون هيك هاد هاي هذي هيدا كتير وايد هوايه بزاف اوي كمان برضه احنا انت انتي انتو
  انا هلق هسه الحين دلوقتي دابا ديال واش باش غادي كاين عم راح رح بدي عايز ابغي زي شي شويه والله`.split(/\s+/);

const english = new Set(lists.en);
const arabic = new Set([...lists.ar, ...DIALECTAL].map((word) => folded(normalize(word))));
const chinese = new Set(lists.zh);

export const isStopWord = (word: string): boolean =>
  english.has(word) || chinese.has(word) || arabic.has(folded(word)) || arabic.has(folded(word).replace(/^و/, ""));

/** How often each term occurs. */
export type Counts = Map<string, number>;

function count(terms: string[]): Counts {
  const counts: Counts = new Map();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** Terms as the original TextTiling and C99 take them: Porter stems, without English stop words. */
export const plainTerms = (text: string): Counts =>
  count(words(text).flatMap((word) => (english.has(word) ? [] : stemmer(word))));

/** The same, with Arabic spelling folded, rid of its stop words and lightly stemmed. */
export const arabicTerms = (text: string): Counts =>
  count(words(text).flatMap((word) => (isStopWord(word) ? [] : stem(word))));
