import type { Utterance } from "./input/utterance.ts";
import { isStopWord } from "./lexical/terms.ts";
import { type Run, runs, stem } from "./lexical/words.ts";
import { byTopic, sum } from "./segments.ts";

const KEYWORDS = 5;

/** Words of talk that the lists of stop words lack, since those were made for writing. */
const FILLERS = new Set(
  `yeah yep nope mm mmm hmm huh um uh ah gonna wanna gotta kinda alright hello hey bye guys stuff lot bit guess pretty
  cause 觉得 其实 可能 现在 一下 一点 知道 已经 应该 非常 比较 还有 的话 东西 事情 时候 刚才 你好 您好 谢谢 请问 就是说`.split(
    /\s+/,
  ),
);

/** It knows the words of Chinese, Japanese and Thai. */
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

const wordsOf = (run: Run): Run[] =>
  run.unspaced
    ? Array.from(segmenter.segment(run.form), ({ segment }) => ({ ...run, form: segment, letters: segment }))
    : [run];

const isTelling = ({ letters }: Run): boolean =>
  letters.length > 1 && /\p{L}/u.test(letters) && !FILLERS.has(letters) && !isStopWord(letters);

/** Each stem of some utterances, with every use of it as it is written. */
function usesOfStems(utterances: Utterance[], stems: Map<string, string>): Map<string, string[]> {
  const uses = new Map<string, string[]>();
  for (const word of utterances.flatMap(({ text }) => runs(text).flatMap(wordsOf))) {
    if (!stems.has(word.letters)) stems.set(word.letters, isTelling(word) ? stem(word.letters) : "");
    const key = stems.get(word.letters);
    if (key) (uses.get(key) ?? uses.set(key, []).get(key))?.push(word.form);
  }
  return uses;
}

/** The commonest spelling, and of those the shortest, which is the likeliest to lack a prefix or an ending. */
function usualForm(forms: string[]): string {
  const counts = new Map<string, number>();
  for (const form of forms) counts.set(form, (counts.get(form) ?? 0) + 1);
  return [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || a.length - b.length)[0][0];
}

/** For each topic, the words that it uses most and that the others, above all its two neighbours, use least. */
export function keywordsOf(utterances: Utterance[], lengths: number[]): string[][] {
  const stems = new Map<string, string>();
  const topics = byTopic(utterances, lengths).map((own) => usesOfStems(own, stems));
  const sizes = topics.map((uses) => sum(Array.from(uses.values(), (forms) => forms.length)));
  const holders = new Map<string, number>();
  for (const uses of topics) for (const key of uses.keys()) holders.set(key, (holders.get(key) ?? 0) + 1);
  const shareIn = (topic: number, key: string) => (topics[topic]?.get(key)?.length ?? 0) / (sizes[topic] || 1);

  return topics.map((uses, topic) => {
    const scored = Array.from(uses, ([key, forms]) => {
      const lead = shareIn(topic, key) - Math.max(shareIn(topic - 1, key), shareIn(topic + 1, key));
      return { forms, score: lead * Math.log(1 + topics.length / (holders.get(key) as number)) };
    });
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score || b.forms[0].length - a.forms[0].length)
      .slice(0, KEYWORDS)
      .map(({ forms }) => usualForm(forms));
  });
}
