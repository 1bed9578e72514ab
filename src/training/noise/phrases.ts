/**
 * Patterns for the things that hold a full stop without ending a sentence, by kind. In a pattern, {a|b} is a choice,
 * and {N} a name, {U} one in capitals, {w} a lower-case word, {W} any word, {L} a capital, {n} a number, {d} a day,
 * {y} a year, {R} a Roman numeral, {A} an Arabic word and {H} a Chinese character.
 */
import type { Random } from "../../random.ts";

const TITLES =
  "{Mr|Mrs|Ms|Dr|Dr|Prof|Rev|Gen|Col|Capt|Lt|Sgt|Maj|Adm|Gov|Sen|Rep|Hon|Pres|St|Mt|Ft|Fr|Sr|Sra|Mme|Mlle|Messrs|Supt|Insp|Dra|Ing|Hr}";
const COUNTERS =
  "{No|no|Nos|Nr|Fig|fig|Figs|Eq|eq|Vol|vol|Ch|ch|chap|Sec|sec|Art|art|Tab|p|pp|para|ca|c|approx|ver|v|ed|Op|Apt|Ste|Rm|ext|tel|Tel|est|Ref|ref|max|min}";
const MONTHS = "{Jan|Feb|Mar|Apr|Aug|Sep|Sept|Oct|Nov|Dec}";
const DOMAIN = "{w}.{com|org|net|io|edu|gov|co.uk|de|cn|com.sa|org.eg}";
const ADDRESSES = [
  `{https://|http://|https://www.|www.|}${DOMAIN}`,
  `{https://|http://}{w}.${DOMAIN}/{w}{|/|/{w}|.html|.pdf|?{w}={n}|?q={w}&p={n}|/{N}.aspx|#{w}|/{y}/{w}-{w}}`,
  `{w}{|.{w}|{n}}@${DOMAIN}`,
];
const CODES = [
  "{w}.{js|py|txt|json|exe|tar.gz|md|csv|PDF|docx}",
  "{N}.{js|NET|io|ai|{N}|{w}()}",
  "{v|}{n}.{n}{|.{n}|.{n}.{n}}",
  "{$|€|}{n}.{n}{|%}",
  "{n}:{n}",
];
const TRAILING = [
  "{at|by|until|around} {n}{|:30|:15} {a.m.|p.m.|A.M.|P.M.}",
  "{in|to|from|of} the {U.S.|U.K.|U.S.A.|U.N.|E.U.|U.A.E.}",
  "{at|with|for|from} {N} {Inc.|Ltd.|Co.|Corp.|Bros.|Jr.|Sr.|S.A.|& Co.}",
  "{on|at|near} {N} {St.|Ave.|Rd.|Blvd.}",
  "{with a|for a|and a} {Ph.D.|M.D.|B.A.|M.Sc.|M.A.}",
  "{in|around} {n} {B.C.|A.D.}",
  "{of|by|about} {n} {lbs.|oz.|ft.|in.|sq. ft.|min.|hrs.|km.}",
  "{w}, {w}, etc.",
  "{by|in} {N} et al.",
  "{in|with|of|for} {plan|vitamin|group|section|Appendix|type|class|grade|phase|option|Exhibit|Figure|block|gate|level|factor|protein|strain|size|Schedule} {{L}|{L}|I|V|X}.",
  "{in|to|near} {N}, {D.C.|N.Y.|N.J.|Calif.|Mass.|Fla.}",
  "{after|under|during} {World War|Part|Act|Chapter|Henry|Charles|{N}} {R}.",
];

export interface Phrases {
  /** These go between two words. */
  inside: string[];
  /** These open a sentence. */
  opening: string[];
  /** These go before a sentence's full stop, and take its place if they end in one. */
  closing: string[];
  /** These open a news story's first sentence, and leave its capital as it is. */
  datelines: string[];
  /** These follow a quotation that ends in ? or !, and say who spoke. */
  attributions: string[];
  /** List markers, around an item's {i}: its number, or its letter in `letters`. */
  markers: string[];
  letters: string;
  /** Pairs of marks. With a dash and a space, speech has no closing mark. */
  quotes: string[];
}

const bullets = ["-", "•", "*", "–", "{i}.", "{i}.", "{i}.", "{i})", "({i})", "{i}.{n}", "{i}.{n}.", "[{i}]"];
const numbers = (count: number): string => `{[|(}${Array(count).fill("{n}").join(" ")}{]|)}`;

/** English verbs that tell who spoke a quotation. */
export const SPEECH_VERBS =
  "said|said|asked|asked|cried|shouted|called|whispered|exclaimed|demanded|replied|answered|yelled|snapped|muttered|gasped|" +
  "inquired|repeated|added|screamed|roared|hissed|pleaded|wondered|protested|insisted|murmured|sighed|laughed|growled|urged|" +
  "warned|begged|echoed|barked|groaned|bellowed|shrieked|interrupted|suggested|ordered|retorted|wailed|blurted|continued";
const SPEAKER =
  "{{N}|{N}|{N}|{N} {N}|{Mr.|Mrs.|Dr.|Miss|Uncle|Aunt|Captain|Sergeant|Professor|Sir|Lady|Old} {N}|Mom|Dad|Grandma|I|{N}'s {mother|friend|brother}}";
const MANNER =
  "{|||| softly| angrily| again| at last| with a {grin|frown|sigh|laugh}| from {the doorway|behind the {w}|across the room}| in a {low|sharp} voice| over the {w}|, {turning|looking|pointing} {away|up|at the {w}}| as {he|she|they} {left|ran|came in}}";

export const LATIN: Phrases = {
  inside: [
    `{|with |by |and |to }${TITLES}. {N}`,
    `{|with |by |and |to }${TITLES}. {{L}. |{N} |}{N}`,
    "{|by |and }{{N} |{L}. |{L}.|}{L}. {N}",
    `{|in |see |on }${COUNTERS}. {n}`,
    `({see |cf. |}${COUNTERS}. {n}{|, p. {n}})`,
    `{on|since|by} {|Mon., |Tue. |Fri., |Sat. }${MONTHS}. {n}{|, {y}}`,
    "{N} et al.{ ({y})| [{n}]|, {y}| {y}|}",
    "({N} et al.{,|} {y}{|; {N} and {N}, {y}})",
    "{e.g.|i.e.|e.g.,|i.e.,|viz.|cf.|vs.|esp.|incl.|approx.|a.k.a.|z.B.|bzw.|d.h.|t.ex.|bl.a.|p. ej.} {{w}|{N}|{n}|the {N}}",
    "({e.g.|i.e.|e.g.,|cf.} {N}{|, {N}})",
    "{N} {v.|vs.} {N}",
    "the {U.S.|U.K.|U.N.|E.U.} {{w}|Army|Senate|Embassy|Department|Government|Navy|Council}",
    "the {Dept.|Univ.|Inst.|Assn.|dept.} of {N}",
    "{E|S|C|H|D|B}. {w}",
    '{Yahoo!|{N}!|“{N} {w}?”|"{N} {w}!"|({w}?)|({w}!)|(!)|(?)|[sic]|[...]} {w}',
    "{...|…|. . .} {w}",
    "{...|…|. . .|. . .|[…]|(...)} {I|{N}|the {N}|{n}|well,}",
    "{'{n}s|the '90s|{w}s'|{n}\"|rock 'n' roll}",
    numbers(5),
    numbers(14),
    ...TRAILING.map((pattern) => `${pattern} {w}`),
    ...ADDRESSES,
    ...CODES,
  ],
  opening: [
    `${TITLES}. {N}{| and|'s}`,
    "{L}. {L}. {N}",
    "{N} et al. {({y})|[{n}]}",
    `{Fig|No|Vol|Art|Sec|Eq}. {n}`,
    "In {y},",
    "{n}",
    "{iPhone|eBay|pH|mRNA|iOS}",
  ],
  closing: [
    ...TRAILING,
    ...ADDRESSES.map((pattern) => `{at|on|from|via} ${pattern}`),
    ...CODES,
    "in {y}",
    "({N}, {y})",
    "[{n}]",
  ],
  datelines: [
    `{U}{||, {N}|, ${MONTHS}. {d}|, {Calif.|Fla.|N.Y.|Texas}}{| (Reuters)| (AP)| (AFP)| ({N})| ({N} News)} {-|—|–|--}`,
    `{N}, ${MONTHS} {d} ({U}) {-|—|:}`,
  ],
  attributions: [` ${SPEAKER} {${SPEECH_VERBS}}${MANNER}`],
  markers: bullets,
  letters: "abcdefgh",
  quotes: ['""', '""', "“”", "“”", "‘’", "''", "()", "«»", "[]"],
};

export const ARABIC: Phrases = {
  inside: [
    "{|مع |عن |من }{د.|د.|أ.|أ.د.|أ. د.|م.|ا.د.|د.م.|ش.} {A}{| {A}}",
    "{A} {ج|ف|ر|ك|س|ب|ت}. {|{ج|ف|ر|ك|س}. }{A}",
    "{سنة|عام} {y}{ ق.م.| ق. م.|م.| م.| هـ.|هـ} {في|من|على|إلى}",
    "({ص.|ج.|ط.|ص.ب.|ت.} {n})",
    "{ص.|ص.ب.|ص. ب.} {n}",
    "{n}{.|٫|,}{n}{|%| د.إ.| ر.س.| ج.م.| كم}",
    "({A} {A}{؟|!})",
    "{كتاب|فيلم|برنامج|بعنوان|سؤال} «{A} {A}{؟|!}»",
    "{ش.م.م.|ذ.م.م.|أ.ف.ب.|و.ا.س.|ﷺ}",
    "{N}{| {N}| Inc.}",
    numbers(6),
    ...ADDRESSES,
    ...CODES,
  ],
  opening: ["{د.|أ.|أ.د.|م.} {A}"],
  closing: [
    "{سنة|عام} {y}{ ق.م.|م.| هـ.}",
    "إلخ.",
    ...ADDRESSES.map((pattern) => `{على|عبر|في} ${pattern}`),
    "{n}.{n}",
  ],
  datelines: [
    "{القاهرة|الرياض|دبي|بيروت|الرباط|عمان|بغداد|لندن|واشنطن|{A}}{| {d} مارس| في {d} يناير}{ (رويترز)| (أ ف ب)| (واس)| (وام)| - وكالات| - {A} {A}}{ -| –|:}",
  ],
  attributions: [],
  markers: [...bullets, "{i}-", "{i} -", "{i}ـ"],
  letters: "أبجدهوزح",
  quotes: ['""', "«»", "«»", "“”", "()"],
};

export const CHINESE: Phrases = {
  inside: [
    `${TITLES}. {N}`,
    "{{N} |{L}. }{L}. {N}",
    "{N} {Inc.|Ltd.|Co.|Jr.|et al.}",
    "{No.|Fig.|Vol.}{ |}{n}",
    "{U.S.|Ph.D.|e.g.|vs.}",
    "《{H}{H}{H}{H}{|{H}{H}}{？|！}》",
    "{（|(}{H}{H}{H}{？|！}{）|)}",
    "{……|……|…|...|——}",
    ...ADDRESSES,
    ...CODES,
  ],
  opening: [`${TITLES}. {N}`, "{N}", "{y}年", "{n}.{n}"],
  closing: [...ADDRESSES, ...CODES],
  datelines: ["{新华社|中新网|本报}{北京|上海|{H}{H}}{d}月{d}日{电|讯}{|（记者{H}{H}）}"],
  attributions: [],
  markers: [...bullets, "{i}、", "（{i}）", "{i}．"],
  letters: "一二三四五六七八",
  quotes: ["“”", "“”", "“”", "「」", "（）", "『』"],
};

export const EMOJI = [..."😀😂😅😊😍😭🙏👍🎉🔥🌹✨💔🍎⚽🚗📚", "❤️", "👍🏽", "🇸🇦", "🇨🇳", "👨‍👩‍👧", ":)", ":-(", ";)"];

const ROMAN = "I II II III III IV V VI VII VIII IX X XI XII XIV XV XVI XVIII XIX XX XXI XXV".split(" ");
const SYLLABLES =
  "al an ar ba be da del en fer ga han is jo ka lin ma mor na ol pe ri ro sa son ta ton vi wen ya zu".split(" ");

/** Fills a pattern in. Its words come from `forms`, the text around it, where that has any of the kind. */
export function expand(pattern: string, forms: string[], random: Random): string {
  const invented = (): string => Array.from({ length: random.between(2, 3) }, () => random.pick(SYLLABLES)).join("");
  const borrowed = (kind: RegExp): string | undefined => random.pick(forms.filter((form) => kind.test(form)));
  const capitalised = (word: string): string => word.replace(/^./, (letter) => letter.toUpperCase());
  const cyrillic = borrowed(/^[а-я]{5,}$/i);
  const name = (): string =>
    cyrillic
      ? capitalised(borrowed(/^[А-Я][а-я]{3,}$/) ?? cyrillic)
      : (random.chance(0.4) && borrowed(/^\p{Lu}\p{Ll}{4,}$/u)) || capitalised(invented());
  const slots: Record<string, () => string> = {
    N: name,
    U: () => name().toUpperCase(),
    w: () => borrowed(/^\p{Ll}{2,}$/u) ?? invented(),
    W: () => borrowed(/^[\p{L}\p{M}]{3,}$/u) ?? invented(),
    L: () => random.pick(cyrillic ? "АБВГДЕИКЛМНПСТФЮ" : "ABCDEFGHJKLMNPRSTW"),
    d: () => String(random.between(1, random.pick([12, 28]))),
    R: () => random.pick(ROMAN),
    n: () => String(random.between(1, random.pick([9, 12, 30, 999]))),
    y: () => String(random.between(1850, 2030)),
    A: () => (random.chance(0.5) && borrowed(/^\p{sc=Arabic}{4,}$/u)) || random.pick(ARABIC_NAMES),
    H: () => borrowed(/^\p{sc=Han}$/u) ?? "的",
  };
  // Choices are made first, innermost first, with the slots hidden, so that only the chosen slots are filled.
  let text = pattern.replace(/\{([NUwWLndyRAH])\}/g, "\0$1");
  for (let before = ""; before !== text; ) {
    before = text;
    text = text.replace(/\{([^{}]*)\}/g, (_, choices: string) => random.pick(choices.split("|")));
  }
  return text.replace(/\0(.)/g, (_, slot: string) => slots[slot]());
}

const ARABIC_NAMES = "محمد أحمد خالد فاطمة مريم يوسف علي عمر نورة هدى إبراهيم منى طارق زينب سعيد رانيا".split(" ");
