import { expect, test } from "vitest";
import { Random } from "../../../src/random.ts";
import { topics } from "../../../src/topics/index.ts";
import { examplesOf, gradientOf } from "../../../src/topics/model/fit.ts";
import { BUNDLED_TOPICS, readTopicFolder } from "../../../src/topics/model/folder.ts";
import { trainTopics } from "../../../src/topics/model/train.ts";
import { scratch } from "../../formats/samples.ts";
import { lengthsOf, SUBJECTS } from "../samples.ts";

test("the gradient is the slope of the loss", async () => {
  const { knowledge, weights } = await readTopicFolder(BUNDLED_TOPICS);
  const utterances = SUBJECTS.en.map((text) => ({ text }));
  const [example] = await examplesOf(knowledge, [{ utterances, segments: [3, 8, 4] }], 0, new Random(1));
  const slope = (change) => {
    const [up, down] = [0.01, -0.01].map((step) => {
      const moved = structuredClone(weights);
      change(moved, step);
      return gradientOf(example, moved).loss;
    });
    return expect.closeTo((up - down) / 0.02, 2);
  };
  const gradient = gradientOf(example, weights);
  for (const name of ["meaning", "words squared", "boundary"])
    expect(gradient.spans.get(name)).toEqual(slope(({ spans }, step) => spans.set(name, spans.get(name) + step)));
  const slopes = [0, 1, 2, 3].map((n) =>
    slope(({ gaps }, step) => {
      gaps.get("size")[n] += step;
    }),
  );
  expect(gradient.gaps.get("size")).toEqual(slopes);
});

test("training learns a user's own convention, which the bundled model does not follow", async () => {
  const random = new Random(1);
  const record = (segments) => ({
    segments,
    utterances: segments.flatMap((length) =>
      Array.from({ length }, (_, at) => `${at === 0 ? "Zork" : "Blip"} ${random.pick(SUBJECTS.en)}`),
    ),
  });
  const records = Array.from({ length: 40 }, () => record([1, 2, 3].map(() => random.between(2, 7))));
  const file = scratch("set.jsonl", records.map((own) => `${JSON.stringify(own)}\n`).join(""));
  const topicModel = `${file}.model`;
  await trainTopics({ train: [file], dev: [file], out: topicModel });
  const { utterances, segments } = record([2, 7, 4]);
  expect(lengthsOf(await topics(utterances, { topicModel }))).toEqual(segments);
  expect(lengthsOf(await topics(utterances))).not.toEqual(segments);
});
