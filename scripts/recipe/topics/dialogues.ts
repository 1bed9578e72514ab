import type { Utterance } from "../../../src/topics/input/utterance.ts";
import type { Dice } from "./dice.ts";
import { FRAMES, type Frames } from "./frames.ts";

type Say = (move: keyof Frames) => string;

/** Makes moves about a passage, by filling frames with its words. */
function speaker(passage: Utterance[], language: string, { pick, run, between, chance }: Dice): Say {
  const [space, scale] = language === "zh" ? ["", 2] : [" ", 1];
  const units = () => pick(passage).text.replace(/\p{P}/gu, space).trim().split(space).filter(Boolean);
  const phrase = () => {
    const long = units().filter((unit) => space === "" || unit.length > 3);
    return run(long, scale * between(1, 3)).join(space);
  };
  const subjects = [phrase(), phrase(), phrase()];
  const say: Say = (move) =>
    pick(FRAMES[language][move])
      .replace(/\(([^()]*)\)/g, (_, choices: string) => pick(choices.split("|")))
      .replace(/[XSNW]/g, (slot) => {
        if (slot === "X") return chance(0.5) ? pick(subjects) : phrase();
        if (slot === "S")
          return units()
            .slice(0, scale * between(6, 22))
            .join(space);
        return slot === "W" ? say("time") : String(between(1, pick([9, 12, 500, 99999])));
      });
  return say;
}

/** A customer's errand: a request, some exchanges that settle it, and perhaps thanks. */
function errand(say: Say, polite: number, { between, chance, pick }: Dice): string[] {
  const turns = [say(chance(0.8) ? "request" : "question")];
  for (let exchange = between(0, 4); exchange > 0; exchange--) {
    if (chance(0.5)) turns.push(say("clarify"), say("reply"));
    else turns.push(say(pick(["offer", "offer", "answer"])), say(pick(["followUp", "followUp", "reply", "question"])));
  }
  turns.push(say(pick(["offer", "answer"])) + (chance(0.25) ? ` ${say("more")}` : ""));
  if (chance(polite)) turns.push(say("thanks"), say(chance(0.8) ? "close" : "more"));
  return turns;
}

/** A question about one part of a document, with the exchanges that it takes to answer it. */
function enquiry(say: Say, { chance }: Dice): string[] {
  const turns = [say(chance(0.75) ? "question" : "request")];
  while (chance(0.3)) turns.push(say("clarify"), say("reply"));
  turns.push(say("answer"));
  while (chance(0.2)) turns.push(say(chance(0.6) ? "question" : "followUp"), say("answer"));
  return turns;
}

/** The topics of a made-up call: errands about different articles, or enquiries about the parts of one. */
export function dialogue(articles: Utterance[][], language: string, dice: Dice): Utterance[][] {
  const { between, chance, pick, run } = dice;
  const [enquiring, polite, marked] = [chance(0.45), pick([0, 0.3, 0.8]), pick([0, 0.2, 0.6])];
  const [related, nodding] = [enquiring || chance(0.3), chance(language === "en" ? 0.1 : 0.4)];
  const document = run(pick(articles), 40);
  const count = between(2, 7);
  return Array.from({ length: count }, (_, topic) => {
    const say = speaker(run(related ? document : pick(articles), between(1, 4)), language, dice);
    const turns = enquiring ? enquiry(say, dice) : errand(say, polite, dice);
    if (topic > 0 && chance(marked)) turns[0] = `${say("shift")} ${turns[0]}`;
    else if (chance(topic === 0 ? 0.4 : 0.05)) turns[0] = `${say("greet")} ${turns[0]}`;
    if (topic === 0 && chance(0.15)) turns.unshift(say("welcome"));
    if (topic === count - 1 && chance(0.2)) turns.push(say("thanks"), say("close"));
    const spoken = turns.flatMap((turn) => (nodding && chance(0.25) ? [turn, say("nod")] : turn));
    return spoken.map((text) => ({ text }));
  });
}
