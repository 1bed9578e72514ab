/** Scores three ways of telling which Chinese commas end a sentence, against the labels that gold trees give. */
import pMap from "p-map";
import { isChineseComma, sentenceEndingCommas } from "../../document/commas.ts";
import type { Sentence } from "../../document/document.ts";
import { InputError } from "../../errors.ts";
import type { Documents } from "../../formats/documents.ts";
import type { Model } from "../../pipeline/model.ts";
import { hasHeads } from "../metrics/trees.ts";
import { IN_FLIGHT } from "../runs.ts";
import { type ParsedComma, trainClassifier } from "./classifier.ts";

export interface CommaScores {
  commas: number;
  /** How many of them end a sentence. */
  ending: number;
  systems: { system: string; accuracy: number; endingF1: number; otherF1: number }[];
}

/** A sentence's commas, by the offsets of their ends in its text, and whether each ends a sentence. */
interface LabelledSentence {
  text: string;
  commas: { end: number; ends: boolean }[];
}

function labelled({ text, start, words }: Sentence): LabelledSentence {
  const ending = sentenceEndingCommas(words);
  const commas = words.filter(({ form }) => isChineseComma(form));
  return { text, commas: commas.map(({ id, end = 0 }) => ({ end: end - start, ends: ending.includes(id) })) };
}

/** Those of the first `most` sentences that are Chinese, and have a tree and a comma. `role` names the data in a message. */
async function sentencesWithCommas(documents: Documents, role: string, most = Infinity): Promise<LabelledSentence[]> {
  const all: Sentence[] = [];
  for await (const { sentences } of documents) {
    for (const sentence of sentences) all.push(sentence);
    if (all.length >= most) break;
  }
  const found = all
    .slice(0, most)
    .filter((sentence) => hasHeads([sentence]) && /\p{sc=Han}/u.test(sentence.text))
    .map(labelled)
    .filter(({ commas }) => commas.length > 0);
  if (found.length === 0) throw new InputError(`the ${role} data has no Chinese sentence with a tree and a comma`);
  return found;
}

type CommaModel = Pick<Model, "parse" | "segment">;

async function parsedCommas({ text, commas }: LabelledSentence, model: CommaModel) {
  const [{ words }] = (await model.parse(text, { presegmented: true })).sentences;
  return commas.map(({ end, ends }) => ({ ends, words, at: words.findIndex((word) => word.end === end) }));
}

async function cutCommas({ text, commas }: LabelledSentence, model: CommaModel): Promise<boolean[]> {
  const sentences = await model.segment(text, { commas: true });
  return commas.map(({ end }) => sentences.some((sentence) => sentence.end === end && end < text.length));
}

function scoreAnswers(labels: boolean[], answers: boolean[]) {
  const wrong = labels.filter((label, c) => label !== answers[c]).length;
  const f1 = (side: boolean): number => {
    const right = labels.filter((label, c) => label === side && answers[c] === side).length;
    return (200 * right) / Math.max(2 * right + wrong, 1);
  };
  return { accuracy: 100 * (1 - wrong / labels.length), endingF1: f1(true), otherF1: f1(false) };
}

/** Each system sees one gold sentence at a time. The classifier learns from the model's parses of `training`. */
export async function compareCommas(
  gold: Documents,
  training: Documents,
  model: CommaModel,
  trainingSentences?: number,
): Promise<CommaScores> {
  const tested = await sentencesWithCommas(gold, "gold");
  const taught = await sentencesWithCommas(training, "training", trainingSentences);
  const onEach = async <Result>(
    sentences: LabelledSentence[],
    work: (sentence: LabelledSentence, model: CommaModel) => Promise<Result[]>,
  ): Promise<Result[]> =>
    (await pMap(sentences, (sentence) => work(sentence, model), { concurrency: IN_FLIGHT })).flat();

  const classify = trainClassifier(await onEach(taught, parsedCommas));
  const commas = await onEach(tested, parsedCommas);
  const answers = {
    rule: commas.map(({ words, at }: ParsedComma) => sentenceEndingCommas(words).includes(at + 1)),
    "maximum entropy": commas.map(classify),
    model: await onEach(tested, cutCommas),
  };
  const labels = commas.map(({ ends }) => ends);
  return {
    commas: labels.length,
    ending: labels.filter(Boolean).length,
    systems: Object.entries(answers).map(([system, given]) => ({ system, ...scoreAnswers(labels, given) })),
  };
}
