import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { topics } from "../../../src/topics/index.ts";
import { trainTopics } from "../../../src/topics/model/train.ts";
import { scratch } from "../../formats/samples.ts";
import { lengthsOf, SUBJECTS } from "../samples.ts";

/** The stored model, with a table of rarity that is too large to keep and easy to make. */
function stored(): string {
  const folder = scratch("topics");
  cpSync("test/fixtures/released/topics", folder, { recursive: true });
  writeFileSync(
    join(folder, "rarity.bin"),
    new Uint8Array(1 << 19).map((_, at) => 48 + (at % 89)),
  );
  return folder;
}

// The expected lengths are those of 07cd23f.
test.each([
  [{}, [2, 2, 2, 4, 3, 2, 1, 1, 1, 2, 2, 1, 2, 2, 1, 1, 2, 1, 1, 1, 2, 2, 2, 2, 3]],
  [{ refine: [20, 25] }, [2, 1, 2, 2, 3, 3, 2, 1, 1, 1, 2, 2, 1, 2, 2, 1, 1, 2, 1, 1, 1, 2, 2, 2, 2, 3]],
  [{ count: 4 }, [2, 14, 17, 12]],
])("a topic model of format 1 gives what it gave, with the options %j", async (options, lengths) => {
  expect(lengthsOf(await topics(Object.values(SUBJECTS).flat(), { topicModel: stored(), ...options }))).toEqual(
    lengths,
  );
});

test("training cannot start from it, and says so", async () => {
  await expect(trainTopics({ train: ["set.jsonl"], init: stored(), out: scratch("new") })).rejects.toThrow(/format 1/);
});
