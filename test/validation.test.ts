import { expect, it } from "vitest";
import { chunkOptions } from "../src/chunks/options.ts";
import { readFlags } from "../src/cli/flags.ts";
import { checkOptions, loadOptions, segmentOptions } from "../src/options.ts";
import { serveOptions } from "../src/server/options.ts";
import { topicOptions } from "../src/topics/options.ts";
import { validate } from "../src/validation.ts";

it.each([
  [segmentOptions, { threshold: 2 }, "threshold: expected a number above 0 and below 1, but got 2"],
  [segmentOptions, { threshold: "0.5" }, 'threshold: expected a number above 0 and below 1, but got "0.5"'],
  [segmentOptions, { minLength: 1.5 }, "minLength: expected a whole number of 1 or more, but got 1.5"],
  [segmentOptions, { newlines: "keep" }, 'newlines: expected auto, split or ignore, but got "keep"'],
  [segmentOptions, { commas: null }, "commas: expected true or false, but got null"],
  [segmentOptions, { offsets: "a".repeat(99) }, "offsets: expected utf16 or codepoints, but got a long string"],
  [segmentOptions, { min_length: 3 }, 'there is no option "min_length": expected minLength'],
  [segmentOptions, ["a"], "expected an object, but got a list of 1"],
  [loadOptions, { threads: 0 }, "threads: expected a whole number from 1 to 256, but got 0"],
  [loadOptions, { cores: 2 }, 'there is no option "cores": expected threads or adapter'],
  [serveOptions, { maxBody: 0 }, "maxBody: expected a number above 0 and up to 256, but got 0"],
  [
    serveOptions,
    { allowHost: "a:1" },
    "allowHost: expected host names such as nlp.example.org, with no scheme or port",
  ],
  [topicOptions, { refine: "yes" }, 'refine: expected true or false, or a list, but got "yes"'],
])("names the option and what it may be: %#", (schema, given, message) => {
  expect(() => validate(schema, given)).toThrow(expect.objectContaining({ name: "InputError", message }));
});

it("spells an option as its caller does", () => {
  expect(() => readFlags(segmentOptions, { maxLength: "ten" })).toThrow(/^--max-length: expected a whole .* "ten"$/);
  expect(() => checkOptions(chunkOptions, { size: 0 } as object)).toThrow(/^option size: expected a whole number/);
});
