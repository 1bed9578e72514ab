/** Abbreviations, ordinals and dialogue tags of single languages, in the notation of phrases.ts. */
import type { Phrases } from "./phrases.ts";

type Own = Pick<Phrases, "inside" | "closing" | "attributions"> & Partial<Phrases>;

const GERMAN_MONTHS = "{Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember}";

export const LANGUAGES: Record<string, Own> = {
  de: {
    inside: [
      `{am|vom|bis zum|seit dem|ab} {d}. {${GERMAN_MONTHS}|Okt. {y}|{d}. {y}}`,
      "{im|zum|der|die|beim|des} {{d}|{R}}. {Jahrhundert|Stock|Mal|Spieltag|Kongress|Armee|Auflage|Bezirk|{N}}",
      "{Friedrich|Ludwig|Karl|Heinrich|Papst Pius|{N}} {R}. {w}",
      "{gem.|lt.|vgl.|s.|nach|i. V. m.|i.S.d.|entspr.} {Art.|§|Abs.|Nr.|Ziff.|Kap.|Abb.|Anl.|Rn.|S.|Bd.} {n}{| Abs. {d}| ff.}",
      "{z. B.|z.B.|u. a.|d. h.|bzw.|ggf.|evtl.|inkl.|zzgl.|sog.|insb.|ca.|bspw.|v. a.|z. T.|u. U.|bzgl.|einschl.|ehem.|geb.|gem.} {N}",
      "{Dr.|Prof.|Prof. Dr.|Dr. med.|Dipl.-Ing.|Hr.|Fr.|St.|Fa.|Hrsg.|Mag.} {N}",
      "{n} {Mio.|Mrd.|Tsd.|Std.|Min.} {Euro|Menschen|{N}}",
      "{in der|an der} {N}str. {n}",
    ],
    closing: ["usw.", "u. v. m.", "{n} v. Chr.", "im {d}. Jh.", "{N} e. V.", "unter {N} {R}.", "{n} Mio."],
    attributions: [", {fragte|rief|sagte|flüsterte|schrie|meinte|antwortete} {{N}|er|sie|{N} leise}"],
    quotes: ["„“", "„“", "»«", '""'],
  },
  es: {
    inside: [
      "{el|la|al|del|con} {Sr.|Sra.|Srta.|Dr.|Dra.|Lic.|Lcda.|Ing.|Prof.|Profa.|Arq.|Gral.|Cnel.|Excmo. Sr.|Pte.|Dña.|D.|Mons.|Pbro.} {N}",
      "{en la|de la|por la} {Av.|Avda.|Avd.|Ctra.|Pza.|Cía.|Col.|Urb.|Sta.|Ed.|Univ.|Fac.} {N}{|, núm. {n}}",
      "{el|del|en el|según el|la} {art.|arts.|núm.|nro.|n.º|pág.|págs.|cap.|vol.|inc.|apdo.|exp.|tel.|fig.|disp.|res.|dpto.|Dcto.} {|Nº |N.º }{n}",
      "{p. ej.|aprox.|vs.|cfr.|Ud.|Uds.|Vd.|EE. UU.|EE.UU.|RR. HH.|S. A.|a. C.|p. m.} {w}",
      "{en el|del} s. {R}",
    ],
    closing: [
      "etc.",
      "en EE. UU.",
      "de {N} S. A.",
      "a las {d} p. m.",
      "en el {n} a. C.",
      "{núm.|pág.|art.} {n}",
      "del siglo {R}",
    ],
    attributions: ["{,| —} {preguntó|dijo|gritó|exclamó|respondió|murmuró|añadió} {{N}|ella|su madre}"],
    quotes: ["«»", "“”", "— ", '""'],
  },
  pt: {
    inside: [
      "{o|a|ao|do|com} {Sr.|Sra.|Srta.|Dr.|Dra.|Eng.|Prof.|Profa.|Exmo. Sr.|Exma. Sra.|D.|Pe.|Gen.|Cel.|Dep.|Sen.|Min.|Des.|V. Exa.} {N}",
      "{na|da|pela} {Av.|R.|Al.|Trav.|Pça.|Rod.|Cia.|Ed.|Univ.|Sta.|S.} {N}{|, n.º {n}}",
      "{o|do|no|na|conforme o} {art.|arts.|n.º|núm.|pág.|p.|fl.|fls.|cap.|vol.|inc.|proc.|tel.|apto.|séc.|Dec.|Res.} {n}",
      "{p. ex.|aprox.|cf.|Ltda.|Lda.|S.A.|a.C.|etc.} {w}",
      "D. {N} {R} {w}",
    ],
    closing: ["etc.", "da {N} {Ltda.|Lda.|S.A.}", "em {n} a.C.", "{art.|pág.} {n}", "no séc. {R}"],
    attributions: ["{,| —} {perguntou|disse|gritou|exclamou|respondeu|murmurou} {{N}|ela|o pai}"],
    quotes: ["«»", "“”", "— ", '""'],
  },
  ru: {
    inside: [
      "{в|на|из|у|около} {г.|ул.|пр.|просп.|пер.|пл.|наб.|пос.|с.|дер.|р.|оз.|о.|ст.|м.|им.|св.} {N}",
      "{проф.|акад.|доц.|тов.|ген.|зам.|зав.|гр.|см.|ср.|напр.|англ.|лат.|т. е.|т. н.|в т. ч.} {N}",
      "{см. |в |по |}{рис.|табл.|стр.|с.|гл.|ст.|п.|ч.|т.|д.|кв.|корп.|тел.|ок.} {n}",
      "{в|с|до} {{y} г.|{y} гг.|{R} в.|{n} г. до н. э.} {{w}|{w}|{N}}",
      "{n} {тыс.|млн.|руб.|тыс. руб.|чел.|шт.|кв. м|долл.} {w}",
      "{{L}. {L}. {N}|{L}.{L}. {N}|{N} {L}. {L}. {w}}",
    ],
    closing: ["и т. д.", "и т. п.", "и др.", "в {y} г.", "за {n} руб.", "в {R} в.", "при {N} {R}"],
    attributions: [" — {спросил|спросила|сказал|крикнула|ответил|воскликнул|прошептала} {{N}|он|она}"],
    quotes: ["«»", "«»", "— "],
  },
  tr: {
    inside: [
      "{|Sultan |Kral }{R}. {Mehmed|Murad|Selim|Mahmud|Abdülhamid|Ahmed|Dünya Savaşı|Meşrutiyet|{N}}",
      "{d}. {yüzyılda|sınıf|madde|kat|Cadde|Sokak|Ordu|Uluslararası {N}|Bölge|{N}}",
      "{Dr.|Prof. Dr.|Doç. Dr.|Yrd. Doç.|Av.|Sn.|Op. Dr.|Uzm.|Müh.|Alb.|Org.|Hz.|Öğr. Gör.|bkz.|örn.|T.C.} {N}",
      "{N} {Mah.|Cad.|Sok.|Bul.|Apt.} {{N} Sok. |}No{.|:} {n}",
      "{vb.|vs.|Ltd. Şti.|A.Ş.|M.Ö. {n}|s. {n}|md. {n}} {w}",
    ],
    closing: ["vb.", "vs.", "{N} A.Ş."],
    attributions: [" {dedi|diye sordu|diye bağırdı|diye fısıldadı}{| {N}}"],
  },
  cs: {
    inside: [
      "{Karel|Václav|Rudolf|Josef|Jan Pavel|Alžběta|{N}} {R}. {{w}|{w}|Lucemburský|{N}}",
      "{ve|na|od|do|z|při} {{d}|{R}}. {století|ročníku|patře|ledna|května|října|sjezdu|Světové|Národní|{N}}",
      "{dne|od|do} {d}. {d}. {y}",
      "{Ing.|Mgr.|MUDr.|JUDr.|PhDr.|RNDr.|Bc.|doc.|prof.|p.|sv.|gen.|plk.|nám.|ul.|tř.} {N}",
      "{např.|tzv.|tj.|resp.|popř.|mj.|tzn.|vč.|zejm.|cca.} {{N}|{w}}",
      "{č.|str.|odst.|čl.|obr.|tab.|tel.|r.|č. p.|zák. č.} {n}",
      "{n} {mil.|tis.|mld.} {Kč|{w}}",
    ],
    closing: ["atd.", "apod.", "aj.", "za {N} {R}.", "{N} s. r. o.", "č. {n}/{y} Sb.", "{n} př. n. l."],
    attributions: [" {zeptal se|zeptala se|řekl|vykřikla|odpověděl|zašeptala} {N}"],
    quotes: ["„“", "„“", '""'],
  },
  fr: {
    inside: [
      "{M.|MM.|Dr.|Pr.|St.|Ste.|cf.|av.|bd.|éd.} {N}",
      "{art.|p.|pp.|chap.|vol.|fig.|env.|al.|tél.|t.} {n}",
      "{p. ex.|c.-à-d.|av. J.-C.|etc.} {w}",
    ],
    closing: ["etc.", "en {n} av. J.-C.", "sous Louis {R}"],
    attributions: [" {demanda|dit|cria|répondit|murmura|s’écria} {N}"],
    quotes: ["«»", "— ", "“”"],
  },
  it: {
    inside: [
      "{il|la|al|del} {sig.|Sig.|dott.|Dott.|prof.|avv.|ing.|on.|arch.|geom.|S.} {N}",
      "{art.|artt.|n.|pag.|cap.|vol.|co.|D.Lgs. n.|tel.} {n}",
      "{ad es.|cfr.|ecc.|S.p.A.|a.C.} {w}",
    ],
    closing: ["ecc.", "della {N} S.p.A.", "nel {n} a.C."],
    attributions: [" {chiese|disse|gridò|rispose|esclamò} {N}"],
    quotes: ["«»", "— ", "“”"],
  },
  hi: {
    inside: ["{डॉ.|प्रो.|पं.|स्व.|मो.|कु.|ले.|एम.|के.|आर. के.|पी.} {W}", "{रु.|पृ.|सं.|नं.} {n}", "{n} {ई.|ई.पू.|कि.मी.} {W}"],
    closing: ["{y} में"],
    attributions: [" {W} ने {पूछा|कहा}"],
  },
};
