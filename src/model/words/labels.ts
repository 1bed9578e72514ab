/** The last step of the word stage: what is said of each word once its head is known. */
import type { Analysis } from "../../document/parsed.ts";
import { Gap } from "../../text/tokens.ts";
import type { Manifest } from "../folder/manifest.ts";
import type { Encoded, Network } from "../network/network.ts";
import { RuleDecoder } from "../universal/decoder.ts";
import {
  isOuterSubject,
  isSubject,
  RELATIONS,
  TAGS,
  type Tree,
  violations,
  withRequiredFeatures,
} from "../universal/rules.ts";
import type { WordPlace } from "./places.ts";
import type { WordScores } from "./scores.ts";
import { argmax } from "./splitter.ts";
import { Morphology } from "./tagger.ts";

/** An analysis that is yet to be looked up in the lexicon. */
export interface Labelled extends Omit<Analysis, "forms" | "lemmas"> {
  /** Whether the sentence's language has lemmas. */
  isAnalysed: boolean;
}

const universalOf = (relation: string): string => relation.split(":")[0];

/** Whether a model's labels are those of UD, whose rules its trees must then obey. */
const isUniversal = (tags: string[], relations: string[]): boolean =>
  tags.every((tag) => TAGS.has(tag)) && relations.every((relation) => RELATIONS.has(relation));

/** [words, relations]. The graph takes each head as a row among all the words, and a root as its own head. */
async function relationScores(network: Network, labelling: Float32Array, headRows: Int32Array): Promise<Float32Array> {
  const { outputs } = await network.graphs.runBatched("labeler", {
    labelling: [labelling, 2 * network.manifest.network.label],
    heads: [headRows, 1],
  });
  return outputs.scores;
}

/** Each word's best tag, unless it was given one: then no other has any chance. */
function chooseTags(
  { tags }: Manifest,
  words: WordPlace[],
  scores: Float32Array,
  firstRow: number,
  morphology?: Morphology,
): number[] {
  return words.map(({ tag = "" }, w) => {
    const row = scores.subarray(w * tags.length, (w + 1) * tags.length);
    if (tag !== "" && tags.includes(tag)) row.fill(-Infinity)[tags.indexOf(tag)] = 0;
    else morphology?.weighTags(firstRow + w, row, argmax(row, 0, tags.length));
    return argmax(row, 0, tags.length);
  });
}

/** Gives the words of consecutive trees their relations, tags and features. Where UD's rules call for it, a head changes too. */
export async function labelTrees(
  network: Network,
  encoded: Encoded,
  sentences: WordPlace[][],
  scores: WordScores,
  trees: Int32Array[],
): Promise<Labelled[]> {
  const { manifest } = network;
  const { tags, relations } = manifest;
  const headRows: number[] = [];
  const firstRows = trees.map((heads) => {
    const first = headRows.length;
    for (const head of heads) headRows.push(head === 0 ? headRows.length : first + head - 1);
    return first;
  });
  const allScores = await relationScores(network, scores.labelling, Int32Array.from(headRows));
  const root = relations.indexOf("root");
  const allRelations = headRows.map((head, row) =>
    head === row && root >= 0 ? root : argmax(allScores, row * relations.length, relations.length, root),
  );
  const morphology =
    manifest.xpos &&
    (await Morphology.of(
      network,
      encoded,
      sentences,
      scores,
      headRows,
      allRelations.map((relation) => relations[relation]),
    ));
  const universal = relations.map(universalOf);
  const obeysRules = isUniversal(tags, universal);

  const labelSentence = async (words: WordPlace[], s: number): Promise<Labelled> => {
    const [from, to] = [firstRows[s], firstRows[s] + words.length];
    const rowsOf = (all: Float32Array): Float32Array =>
      all.subarray((from * all.length) / headRows.length, (to * all.length) / headRows.length);
    const relation = { names: universal, scores: rowsOf(allScores), chosen: allRelations.slice(from, to) };
    const analyser = morphology?.isAnalysed(from, to) ? morphology : undefined;
    const tagScores = rowsOf(scores.tags);
    const tag = { names: tags, scores: tagScores, chosen: chooseTags(manifest, words, tagScores, from, analyser) };
    const tree: Tree = {
      heads: Array.from(trees[s], (head) => head - 1),
      relations: relation.chosen.map((chosen) => universal[chosen]),
      tags: tag.chosen.map((chosen) => tags[chosen]),
      spaced: words.map(
        ({ first }, w) => w > 0 && words[w - 1].last < first && encoded.sequence.gaps[first - 1] !== Gap.none,
      ),
    };
    if (obeysRules && violations(tree).length > 0) {
      const rescore = () =>
        relationScores(
          network,
          rowsOf(scores.labelling),
          Int32Array.from(tree.heads, (head, w) => (head < 0 ? w : head)),
        );
      await new RuleDecoder(tree, scores.arcs[s], { relation, tag }).decode(rescore);
    }
    const analyses = words.map((_, w) => analyser?.analysisOf(from + w, tag.chosen[w]) ?? ["_", "_"]);
    const feats = analyses.map(([, features]) => features);
    return {
      heads: tree.heads.map((head) => head + 1),
      relations: relation.chosen.map((chosen, w) =>
        obeysRules && isSubject(universal[chosen]) && isOuterSubject(tree, w)
          ? `${universal[chosen]}:outer`
          : relations[chosen],
      ),
      tags: tree.tags,
      xpos: analyses.map(([xpos]) => xpos),
      feats: obeysRules ? withRequiredFeatures(tree, feats) : feats,
      isAnalysed: analyser !== undefined,
    };
  };
  return Promise.all(sentences.map(labelSentence));
}
