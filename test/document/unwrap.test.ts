import { expect, test } from "vitest";
import { unwrap } from "../../src/document/unwrap.ts";

test.each([
  ["我们今天去图\n书馆，\r\n  然后回家。", "我们今天去图书馆，然后回家。"],
  ["这座桥建于\n1990年，叫做\n“Big\nBen”。", "这座桥建于1990年，叫做“Big Ben”。"],
  ["我们用 Python 和\nRust 写程\n序。", "我们用 Python 和 Rust 写程序。"],
  ["今日は図書\n館へ行き\nました。", "今日は図書館へ行きました。"],
  ["𠮷\n𠮷", "𠮷𠮷"],
  ["第一章\n\n开始\t结束", "第一章 开始 结束"],
  ["They call the language\n中文.", "They call the language 中文."],
  ["우리는 도서관에\n갔다.", "우리는 도서관에 갔다."],
  ["ذهبنا إلى\nالمكتبة", "ذهبنا إلى المكتبة"],
])("%j is unwrapped as %j", (wrapped, line) => {
  expect(unwrap(wrapped)).toBe(line);
});
