/** What the lexicon says of a sentence's words, once they have their tags: how each is spelt alone, and its lemma. */
import { markClitics } from "../../document/clitics.ts";
import { bare } from "../../document/multiwords.ts";
import type { Analysis } from "../../document/parsed.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Sequence } from "../network/sequence.ts";
import type { Labelled } from "./labels.ts";
import { type WordPlace, writtenOf } from "./places.ts";

export function lookUpWords(
  lexicon: Lexicon | undefined,
  sequence: Sequence,
  words: WordPlace[],
  { isAnalysed, ...labelled }: Labelled,
): Analysis {
  const { relations, tags, xpos } = labelled;
  const forms = words.map((word) => word.form ?? writtenOf(sequence, word));
  for (let first = 0, end = 1; lexicon && end <= words.length; end++) {
    if (words[end - 1].joined) continue;
    if (end - first > 1) {
      const parts = forms.slice(first, end);
      const spelt = words[first].form === undefined ? lexicon.formsOf(parts, tags.slice(first, end)) : parts;
      forms.splice(first, spelt.length, ...(lexicon.stored.marksClitics ? markClitics(spelt) : spelt));
    }
    first = end;
  }
  const lemmas = forms.map((form, w) =>
    lexicon && isAnalysed && relations[w] !== "goeswith" ? lexicon.lemmaOf(bare(form), tags[w], xpos[w]) : "_",
  );
  return { ...labelled, forms, lemmas };
}
