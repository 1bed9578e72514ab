/** The file lexicon.json: what a model knows of words by looking them up. src/training/lexicon learns it. */
import { InputError } from "../../errors.ts";
import { normalize, offsetOfLetters } from "../../text/forms.ts";
import { type Folder, LEXICON, parseJson } from "../folder/folder.ts";
import { type Rewrites, rewrite } from "./rewriter.ts";

export const LEXICON_FORMAT = 1;

export interface StoredLexicon {
  format: typeof LEXICON_FORMAT;
  /** For each UPOS tag, the pairs of XPOS and FEATS that go with it, with a tab between. */
  analyses: Record<string, string[]>;
  /** Whether clitics are written with CATiB's `+`. */
  marksClitics: boolean;
  forms: Rewrites;
  lemmas: Rewrites;
}

const MOST_CACHED = 100_000;

/** Arabic is looked up without its vowel signs. */
export const lookupKey = (form: string): string => (/\p{sc=Arabic}/u.test(form) && normalize(form)) || form;

export const lemmaContexts = (upos: string, xpos: string): string[] =>
  xpos === "_" ? [upos] : [`${upos} ${xpos}`, upos];

/** For word `w` of a token: its tag and its place. A letter that is doubled at a seam often hides another, as in للطالب. */
export function formContexts(letters: string[], w: number, upos: string): string[] {
  const place = `${letters[w - 1] === letters[w][0] ? "doubled " : ""}${w < letters.length - 1 ? "inner" : "last"}`;
  return [`${upos} ${place}`, place];
}

/** A new spelling of `written`, with the vowel signs that it had. */
function withSigns(written: string, letters: string, spelling: string): string {
  if (written === letters) return spelling;
  if (spelling.endsWith(letters)) return spelling.slice(0, -letters.length) + written;
  let kept = 0;
  while (kept < letters.length && letters[kept] === spelling[kept]) kept++;
  if (kept === letters.length) return written + spelling.slice(kept);
  const signs = /\p{M}*$/u.exec(written)?.[0];
  return written.slice(0, Math.max(offsetOfLetters(written, kept), 0)) + spelling.slice(kept) + signs;
}

export class Lexicon {
  private readonly cache = new Map<string, string | undefined>();

  constructor(readonly stored: StoredLexicon) {}

  static async read(folder: Folder): Promise<Lexicon> {
    const file = folder.locate(LEXICON);
    const stored = parseJson(await folder.read(LEXICON), file) as StoredLexicon | null;
    if (stored?.format !== LEXICON_FORMAT)
      throw new InputError("its format is not one that this version of fasila reads", { file });
    return new Lexicon(stored);
  }

  private lookUp(kind: "forms" | "lemmas", word: string, contexts: string[]): string | undefined {
    const key = `${kind}${contexts[0]}\t${word}`;
    const cached = this.cache.get(key);
    if (cached !== undefined) return cached;
    if (this.cache.size >= MOST_CACHED) this.cache.clear();
    const result = rewrite(this.stored[kind], word, contexts);
    this.cache.set(key, result);
    return result;
  }

  lemmaOf(form: string, upos: string, xpos: string): string {
    return this.lookUp("lemmas", lookupKey(form), lemmaContexts(upos, xpos)) ?? "_";
  }

  /** The words of a token as each is spelt alone, from its parts and their tags. */
  formsOf(parts: string[], tags: string[]): string[] {
    const letters = parts.map(lookupKey);
    return parts.map((written, w) => {
      const spelling = this.lookUp("forms", letters[w], formContexts(letters, w, tags[w])) ?? letters[w];
      return spelling === letters[w] ? written : withSigns(written, letters[w], spelling);
    });
  }
}
