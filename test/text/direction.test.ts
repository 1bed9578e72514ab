import { expect, it } from "vitest";
import { directionOf } from "../../src/text/direction.ts";

it.each([
  "أطلقت شركة Microsoft برنامج Visual Studio Code.",
  "Visual Studio Code هو محرر.",
  "npm هو مدير الحزم",
  "machine learning هو مجال من مجالات الذكاء الاصطناعي",
  "قال I will be back ثم خرج",
  'قال: "I will be back before the end of the day."',
  "انظر https://example.org/a/very/long/path/of/words",
  "«مرحبا بكم»",
  "1. שלום Google",
])("%s reads from right to left", (text) => expect(directionOf(text)).toBe("rtl"));

it.each([
  "He said مرحبا بكم في بيتنا and left.",
  "He said مرحبا بكم في بيتنا",
  "مرحبا is how you say hello.",
  "She wrote “أهلا وسهلا بكم في بيتنا الجديد يا أصدقاء”.",
  "Cairo (القاهرة الكبرى)",
  "他说了一声 مرحبا بكم 就走了。",
  "Table Of Contents",
  "12:30",
  "",
])("%s reads from left to right", (text) => expect(directionOf(text)).toBe("ltr"));
