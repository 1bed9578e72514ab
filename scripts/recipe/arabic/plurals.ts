/**
 * Finds broken plurals in raw text, since no open lexicon has the common nouns. A plural has one of a few patterns,
 * takes feminine or plural agreement without a feminine ending, and turns up in the same paragraphs as its singular.
 */
import { addTo, largest, type Text } from "./text.ts";

/** A plural's pattern, and those of its singulars. */
const PATTERNS: [RegExp, string[]][] = [
  [/^أ(.)(.)ا(.)$/, ["$1$2$3", "$1$2ي$3", "$1ا$2$3"]], // أعمال
  [/^أ(.)[وي]ا(.)$/, ["$1ا$2"]], // أبواب
  [/^أ(.)(.)ا\2$/, ["$1$2"]], // أسرار
  [/^أ(.)(.)اء$/, ["$1$2و", "$1$2ء", "ا$1$2", "$1$2أ", "$1$2ي", "$1$2"]], // أعضاء، أسماء
  [/^آ(.)ا(.)$/, ["أ$1$2"]], // آثار
  [/^أ(.)(.)(.)ة$/, ["$1$2ا$3", "$1$2و$3", "$1$2ي$3"]], // أجهزة
  [/^أ(.)(.)ية$/, ["$1$2اء"]], // أدوية
  [/^أ(.)(.)(.)اء$/, ["$1$2ي$3", "$1$2$3"]], // أصدقاء، أغنياء
  [/^أ(.)(.)(.)$/, ["$1$2$3"]], // أشهر
  [/^(.)(.)و(.)$/, ["$1$2$3"]], // علوم
  [/^(.)(.)و\2$/, ["$1$2"]], // حقوق
  [/^(.)(.)ا(.)$/, ["$1$2$3", "$1$2$3ة", "$1ا$2$3"]], // جبال، عمال
  [/^(.)(.)(.)اء$/, ["$1$2ي$3", "$1ا$2$3"]], // وزراء، علماء
  [/^(.)(.)ايا$/, ["$1$2ية"]], // قضايا
  [/^(.)(.)ائ(.)$/, ["$1$2ي$3ة", "$1$2ا$3ة", "$1$2ي$3"]], // نتائج
  [/^(.)وا(.)([^ة])$/, ["$1ا$2$3", "$1ا$2$3ة"]], // عوامل
  [/^(.)وا(.)ي(.)$/, ["$1ا$2و$3", "$1ي$2ا$3", "$1ا$2ي$3"]], // قوانين
  [/^(.)(.)ا(.)([^ة])$/, ["$1$2$3$4", "$1$2$3$4ة"]], // مدارس
  [/^(.)(.)ا(.)ي$/, ["$1$2$3"]], // أراضي
  [/^(.)وا(.)ي$/, ["$1ا$2ية"]], // نواحي
  [/^(م.)ا(.)$/, ["$1$2ة"]], // مهام
  [/^(م.)ا(.)ي$/, ["$1$2ى"]], // مباني
  [/^(.)(.)ا(.)ي(.)$/, ["$1$2$3و$4", "$1$2$3ي$4", "$1$2$3ا$4", "$1$2$3و$4ة"]], // مشاريع، أساليب
  [/^(..[^ة])$/, ["$1ة"]], // دول
  [/^(.)(.)\2$/, ["$1$2ة"]], // قصص
];
const LEAST_COUNT = 4;
const LEAST_PLURAL_AGREEMENT = 0.62;
/** Shared paragraphs, over the geometric mean of each word's own. */
const LEAST_COSINE = 0.012;

/** For each definite word, the share of the words that agree with it which are not masculine singular. */
function agreement(text: Text, adjectives: Set<string>): (word: string) => number {
  const genderOf = (type: string): number => {
    if (/^(التي|الذين|هذه|تلك|هؤلاء)$/.test(type)) return 1;
    if (/^(الذي|هذا)$/.test(type) || (type.startsWith("ال") && adjectives.has(type.slice(2)))) return 0;
    return /^ال.+(ة|ون|ين)$/.test(type) && adjectives.has(type.slice(2).replace(/(ة|ون|ين)$/, "")) ? 1 : -1;
  };
  const genders = text.types.map(genderOf);
  const precedes = text.types.map((type) => !type.startsWith("ال"));
  const [plural, all] = [new Float32Array(genders.length), new Float32Array(genders.length)];
  for (const ids of text.paragraphs) {
    ids.forEach((id, at) => {
      if (genders[id] < 0) return;
      const noun = ids[precedes[id] ? at + 1 : at - 1];
      if (noun === undefined) return;
      plural[noun] += genders[id];
      all[noun]++;
    });
  }
  return (word) => (plural[text.idOf(`ال${word}`)] + 0.5) / (all[text.idOf(`ال${word}`)] + 1);
}

/** The paragraphs in which each word stands, with or without the article. */
function paragraphsOf(text: Text, words: Set<string>): Map<string, Set<number>> {
  const found = new Map([...words].map((word) => [word, new Set<number>()]));
  const sets = text.types.map((type) => found.get(type) ?? found.get(type.replace(/^(و?ب?ال|لل)/, "")));
  text.paragraphs.forEach((ids, paragraph) => {
    for (const id of ids) sets[id]?.add(paragraph);
  });
  return found;
}

/**
 * Each broken plural's singular. `nominals` counts each stem under the article, `singulars` are known to be no plurals, and
 * `suggested` has singulars to try beside those of the patterns.
 */
export function brokenPlurals(
  text: Text,
  nominals: Map<string, number>,
  adjectives: Set<string>,
  singulars: Set<string>,
  suggested: Map<string, string>,
): Map<string, string> {
  const count = (word: string): number => nominals.get(word) ?? 0;
  const pluralAgreement = agreement(text, adjectives);
  const candidates = new Map<string, string[]>();
  for (const [plural, own] of nominals) {
    if (own < LEAST_COUNT || singulars.has(plural) || !(pluralAgreement(plural) > LEAST_PLURAL_AGREEMENT)) continue;
    const stems = PATTERNS.flatMap(([pattern, results]) =>
      pattern.test(plural) ? results.map((result) => plural.replace(pattern, result)) : [],
    ).concat(suggested.get(plural) ?? []);
    // A collective such as شجر, or a feminine such as حرب, is far more common than the word with ة.
    const likely = stems.filter((stem) => count(stem) >= (plural.length === 3 ? own / 2 : own / 40));
    if (likely.length > 0) candidates.set(plural, likely);
  }
  const paragraphs = paragraphsOf(text, new Set([...candidates].flat(2)));
  const plurals = new Map<string, string>();
  for (const [plural, stems] of candidates) {
    const own = paragraphs.get(plural) as Set<number>;
    const cosines = new Map([[plural, LEAST_COSINE]]);
    for (const stem of new Set(stems)) {
      const others = paragraphs.get(stem) as Set<number>;
      addTo(cosines, stem, [...own].filter((at) => others.has(at)).length / Math.sqrt(own.size * others.size + 1));
    }
    if (largest(cosines) !== plural) plurals.set(plural, largest(cosines));
  }
  return plurals;
}
