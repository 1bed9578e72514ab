/** Carries the boundaries of a rewritten text over to the original, whatever words were dropped, changed or invented. */
import { diffArrays } from "diff";
import { tokenize } from "../../text/tokens.ts";

export interface Alignment {
  /** The offsets at which sentences end inside the text. Its own end is not among them. */
  ends: number[];
  /** The share of the text's tokens that came back. */
  kept: number;
  /** The end of the last of them. */
  reach: number;
}

const CLOSING = /^[\p{Term}\p{Pe}\p{Pf}…]/u;

function formsOf(text: string, { starts, ends } = tokenize(text)): string[] {
  return starts.map((start, t) =>
    text
      .slice(start, ends[t])
      .normalize("NFKD")
      .replace(/[\p{M}\p{Cf}\u0640]/gu, "")
      .toLowerCase(),
  );
}

export function alignSentences(text: string, sentences: string[]): Alignment {
  const tokens = tokenize(text);
  const given = formsOf(text, tokens);
  const lines = sentences.map((sentence) => formsOf(sentence)).filter((forms) => forms.length > 0);
  // A cut is the number of rewritten tokens before a line break. The end of the reply is no cut, since it may be truncated.
  let count = 0;
  const cuts = lines.slice(0, -1).map(({ length }) => (count += length));

  const pairs: [ours: number, theirs: number][] = [[-1, -1]];
  let [ours, theirs] = [0, 0];
  for (const { added, removed, count: length } of diffArrays(given, lines.flat())) {
    for (let i = 0; i < length && !added && !removed; i++) pairs.push([ours + i, theirs + i]);
    if (!added) ours += length;
    if (!removed) theirs += length;
  }
  const matched = pairs.length - 1;
  pairs.push([ours, theirs]);

  const ends = new Set<number>();
  let p = 0;
  for (const cut of cuts) {
    while (pairs[p + 1][1] < cut) p++;
    const [[before, theirsBefore], [after, theirsAfter]] = [pairs[p], pairs[p + 1]];
    // A cut between two matched tokens is placed in proportion. Text before the first or after the last is the model's own remarks.
    const share = (cut - theirsBefore - 1) / (theirsAfter - theirsBefore - 1 || 1);
    if (p === 0 || (p === matched && share > 0)) continue;
    let last = before + Math.round(share * (after - before - 1));
    const closes = (t: number): boolean =>
      CLOSING.test(given[t]) || (/^["']/.test(given[t]) && tokens.starts[t] === tokens.ends[t - 1]);
    while (last + 1 < after && closes(last + 1)) last++;
    if (last < given.length - 1) ends.add(tokens.ends[last]);
  }
  return { ends: [...ends], kept: matched / (given.length || 1), reach: tokens.ends[pairs[matched][0]] ?? 0 };
}
