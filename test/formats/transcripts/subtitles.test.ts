import fc from "fast-check";
import { describe, expect, test } from "vitest";
import webvtt from "webvtt-parser";
import entities from "webvtt-parser/html-entities.json" with { type: "json" };
import { readTranscript } from "../../../src/formats/transcripts/transcript.ts";
import { sample } from "../samples.ts";
import { phrasesOf, srt, vtt } from "./samples.ts";

const textOf = (source) => readTranscript(source, "srt").text;

test("SRT becomes running text, whatever its line ends", () => {
  for (const end of ["\n", "\r\n", "\r"]) {
    expect(phrasesOf(`\ufeff${sample("sample.srt")}`.replaceAll("\n", end), "srt")).toEqual([
      ["We left the café at nine. Then", 1, 3],
      ["it began to rain.", 4, 6.5],
    ]);
  }
});

test("WebVTT loses its header, notes, names and markup, and a new speaker opens a paragraph", () => {
  expect(textOf(sample("sample.vtt"))).toBe("Tea & cake at the café?\n\nYes, if 1 < 2.");
  expect(phrasesOf(sample("sample.vtt")).map(([, start, , speaker]) => [start, speaker])).toEqual([
    [1, "Mia"],
    [3604, "Ali"],
  ]);
});

test("cue text is read as the W3C's parser reads it", () => {
  const word = fc.constantFrom(
    "tea ",
    "10:30 -> 11:00 ",
    "a &amp; b ",
    "&lt;i&gt; ",
    "caf&eacute; ",
    "&#x645; ",
    "x\ny ",
  );
  const tag = fc.constantFrom("i", "c.loud", "lang en", "v Ana &amp; Bo", "v.a.b Li", "blink", "ruby", "00:00:01.500");
  const tagged = fc.tuple(tag, word).map(([name, text]) => `<${name}>${text}</${name.split(/[. ]/)[0]}>`);
  const textIn = (node) => (node.type === "text" ? node.value : (node.children ?? []).map(textIn).join(""));
  const words = (text) => text.trim().split(/\s+/);
  fc.assert(
    fc.property(fc.array(fc.oneof(word, tagged), { minLength: 1 }), (parts) => {
      const file = vtt([1, 3, parts.join("")]);
      const [{ tree }] = new webvtt.WebVTTParser(entities).parse(file).cues;
      expect(words(textOf(file))).toEqual(words(textIn(tree)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [
    "a missing or a stray blank line",
    "1\n00:00:01,000 --> 00:00:02,000\na\n\nb\n2\n00:00:02,000 --> 00:00:03,000\n42\n",
    "a b 42",
  ],
  ["arrows in the text", srt([1, 2, "10:30 -> 11:00\n2019 --> 2020"]), "10:30 -> 11:00 2019 --> 2020"],
  ["a mistyped arrow", "1\n00:00:01,000 —> 00:00:02,000\na\n", "a"],
  ["brackets that are no tags", srt([1, 2, "<unk> if 1 < 2"]), "<unk> if 1 < 2"],
  ["NOTE after YouTube's padding", vtt([1, 2, " \nNOTE this"]), "NOTE this"],
  ["ruby text", vtt([1, 2, "<ruby>漢<rt>kan</rt>字<rt>ji</ruby>です"]), "漢字です"],
  ["a line that is said twice", srt([1, 2, "No."], [2, 3, "No."], [3, 4, "Yes."]), "No. No. Yes."],
  ["one colon", srt([1, 2, "Remember: it is"], [2, 3, "late"], [3, 4, "now"]), "Remember: it is late now"],
  ["Chinese lines", srt([1, 2, "我们今天\n去公园"], [2, 3, "然后 回家"]), "我们今天去公园然后 回家"],
])("no speech is lost or added with %s", (_, source, text) => {
  expect(textOf(source)).toBe(text);
});

describe("rolling captions say each line once", () => {
  const rolled = (lines) => [
    [1, 3, ` \n${lines[0]}`],
    [3, 3.01, "we left\n "],
    [3.01, 5, `we left\n${lines[1]}`],
    [5, 5.01, "we left\n "],
    [5.01, 7, `we left\n${lines[2]}`],
  ];

  test.each(["c", "c.colorE5E5E5"])("with word times in <%s>", (tag) => {
    const line = (first, time, second) => `${first}<00:00:0${time}><${tag}> ${second}</c>`;
    const lines = [line("we", "1.500", "left"), line("we", "3.500", "left"), line("at", "5.500", "nine")];
    expect(phrasesOf(vtt(...rolled(lines)))).toEqual([
      ["we", 1, 1.5],
      ["left", 1.5, 3],
      ["we", 3.01, 3.5],
      ["left", 3.5, 5],
      ["at", 5.01, 5.5],
      ["nine", 5.5, 7],
    ]);
  });

  test("as SRT, with colours and without the brief cues", () => {
    const cues = rolled(["we left", 'we<font color="#CCCCCC"> left</font>', "at nine"]);
    expect(textOf(srt(...cues))).toBe("we left we left at nine");
    expect(textOf(srt(...cues.filter((_, c) => c % 2 === 0)))).toBe("we left we left at nine");
  });
});

test("Whisper's highlighted words give their times", () => {
  const cues = [
    [0, 1, "<u>Go</u> home."],
    [1, 1.5, "Go home."],
    [1.5, 2, "Go <u>home.</u>"],
    [2, 3, "<u>Go</u> home."],
    [3, 4, "Go <u>home.</u>"],
  ];
  expect(phrasesOf(srt(...cues))).toEqual([
    ["Go", 0, 1],
    ["home.", 1.5, 2],
    ["Go", 2, 3],
    ["home.", 3, 4],
  ]);
});

test.each([
  ["Zoom", ["Dr. Ana (she/her): hi", "bo: yes"], ["Dr. Ana (she/her)", "bo"]],
  ["Teams", ["<v Ana &amp; Co>hi</v>", "<v Bo>yes</v>"], ["Ana & Co", "Bo"]],
  ["WhisperX", ["[SPEAKER_00]: hi", "[SPEAKER_01]: yes"], ["SPEAKER_00", "SPEAKER_01"]],
  ["whisper.cpp", ["(speaker 0) hi", "(speaker 1) yes"], ["0", "1"]],
  ["two voices on a line", ["<v Ana>hi</v> <v Bo>yes</v>"], ["Ana", "Bo"]],
  ["broadcasts", [">> ANA: hi", "&gt;&gt; yes"], ["ANA", undefined]],
  ["films", ["- hi\n- yes"], [undefined, undefined]],
])("speakers as in %s", (_, texts, speakers) => {
  const file = vtt(...texts.map((text, c) => [c + 1, c + 2, text]));
  expect(textOf(file)).toBe("hi\n\nyes");
  expect(phrasesOf(file).map((phrase) => phrase[3])).toEqual(speakers);
  expect(phrasesOf(file)[0][1]).toBe(1);
});

test("sounds are kept apart from speech", () => {
  const file = srt([1, 2, "[Music]"], [2, 4, "we [Applause] can (I hope) [ __ ] go"], [4, 5, "(door slams)\n♪ ♪"]);
  const { text, sounds } = readTranscript(file, "srt");
  expect(text).toBe("we can (I hope) [ __ ] go");
  expect(sounds.map((sound) => sound.text)).toEqual(["[Music]", "[Applause]", "(door slams)", "♪ ♪"]);
});

test("a cue that ends before it starts, or after the next has, ends where the next begins", () => {
  expect(phrasesOf(srt([5, 1, "we can all go home"], [6, 9, "now"], [7, 10, "or later"]))).toEqual([
    ["we can all go home", 5, 6],
    ["now", 6, 7],
    ["or later", 7, 10],
  ]);
});

test.each([
  ["Plain text.\n", "line 1: expected SRT or WebVTT"],
  ["1\n00:00:01,000 --> 00:00:02,000\na\n\n2\n00:0x:02 --> 00:00:03\nb\n", "line 6: expected times"],
  ["WEBVTT\n\nname\n00:01.000 --> soon\na\n", "line 4: expected times"],
])("%j is refused", (text, message) => {
  expect(() => textOf(text)).toThrow(message);
});
