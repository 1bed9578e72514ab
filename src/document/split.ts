import { InputError } from "../errors.ts";
import { walk } from "../tree/walk.ts";
import { copySentence, documentOfWords, headingOf, newSentence } from "./assemble.ts";
import { commentValue, NEWDOC, NEWPAR, SENT_ID, TEXT, textComment } from "./comments.ts";
import type { Document, EmptyNode, Sentence } from "./document.ts";
import { DEPS, mapEdges } from "./renumber.ts";

/** What `joinDocument` recorded of a sentence. */
interface Recorded {
  last: number;
  whole: boolean;
  leading: number;
  comments: string[];
}

/** The records in a block's comments by their first word, and the block's own comments. */
function readRecords(comments: string[]): [Map<number, Recorded>, string[]] {
  const records = new Map<number, Recorded>();
  let current: { prefix: string; record: Recorded } | undefined;
  const own = comments.filter((comment) => {
    const match = /^# sentence (\d+)-(\d+)( roots=\d+)?(?: empty=(\d+))?$/.exec(comment);
    if (match) {
      const record = { last: Number(match[2]), whole: Boolean(match[3]), leading: Number(match[4] ?? 0), comments: [] };
      records.set(Number(match[1]), record);
      current = { prefix: `# ${match[1]}-${match[2]} #`, record };
    } else if (current && comment.startsWith(current.prefix)) {
      current.record.comments.push(comment.slice(current.prefix.length - 1));
    } else return true;
    return false;
  });
  return [records, own];
}

/** The walk's sentence ends, but for any inside a multiword token or a sentence recorded with several roots. */
function findEnds({ words, multiwords, line }: Sentence, records: Map<number, Recorded>): number[] {
  if (words.length === 0 || words.some(({ head }) => head === null)) {
    throw new InputError("splitting needs trees, and this block lacks heads", { line });
  }
  const inside = new Uint8Array(words.length + 1);
  for (const { first, last } of multiwords) inside.fill(1, first, last);
  for (const [first, { last, whole }] of records) if (whole) inside.fill(1, first, Math.min(last, words.length));
  return walk(words.map(({ head }) => head as number)).filter((end) => !inside[end]);
}

/** Where subtrees interleave, words whose heads lie in another sentence, and further roots, hang from this one's root. */
function reattach({ words }: Sentence, severalRoots: boolean): void {
  const strays = words.filter(({ head }) => head === null || (head === 0 && !severalRoots));
  const root = words.find(({ head }) => head === 0) ?? Object.assign(strays[0], { head: 0, deprel: "root" });
  for (const word of strays) if (word !== root) Object.assign(word, { head: root.id, deprel: "dep" });
}

function splitBlock(block: Sentence, blockId: string): Sentence[] {
  const [records, own] = readRecords(block.comments);
  const ends = findEnds(block, records);
  if (ends.length === 1 && records.size === 0) return [copySentence(block)];

  const emptiesAfter = new Map<number, number>(block.emptyNodes.map(({ after, index }) => [after, index]));
  /** How many of the empty nodes after a sentence's last word are its own. */
  const trailing = (end: number): number =>
    end === 0 ? 0 : Math.max(0, (emptiesAfter.get(end) ?? 0) - (records.get(end + 1)?.leading ?? 0));
  let nextToken = 0;
  let nextNode = 0;
  return ends.map((end, count) => {
    const offset = ends[count - 1] ?? 0;
    const isPast = ({ after, index }: Omit<EmptyNode, "columns">, word: number): boolean =>
      after > word || (after === word && index > trailing(word));
    const place = (after: number, index: number) => ({
      after: after - offset,
      index: after === offset ? index - trailing(offset) : index,
    });
    const shift = (deps: string): string =>
      mapEdges(deps, ([head, label]) => {
        const [after, index = 0] = head.split(".").map(Number);
        if (head === "0") return [head, label];
        if (!isPast({ after, index }, offset) || (end < block.words.length && isPast({ after, index }, end)))
          return undefined;
        return [index ? Object.values(place(after, index)).join(".") : String(after - offset), label];
      });

    const sentence = newSentence({ line: block.line });
    sentence.words = block.words.slice(offset, end).map((word) => {
      const head = word.head as number;
      const moved = head === 0 ? 0 : head > offset && head <= end ? head - offset : null;
      return { ...word, id: word.id - offset, head: moved, deps: shift(word.deps) };
    });
    for (; block.multiwords[nextToken]?.last <= end; nextToken++) {
      const token = block.multiwords[nextToken];
      sentence.multiwords.push({ ...token, first: token.first - offset, last: token.last - offset });
    }
    for (; nextNode < block.emptyNodes.length && !isPast(block.emptyNodes[nextNode], end); nextNode++) {
      const { after, index, columns } = block.emptyNodes[nextNode];
      sentence.emptyNodes.push({ ...place(after, index), columns: columns.with(DEPS, shift(columns[DEPS])) });
    }

    const record = records.get(offset + 1);
    reattach(sentence, record?.whole ?? false);
    if (record?.last === end) sentence.comments = record.comments;
    else {
      const kept = record?.comments.filter((comment) => NEWDOC.test(comment) || NEWPAR.test(comment));
      const inherited =
        count === 0 ? own.filter((line) => ![SENT_ID, TEXT, /^# variant =/].some((kind) => kind.test(line))) : [];
      const [{ text }] = documentOfWords([sentence]).sentences;
      sentence.comments = [...(kept ?? inherited), `# sent_id = ${blockId}-${count + 1}`, textComment(text)];
    }
    sentence.newParagraph =
      (count === 0 && block.newParagraph) || commentValue(sentence.comments, NEWPAR) !== undefined;
    return sentence;
  });
}

/**
 * Turns a document's trees back into sentences, by the breadth-first walk. A sentence that `joinDocument` recorded
 * gets its comments back; any other gets a new `# sent_id` and `# text`.
 */
export function splitDocument(document: Document): Document {
  const sentences = document.sentences.flatMap((block, i) =>
    splitBlock(block, commentValue(block.comments, SENT_ID) || String(block.line ?? i + 1)),
  );
  return documentOfWords(sentences, headingOf(document));
}
