/** Arabic PUD cuts tokens where their letters part (سيارت + ها). PADT and CAMeL Tools write real words (سيارة + ها), and so do we. */
import type { Sentence, Word } from "../../../src/document/document.ts";
import { withAttribute, withoutAttributes } from "../../../src/document/spacing.ts";
import { normalize } from "../../../src/text/forms.ts";

const CONTRACTED: Record<string, string> = { "م ما": "من", "م من": "من", "أ لا": "أن" };

/** A word before a pronoun, as it is spelt alone. */
function unbound({ form, lemma, upos, feats }: Word): string {
  const last = lemma.slice(-1);
  if (upos === "ADP" && /^(علي|إلي|لدي)$/.test(form)) return form.replace(/ي$/, "ى");
  if (upos === "VERB" && form.endsWith("و") && feats.includes("Plur")) return `${form}ا`;
  if (
    upos !== "VERB" &&
    form.endsWith("ت") &&
    last !== "ت" &&
    (!form.endsWith("ات") || lemma === form.replace(/ت$/, "ة"))
  )
    return form.replace(/ت$/, "ة");
  if (/ا[ئؤ]$/.test(form)) return form.replace(/.$/, "ء");
  const isLemma = form.slice(0, -1) === lemma.slice(0, -1);
  const changes = /^(اى|[ئؤ]أ)$/.test(form.slice(-1) + last);
  return isLemma && changes ? lemma : form;
}

function restored(word: Word, previous?: Word, next?: Word): string {
  const { form, lemma, feats } = word;
  if (next) return CONTRACTED[`${form} ${next.form}`] ?? (next.upos === "PRON" ? unbound(word) : form);
  if (previous?.form !== "ل" || !form.startsWith("ل")) return form;
  if (!lemma.startsWith("ل")) return `ا${form}`;
  return feats.includes("Definite=Def") && word.upos === "NOUN" ? `ال${form}` : form;
}

/** PUD makes ناس a plural of إنسان. For CAMeL Tools, whose lemmas the other lexicons have, it is a word of its own. */
function lemmaOf({ form, lemma }: Word): string {
  if (!/[ء-ي]/.test(form)) return lemma;
  if (/^(ا?ل)?ناس$/.test(form)) return "ناس";
  return /\w/.test(lemma) ? normalize(form) : normalize(lemma).replaceAll("`", "") || form;
}

/** Also drops the lemmas' vowel signs and stray marks, and XPOS, which is English's. */
export function restoreWords(sentence: Sentence): Sentence {
  const given = sentence.words.map((word) => {
    const misc = withoutAttributes(word.misc, /^LId$/);
    return { ...word, lemma: lemmaOf(word), xpos: "_", misc };
  });
  const joins = (a?: Word, b?: Word): boolean =>
    a?.end === b?.start && [a, b].every((word) => /^[ء-غف-ي]/.test(word?.form ?? ""));
  const multiwords: Sentence["multiwords"] = [];
  const words = given.map((word, w) => {
    const [previous, next] = [joins(given[w - 1], word), joins(word, given[w + 1])];
    if (!previous && !next) return word;
    if (!previous) multiwords.push({ first: word.id, last: word.id, form: "", feats: "_", misc: "_" });
    const token = multiwords[multiwords.length - 1];
    token.last = word.id;
    token.form += word.form;
    if (!next && word.misc.includes("SpaceAfter=No")) token.misc = withAttribute(token.misc, "SpaceAfter=No");
    const form = restored(word, previous ? given[w - 1] : undefined, next ? given[w + 1] : undefined);
    return { ...word, form, misc: withoutAttributes(word.misc, /^SpaceAfter$/) };
  });
  return { ...sentence, words, multiwords };
}
