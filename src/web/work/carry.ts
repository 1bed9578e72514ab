/** Finds places of one version of a text in another. */

/** How many characters before and after a place must recur, from the surest match to the least sure. */
const CONTEXTS = [
  [24, 24],
  [24, 0],
  [0, 24],
  [6, 6],
  [12, 0],
  [0, 12],
];
const [[MARGIN]] = CONTEXTS;
const CLOSING = /[\p{Terminal_Punctuation}\p{Pe}\p{Pf}…]/u;

/** How many characters two texts share at their start, and how many more at their end. */
export function sharedEnds(one: string, other: string): [head: number, tail: number] {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one.charCodeAt(head) === other.charCodeAt(head)) head++;
  while (head + tail < most && one.charCodeAt(one.length - 1 - tail) === other.charCodeAt(other.length - 1 - tail))
    tail++;
  return [head, tail];
}

function occurrences(text: string, part: string): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
}

/** By the text around a place. Where that recurs as often in both versions, the nth stands for the nth. */
function byContext(old: string, now: string, place: number): number | undefined {
  for (const [before, after] of CONTEXTS) {
    const [start, end] = [Math.max(place - before, 0), Math.min(place + after, old.length)];
    if (2 * (end - start) < before + after) continue;
    const context = old.slice(start, end);
    const found = occurrences(now, context);
    const known = found.length > 0 ? occurrences(old, context) : [];
    if (found.length > 0 && known.length === found.length) return found[known.indexOf(start)] + place - start;
  }
  return undefined;
}

/** Where places between the characters of `old` lie in `now`. One whose surroundings are gone is undefined. */
export function carry(old: string, now: string, places: number[]): (number | undefined)[] {
  if (old === now) return places;
  const [head, tail] = sharedEnds(old, now);
  const [from, left] = [Math.max(head - 2 * MARGIN, 0), Math.max(tail - 2 * MARGIN, 0)];
  const [oldPart, newPart] = [old.slice(from, old.length - left), now.slice(from, now.length - left)];
  const growth = now.length - old.length;

  function find(place: number): number | undefined {
    if (place + MARGIN <= head) return place;
    if (place - MARGIN >= old.length - tail) return place + growth;
    const found = byContext(oldPart, newPart, place - from);
    if (found !== undefined) return from + found;
    if (place <= head) return place;
    return tail > 0 && place >= old.length - tail ? place + growth : undefined;
  }

  return places.map((place) => {
    let found = find(place);
    if (found === undefined || CLOSING.test(old.charAt(place))) return found;
    // A full stop that is typed at a boundary belongs to the sentence before it.
    while (CLOSING.test(now.charAt(found))) found++;
    return found;
  });
}
