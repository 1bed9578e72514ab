import fc from "fast-check";

const awkward = [
  ..." \n\r\t\u00a0\u2028\u2029\u3000\ufeff\u0085\u200d\u200f\u00ad\u0000\u0301\u064e\u0640\u06da\u0600\ufe0f.!?،؟。\"'",
  ..."aZ7بﷺﻻ我的กำक्ष각ᄀ\u1161😀👩🏽🇸🇦",
  "\ud83d",
  "\ude00",
  "\r\n",
  "\n\n",
  "It rains. ",
  "وصل القطار. ",
  "我们走吧。",
];

/** Any Unicode, lone surrogates too, with much of what is hard to cut. */
export const anyText = (maxLength = 60) =>
  fc.string({
    unit: fc.oneof(
      { arbitrary: fc.constantFrom(...awkward), weight: 5 },
      fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
    ),
    maxLength,
    size: "max",
  });

export const graphemeEdges = (text) =>
  new Set([...Array.from(new Intl.Segmenter("und").segment(text), ({ index }) => index), text.length]);

/** The text in consecutive pieces of the given sizes, over and over. */
export function* inPieces(text, sizes) {
  for (let at = 0, i = 0; at < text.length; at += sizes[i++ % sizes.length])
    yield text.slice(at, at + sizes[i % sizes.length]);
}
