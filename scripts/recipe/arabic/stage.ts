/**
 * The Arabic that the word stage learns from. PUD's 15,000 words are too few for clitics and lemmas, so the open lexicons
 * are inflected, and weighed and completed by raw text.
 */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Sentence } from "../../../src/document/document.ts";
import { edgeWords, surfaceTokens } from "../../../src/document/spacing.ts";
import { formatSentence } from "../../../src/formats/conll/conllu.ts";
import { readDocuments } from "../../../src/formats/documents.ts";
import { writeOutput } from "../../../src/formats/io/files.ts";
import { SPLITS } from "../../../src/formats/manifest.ts";
import { Random } from "../../../src/random.ts";
import { normalize } from "../../../src/text/forms.ts";
import { sourcesFor } from "../sources.ts";
import type { Context, Job } from "../stages.ts";
import { analyse } from "./analyser.ts";
import { DIALECT, STANDARD } from "./clitics.ts";
import { cutClauses, sentenceOf, type Token, wordList } from "./examples.ts";
import { lexicons } from "./lexicon.ts";
import { restoreWords } from "./pud.ts";
import { Text } from "./text.ts";

/** How many tokens are read of each set. */
const STANDARD_TEXT = { "hindawi-open": 3e6, "hindawi-children": 6e5, wikipedia: 3e6, "saudi-laws": 3e5, tatoeba: 1e5 };
const EGYPTIAN_TEXT = 4e5;
const TOKENS_A_LINE = 50;

function write(file: string, sentences: Iterable<Sentence>, most = Infinity): Promise<void> {
  const blocks: string[] = [];
  for (const sentence of sentences) if (blocks.push(formatSentence(sentence)) >= most) break;
  return writeOutput(file, [blocks.join("")]);
}

/** The tokens that a treebank always cuts in one way. Its conventions overrule the lexicon's. */
function settledTokens(sentences: Sentence[]): Map<string, Token> {
  const tokens = new Map<string, Token>();
  const disputed = new Set<string>();
  for (const sentence of sentences) {
    for (const token of surfaceTokens(sentence)) {
      const [first, last] = edgeWords(sentence, token);
      const words = sentence.words
        .slice(first.id - 1, last.id)
        .map(({ form, upos }) => ({ form: normalize(form), upos }));
      const form = normalize(token.form);
      // A name may be spelt like a word with a clitic, as بي is.
      if (first === last && first.upos === "PROPN" && form.length < 4) continue;
      if ((tokens.get(form)?.words.length ?? words.length) !== words.length) disputed.add(form);
      tokens.set(form, { form, words });
    }
  }
  for (const form of disputed) tokens.delete(form);
  return tokens;
}

/** Writes pud-SPLIT.conllu, the clauses of standard.conllu, egyptian.conllu and speech.conllu, and the list words.conllu. */
export async function arabicWords(context: Context): Promise<Job> {
  const { corpora, scaled } = context;
  const { fileOf, prepared } = await sourcesFor(context);
  const written = await context.use("written");
  const clauses = scaled(24_000, 20);
  return {
    settings: { text: Object.values(STANDARD_TEXT).map((tokens) => scaled(tokens)), clauses },
    async run(out) {
      const pud: Record<string, Sentence[]> = { train: [], dev: [], test: [] };
      for (const split of SPLITS) {
        for await (const { sentences } of readDocuments(fileOf("ar-pud", split)))
          pud[split].push(...sentences.map(restoreWords));
        await write(join(out, `pud-${split}.conllu`), pud[split]);
      }
      const [standard, egyptian, speech] = [new Text(), new Text(), new Text()];
      for (const [name, tokens] of Object.entries(STANDARD_TEXT))
        await standard.read(prepared(`ar-${name}`).file, scaled(tokens));
      await egyptian.read(prepared("ar-wikipedia-egyptian").file, scaled(EGYPTIAN_TEXT));
      for (const name of readdirSync(written)
        .sort()
        .filter((name) => /^a..-speech\.train/.test(name)))
        await speech.read(join(written, name), Infinity);

      const lexicon = lexicons(corpora, standard, pud.train);
      const [known, random] = [settledTokens(pud.train), new Random(1)];
      const analyses = analyse(standard, lexicon.standard, STANDARD, 2);
      await write(join(out, "standard.conllu"), cutClauses(standard, analyses, STANDARD, known, random), clauses);
      const list = wordList(analyses, lexicon.standard);
      const lines = Array.from({ length: Math.ceil(list.length / TOKENS_A_LINE) }, (_, line) =>
        sentenceOf(list.slice(line * TOKENS_A_LINE, (line + 1) * TOKENS_A_LINE)),
      );
      await write(join(out, "words.conllu"), lines);

      // The dialects' texts are too short to weigh the whole standard lexicon, so they get the part that is in use.
      const inUse = new Set(
        [...analyses.values()].flatMap(({ count, readings }) => (count > 4 && readings[0] ? readings[0].entry : [])),
      );
      for (const [name, text] of Object.entries({ egyptian, speech })) {
        const own = analyse(text, [...lexicon.dialect, ...inUse], DIALECT, 1);
        // The dialects often write ه for ة, which then looks like a pronoun.
        for (const token of own.keys())
          if (standard.count(token.replace(/ه$/, "ة")) > standard.count(token)) own.delete(token);
        await write(join(out, `${name}.conllu`), cutClauses(text, own, DIALECT, known, random), clauses / 6);
      }
    },
  };
}
