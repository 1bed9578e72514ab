/**
 * Patterns for the things that hold a full stop without ending a sentence, by kind. In a pattern, {a|b} is a choice,
 * and {N} a name, {w} a lower-case word, {L} a capital, {n} a number, {y} a year and {A} an Arabic word.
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
  "{in|with} {plan|vitamin|group|section|Appendix|type} {L}.",
];

export interface Phrases {
  /** These go between two words. */
  inside: string[];
  /** These open a sentence. */
  opening: string[];
  /** These go before a sentence's full stop, and take its place if they end in one. */
  closing: string[];
  /** List markers, around an item's {i}: its number, or its letter in `letters`. */
  markers: string[];
  letters: string;
  quotes: string[];
}

const bullets = ["-", "•", "*", "–", "{i}.", "{i}.", "{i}.", "{i})", "({i})", "{i}.{n}", "{i}.{n}.", "[{i}]"];
const numbers = (count: number): string => `{[|(}${Array(count).fill("{n}").join(" ")}{]|)}`;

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
    '{«|"|(}{A} {A}{؟|!}{»|"|)}',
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
  markers: [...bullets, "{i}、", "（{i}）", "{i}．"],
  letters: "一二三四五六七八",
  quotes: ["“”", "“”", "“”", "「」", "（）", "『』"],
};

export const EMOJI = [..."😀😂😅😊😍😭🙏👍🎉🔥🌹✨💔🍎⚽🚗📚", "❤️", "👍🏽", "🇸🇦", "🇨🇳", "👨‍👩‍👧", ":)", ":-(", ";)"];

const SYLLABLES =
  "al an ar ba be da del en fer ga han is jo ka lin ma mor na ol pe ri ro sa son ta ton vi wen ya zu".split(" ");

/** Fills a pattern in. Its words come from `forms`, the text around it, where that has any of the kind. */
export function expand(pattern: string, forms: string[], random: Random): string {
  const invented = (): string => Array.from({ length: random.between(2, 3) }, () => random.pick(SYLLABLES)).join("");
  const borrowed = (kind: RegExp): string | undefined => random.pick(forms.filter((form) => kind.test(form)));
  const slots: Record<string, () => string> = {
    N: () => (random.chance(0.3) && borrowed(/^[A-Z][a-z]{4,}$/)) || invented().replace(/^./, (c) => c.toUpperCase()),
    w: () => borrowed(/^[a-z]{2,}$/) ?? invented(),
    L: () => random.pick("ABCDEFGHJKLMNPRSTW"),
    n: () => String(random.between(1, random.pick([9, 12, 30, 999]))),
    y: () => String(random.between(1850, 2030)),
    A: () => (random.chance(0.5) && borrowed(/^\p{sc=Arabic}{4,}$/u)) || random.pick(ARABIC_NAMES),
    H: () => borrowed(/^\p{sc=Han}$/u) ?? "的",
  };
  // Choices are made first, innermost first, with the slots hidden, so that only the chosen slots are filled.
  let text = pattern.replace(/\{([NwLnyAH])\}/g, "\0$1");
  for (let before = ""; before !== text; ) {
    before = text;
    text = text.replace(/\{([^{}]*)\}/g, (_, choices: string) => random.pick(choices.split("|")));
  }
  return text.replace(/\0(.)/g, (_, slot: string) => slots[slot]());
}

const ARABIC_NAMES = "محمد أحمد خالد فاطمة مريم يوسف علي عمر نورة هدى إبراهيم منى طارق زينب سعيد رانيا".split(" ");
