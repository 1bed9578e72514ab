/**
 * Runs a JSON Lines file of {id, text, sentences} cases, and shows those that a model gets wrong:
 *
 *   npx tsx scripts/cases.ts sentences.jsonl [small]
 */
import { readLines } from "../src/formats/io/files.ts";
import { readRecords } from "../src/formats/records/records.ts";
import { load } from "../src/pipeline/load.ts";

const [file, name] = process.argv.slice(2);
const model = await load(name);
let [right, all] = [0, 0];
for await (const { value } of readRecords(readLines(file), file)) {
  const found = (await model.segment(value.text as string)).map(({ text }) => text);
  all++;
  if (JSON.stringify(found) === JSON.stringify(value.sentences)) right++;
  else console.log(value.id, JSON.stringify(found));
}
console.log(`${right} of ${all}`);
