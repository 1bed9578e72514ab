import { Gap } from "../../text/tokens.ts";
import type { Sequence } from "../network/sequence.ts";

const pictograph = /^[\p{Extended_Pictographic}\p{So}]/u;

/**
 * The runs of pictographs that open a line with more on it, as their first and last tokens. Elsewhere an emoji belongs to
 * the sentence before it, as the models have learnt; but these are bullets, and belong to the sentence after.
 */
export function bulletsOf({ forms, gaps, opens }: Sequence): [first: number, last: number][] {
  const bullets: [number, number][] = [];
  for (let t = 0; t < forms.length; t++) {
    if (!(t === 0 ? opens : gaps[t - 1] === Gap.newline) || !pictograph.test(forms[t])) continue;
    const first = t;
    while (gaps[t] < Gap.newline && pictograph.test(forms[t + 1] ?? "")) t++;
    if (gaps[t] < Gap.newline) bullets.push([first, t]);
  }
  return bullets;
}
