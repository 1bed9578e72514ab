import { newSentence } from "../../document/assemble.ts";
import type { Sentence, Word } from "../../document/document.ts";
import { withAttribute } from "../../document/spacing.ts";
import { InputError } from "../../errors.ts";
import type { Lines } from "../io/lines.ts";

/** A block can be a whole book as one tree, so the limit is far above any sentence. */
const MAX_BLOCK_LINES = 3_000_000;

const COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"];
const GLOBAL_COLUMNS = /^#\s*global\.columns\s*=(.*)/;
const NUMBER = /^(?:0|[1-9]\d*)$/;

const quote = (value: string): string => JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);

/** Like `text.split("\t")`, which takes twice as long. */
function splitColumns(text: string): string[] {
  const columns: string[] = [];
  let from = 0;
  for (let tab = text.indexOf("\t"); tab >= 0; tab = text.indexOf("\t", from)) {
    columns.push(text.slice(from, tab));
    from = tab + 1;
  }
  columns.push(text.slice(from));
  return columns;
}

const isMalformed = (value: string): boolean =>
  value === "" || value.charCodeAt(0) === 32 || value.charCodeAt(value.length - 1) === 32;

/** The id of a word on a cycle, or 0. Each word is visited once, however deep the tree. */
function findCycle(words: Word[]): number {
  const reachedFrom = new Int32Array(words.length + 1);
  for (let start = 1; start <= words.length; start++) {
    let id = start;
    for (; id !== 0 && reachedFrom[id] === 0; id = words[id - 1].head ?? 0) reachedFrom[id] = start;
    if (id !== 0 && reachedFrom[id] === start) return id;
  }
  return 0;
}

/** Reads the blocks of CoNLL-U or CoNLL-X a line at a time, and refuses what it could not write back. */
class BlockReader {
  private line = 0;
  private sentence = newSentence({ line: 0 });
  private wordLines: number[] = [];
  private rangeLine = 0;
  private finished: Sentence[] = [];
  /** The columns of CoNLL-U Plus, if they are not the usual ones. */
  private declared?: string[];
  private readonly file?: string;
  private readonly conllx: boolean;

  constructor(file: string | undefined, conllx: boolean) {
    this.file = file;
    this.conllx = conllx;
  }

  read(lines: string[]): Sentence[] {
    for (const text of lines) {
      this.line++;
      // Joining files with `cat` leaves their byte order marks inside.
      this.readLine(text[0] === "\ufeff" ? text.slice(1) : text);
    }
    return this.finished.splice(0);
  }

  end(): Sentence[] {
    this.finish();
    return this.finished;
  }

  private fail(reason: string, line = this.line): never {
    throw new InputError(reason, { file: this.file, line });
  }

  private readLine(text: string): void {
    const first = text[0];
    if (!(first >= "0" && first <= "9") && text.trim() === "") {
      this.finish();
      return;
    }
    this.sentence.line ||= this.line;
    if (this.line - this.sentence.line >= MAX_BLOCK_LINES) {
      this.fail(`this sentence is longer than the limit of ${MAX_BLOCK_LINES} lines`, this.sentence.line);
    }
    // Where FORM comes first, a word may start with # too.
    const isWord = first !== "#" || (this.declared?.[0] === "FORM" && /^#\S*\t/.test(text));
    if (isWord) this.readNode(text);
    else if (this.started()) this.fail("a comment inside a sentence: a blank line must come before it");
    else this.readComment(text);
  }

  private readComment(text: string): void {
    const names = GLOBAL_COLUMNS.exec(text)?.[1].trim().split(/\s+/);
    if (names) {
      if (!names.includes("FORM")) this.fail("global.columns names no FORM");
      this.declared = names.join() === COLUMNS.join() ? undefined : names;
    }
    // Words are put in the usual columns, so a comment that names others would no longer be true.
    if (!names || !this.declared) this.sentence.comments.push(text);
    else if (this.sentence.comments.length === 0) this.sentence.line = 0;
  }

  /** A line of CoNLL-U Plus in the ten usual columns. Each of the others becomes an attribute in MISC. */
  private inUsualColumns(given: string[], names: string[]): string[] {
    if (given.length !== names.length)
      this.fail(`expected the ${names.length} columns that global.columns names, found ${given.length}`);
    const columns = COLUMNS.map((name) => given[names.indexOf(name)] ?? "_");
    if (!names.includes("ID")) columns[0] = String(this.sentence.words.length + 1);
    names.forEach((name, i) => {
      if (!COLUMNS.includes(name) && given[i] !== "_") columns[9] = withAttribute(columns[9], `${name}=${given[i]}`);
    });
    return columns;
  }

  private started(): boolean {
    const { words, multiwords, emptyNodes } = this.sentence;
    return words.length + multiwords.length + emptyNodes.length > 0;
  }

  private readNode(text: string): void {
    let columns = splitColumns(text);
    if (text.endsWith(" ")) columns.push((columns.pop() as string).trimEnd());
    if (this.declared) columns = this.inUsualColumns(columns, this.declared);
    if (this.conllx && columns.length === 8) columns.push("_", "_");
    if (columns.length !== 10) {
      const hint = columns.length === 1 ? " (if this is not CoNLL-U, name its format)" : "";
      this.fail(`expected 10 columns separated by tabs, found ${columns.length}${hint}`);
    }
    const at = columns.findIndex(isMalformed);
    if (at >= 0) {
      this.fail(
        `${COLUMNS[at]} ${columns[at] === "" ? "is empty: write _ for no value" : "starts or ends with a space"}`,
      );
    }
    const { words } = this.sentence;
    const id = columns[0];
    if (id === String(words.length + 1)) this.readWord(columns);
    else if (/^[1-9]\d*-[1-9]\d*$/.test(id)) this.readMultiword(columns);
    else if (/^(0|[1-9]\d*)\.[1-9]\d*$/.test(id)) this.readEmptyNode(columns);
    else {
      const hint = id === "1" ? " (is a blank line missing?)" : "";
      this.fail(`expected word ID ${words.length + 1}, found ${quote(id)}${hint}`);
    }
  }

  private readWord(columns: string[]): void {
    const { words } = this.sentence;
    const head = columns[6];
    if (head !== "_" && !NUMBER.test(head)) this.fail(`HEAD must be a word's ID, 0 or _, but is ${quote(head)}`);
    this.wordLines.push(this.line);
    words.push({
      id: words.length + 1,
      form: columns[1],
      lemma: columns[2],
      upos: columns[3],
      xpos: columns[4],
      feats: columns[5],
      head: head === "_" ? null : Number(head),
      deprel: columns[7],
      deps: columns[8],
      misc: columns[9],
      start: 0,
      end: 0,
    });
  }

  private readMultiword(columns: string[]): void {
    const { words, multiwords } = this.sentence;
    const [first, last] = columns[0].split("-").map(Number);
    if (last < first) this.fail(`the range ${columns[0]} runs backwards`);
    if (first !== words.length + 1) this.fail(`the range ${columns[0]} must come just before word ${first}`);
    if (first <= (multiwords.at(-1)?.last ?? 0)) this.fail(`the range ${columns[0]} overlaps the one before it`);
    const filled = [2, 3, 4, 6, 7, 8].find((column) => columns[column] !== "_");
    if (filled) this.fail(`${COLUMNS[filled]} of a multiword token must be _, but is ${quote(columns[filled])}`);
    this.rangeLine = this.line;
    multiwords.push({ first, last, form: columns[1], feats: columns[5], misc: columns[9] });
  }

  private readEmptyNode(columns: string[]): void {
    const { words, multiwords, emptyNodes } = this.sentence;
    const after = words.length;
    const previous = emptyNodes.at(-1);
    const index = previous?.after === after ? previous.index + 1 : 1;
    if (columns[0] !== `${after}.${index}`) this.fail(`expected empty node ID ${after}.${index}, found ${columns[0]}`);
    if (multiwords.at(-1)?.first === after + 1) this.fail("an empty node between a range and its first word");
    emptyNodes.push({ after, index, columns: columns.slice(1) });
  }

  private finish(): void {
    const { words, multiwords, line } = this.sentence;
    if (!line) return;
    if (words.length === 0) this.fail("a sentence without words: comments must come just before a word", line);
    if ((multiwords.at(-1)?.last ?? 0) > words.length) {
      this.fail(`this range runs past the sentence's last word, ${words.length}`, this.rangeLine);
    }
    for (const { id, head } of words) {
      if (head !== null && head > words.length) {
        this.fail(`HEAD ${head} is out of range: the sentence has ${words.length} words`, this.wordLines[id - 1]);
      }
    }
    const cyclic = findCycle(words);
    if (cyclic) this.fail(`the heads form a cycle through word ${cyclic}`, this.wordLines[cyclic - 1]);
    this.finished.push(this.sentence);
    this.sentence = newSentence({ line: 0 });
    this.wordLines = [];
  }
}

/** The sentences of a CoNLL-U or CoNLL-X file, in batches, before they are laid out in documents. */
export async function* readBlocks(lines: Lines, file?: string, conllx = false): AsyncGenerator<Sentence[]> {
  const reader = new BlockReader(file, conllx);
  for await (const batch of lines) yield reader.read(batch);
  yield reader.end();
}
