import type { Document } from "../../document/document.ts";
import { Random } from "../../random.ts";
import { byGenre, wordCount, wordsIn } from "./splits.ts";

/**
 * That percentage of each genre's words, to the nearest sentence above. With the same seed, a smaller subset lies
 * within every larger one.
 */
export function nestedSubset(documents: Document[], share: number, seed: number): Document[] {
  const random = new Random(seed);
  return [...byGenre(documents).values()].flatMap((own) => {
    let wanted = (share / 100) * wordsIn(own);
    return random.shuffled(own).flatMap((document) => {
      const sentences = document.sentences.filter(({ text }) => {
        if (wanted <= 0) return false;
        wanted -= wordCount(text);
        return true;
      });
      const last = sentences.at(-1);
      return last ? [{ ...document, text: document.text.slice(0, last.end), sentences }] : [];
    });
  });
}
