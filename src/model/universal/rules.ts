/** The rules that every Universal Dependencies tree obeys, whatever its language: level 3 of the UD validator. */

/** A sentence's analysis. Words count from 0 here, and the root's head is -1. */
export interface Tree {
  heads: number[];
  /** Without their subtypes. */
  relations: string[];
  tags: string[];
  /** Whether white space comes before each word. */
  spaced: boolean[];
}

/** A change that would end a violation: another relation or tag that it `accepts`, or another head. */
export type Remedy =
  | { word: number; change: "relation" | "tag"; accepts(label: string): boolean }
  | { word: number; change: "head"; accepts(head: number): boolean };

const setOf = (labels: string): Set<string> => new Set(labels.split(/\s+/));

export const TAGS = setOf("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X");
export const RELATIONS =
  setOf(`acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
  dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative xcomp`);

/** The tags that a relation allows. The first is also what a fixed expression in that relation acts as. */
const TAGS_OF = new Map(
  Object.entries({
    advmod: "ADV ADJ CCONJ DET PART SYM",
    aux: "AUX",
    case: "ADP ADV CCONJ INTJ NOUN PART SCONJ SYM VERB X",
    cc: "CCONJ ADP ADV PART SCONJ SYM X",
    cop: "AUX DET PRON SYM",
    det: "DET PRON",
    expl: "PRON DET PART",
    goeswith: "X",
    mark: "SCONJ ADP ADV CCONJ PART SYM VERB X",
    nummod: "NUM NOUN SYM",
    punct: "PUNCT",
  }).map(([relation, tags]) => [relation, setOf(tags)]),
);

const UNDER_ANY = "conj goeswith punct reparandum";
/** Function words are leaves, but for these dependents. */
const DEPENDENTS_OF = new Map(
  Object.entries({
    aux: `${UNDER_ANY} cc fixed`,
    case: `${UNDER_ANY} advmod cc fixed obl`,
    cc: `${UNDER_ANY} fixed`,
    clf: `${UNDER_ANY} advmod cc fixed obl`,
    cop: `${UNDER_ANY} cc fixed`,
    det: `${UNDER_ANY} advmod case cc clf compound det discourse fixed flat obl parataxis`,
    fixed: UNDER_ANY,
    goeswith: "",
    mark: `${UNDER_ANY} advmod cc fixed obl`,
    punct: "punct",
  }).map(([relation, dependents]) => [relation, setOf(dependents)]),
);

const HEAD_FIRST = setOf("appos conj fixed flat goeswith");
const NOMINAL_TAGS = setOf("NOUN PRON PROPN");
const NOMINAL_RELATIONS = setOf("dislocated expl iobj nmod nsubj obj obl vocative");
export const isSubject = (relation: string): boolean => relation === "nsubj" || relation === "csubj";

const takes = (headRelation: string, relation: string): boolean =>
  DEPENDENTS_OF.get(headRelation)?.has(relation) ?? true;

function agrees(relation: string, tag: string, headsFixed: boolean): boolean {
  if (relation === "root") return !(headsFixed && tag === "PROPN");
  if ((tag === "PUNCT") !== (relation === "punct") || (tag === "PROPN" && (headsFixed || relation === "fixed")))
    return false;
  return (headsFixed && relation !== "goeswith") || (TAGS_OF.get(relation)?.has(tag) ?? true);
}

/** Features are in alphabetical order, whatever their case. */
const withFeature = (feats: string, feature: string): string =>
  [...new Set([...(feats === "_" ? [] : feats.split("|")), feature])]
    .sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1))
    .join("|");

/** Adds the features that a tree calls for: ExtPos on a fixed expression, and Typo on a word that a space has broken. */
export function withRequiredFeatures({ heads, relations, tags }: Tree, given: string[]): string[] {
  const feats = [...given];
  relations.forEach((relation, word) => {
    const head = heads[word];
    if (relation === "fixed")
      feats[head] = withFeature(feats[head], `ExtPos=${[...(TAGS_OF.get(relations[head]) ?? [tags[head]])][0]}`);
    if (relation === "goeswith") [feats[head], feats[word]] = [withFeature(feats[head], "Typo=Yes"), "_"];
  });
  return feats;
}

/** In "the trouble is that he left", the first of the two subjects of `left` is the copula's, and UD marks it `:outer`. */
export function isOuterSubject({ heads, relations }: Tree, word: number): boolean {
  let afterCopula = false;
  for (let other = word + 1; other < heads[word]; other++) {
    if (heads[other] !== heads[word]) continue;
    if (afterCopula && isSubject(relations[other])) return true;
    afterCopula ||= relations[other] === "cop";
  }
  return false;
}

/** Whether an arc between two words crosses another. The root's arc comes from before the first word. */
function crosses(heads: number[], word: number, head: number): boolean {
  const [low, high] = word < head ? [word, head] : [head, word];
  if (high - low === 1) return false;
  return heads.some((own, other) => {
    if (other === low || other === high || own === low || own === high) return false;
    return (low < other && other < high) !== (low < own && own < high);
  });
}

/** For each violation, the ways to end it. */
export function violations(tree: Tree): Remedy[][] {
  const { heads, relations, tags, spaced } = tree;
  const [headsFixed, isClause] = [new Uint8Array(heads.length), new Uint8Array(heads.length)];
  relations.forEach((relation, word) => {
    if (relation === "fixed") headsFixed[heads[word]] = 1;
    if (relation === "cop" || isSubject(relation)) isClause[heads[word]] = 1;
  });
  const found: Remedy[][] = [];
  const relabel = (word: number, accepts: (relation: string) => boolean): Remedy => ({
    word,
    change: "relation",
    accepts,
  });
  const retag = (word: number, accepts: (tag: string) => boolean): Remedy => ({ word, change: "tag", accepts });
  const move = (word: number, accepts = (head: number) => takes(relations[head], relations[word])): Remedy => ({
    word,
    change: "head",
    accepts,
  });
  /** The first subject and the first object of each head. */
  const filled = new Map<number, number>();

  relations.forEach((relation, word) => {
    const [head, tag] = [heads[word], tags[word]];
    const isFixed = headsFixed[word] === 1;
    if (!agrees(relation, tag, isFixed))
      found.push([
        relabel(word, (other) => agrees(other, tag, isFixed)),
        retag(word, (other) => agrees(relation, other, isFixed)),
      ]);
    if (head < 0) return;
    const differs = (other: string): boolean => other !== relation;

    if (!takes(relations[head], relation))
      found.push([
        relabel(word, (other) => takes(relations[head], other)),
        relabel(head, (other) => takes(other, relation)),
        move(word),
      ]);
    if (head > word && HEAD_FIRST.has(relation))
      found.push([relabel(word, (other) => !HEAD_FIRST.has(other)), move(word, (other) => other < word)]);
    if (
      relation === "goeswith" &&
      !(spaced[word] && (head === word - 1 || (relations[word - 1] === relation && heads[word - 1] === head)))
    )
      found.push([relabel(word, differs)]);
    if (relation === "obl" && NOMINAL_TAGS.has(tags[head]) && NOMINAL_RELATIONS.has(relations[head]) && !isClause[head])
      found.push([relabel(word, (other) => other === "nmod" || other === "dep")]);
    if (relation === "punct" && crosses(heads, word, head))
      found.push([
        move(word, (other) => relations[other] !== "goeswith" && !crosses(heads, word, other)),
        relabel(word, differs),
      ]);

    if (relation !== "obj" && !(isSubject(relation) && !isOuterSubject(tree, word))) return;
    const slot = 2 * head + Number(relation === "obj");
    const rival = filled.get(slot);
    const leaves = relation === "obj" ? differs : (other: string) => !isSubject(other);
    if (rival === undefined) filled.set(slot, word);
    else found.push([rival, word].flatMap((each) => [relabel(each, leaves), move(each)]));
  });
  return found;
}
