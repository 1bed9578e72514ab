/** The report's sections on who is better than whom. */
import { comparisonOf, findingsOf, verdictOf } from "../results/findings.ts";
import type { Comparison, Results } from "../results/results.ts";
import { conditionPlots, conditionTable, kindOf, legend } from "./columns.ts";
import { distinct, oneDecimal, scoredSystems, scoreOf, withInterval } from "./figures.ts";
import { type Content, Html, html, section } from "./markup.ts";
import { intervalPlot } from "./plots.ts";

type Wording = Record<ReturnType<typeof verdictOf>, string>;

function verdictCell(results: Results, comparison: Comparison | undefined, wording: Wording): Content {
  if (comparison === undefined) return undefined;
  const verdict = verdictOf(comparison, results.data.test.documents);
  return html`<td class="${verdict}">${wording[verdict]}<small>${withInterval(comparison)}</small></td>`;
}

function scores(results: Results): Html {
  const ranked = results.scores.toSorted((a, b) => b.f1 - a.f1);
  const plots = conditionPlots(results, ranked, (title, own) =>
    intervalPlot(
      title,
      own.map(({ system, f1, interval }) => ({ label: system, kind: kindOf(results, system), value: f1, interval })),
    ),
  );
  const figures = conditionTable(
    results,
    "System",
    scoredSystems(results),
    ({ name }) => name,
    ({ name }, condition) => {
      const score = scoreOf(results, name, condition);
      if (score === undefined) return undefined;
      const { precision, recall, f1, seeds } = score;
      const spread =
        seeds.length > 1 &&
        html`<small>seeds from ${oneDecimal(Math.min(...seeds))} to ${oneDecimal(Math.max(...seeds))}</small>`;
      return html`<td>${oneDecimal(precision)} / ${oneDecimal(recall)} / <b>${oneDecimal(f1)}</b>${spread}</td>`;
    },
  );
  const lead = `A dot is a system's F1, and its line the 95% interval. Each plot has its own scale. Two systems whose lines overlap
may still differ: the paired differences below are the sharper test.`;
  return section("Scores", lead, [
    legend(results),
    plots,
    html`<details><summary>Precision / recall / F1 of each system</summary>
<p>Precision is the share of a system's boundaries that are right, and recall the share of the true ones that it finds.</p>${figures}</details>`,
  ]);
}

function findings(results: Results): Content {
  const claims = findingsOf(results);
  const lead = `The claims are those of the AraSeg paper, <i>Arabic Sentence Segmentation Across Genres and Punctuation Conditions</i>.
Under each answer is the difference in F1 on the same documents, with its 95% interval. The answer is unclear when the interval includes zero.
It holds for the amount of training given at the end of this page: a full tree takes longer to learn than a flat one.`;
  const wording = { holds: "Yes", unclear: "Unclear", reversed: "No, the reverse" };
  return (
    claims.length > 0 &&
    section(
      "Do the paper's findings hold here?",
      new Html(lead),
      conditionTable(
        results,
        "Claim",
        claims,
        ({ claim, system, against }) => html`${claim}<small>${system} minus ${against}</small>`,
        (claim, condition) => verdictCell(results, comparisonOf(results, claim, condition), wording),
      ),
    )
  );
}

function otherDifferences(results: Results): Content {
  const nameOf = ({ system, against }: { system: string; against: string }): string => `${system} against ${against}`;
  const claimed = findingsOf(results).map(nameOf);
  const others = results.comparisons.filter((comparison) => !claimed.includes(nameOf(comparison)));
  const wording = { holds: "Better", unclear: "Unclear", reversed: "Worse" };
  return (
    others.length > 0 &&
    section(
      "Paired differences",
      "The first system's F1 minus the second's on the same documents, with the 95% interval.",
      conditionTable(
        results,
        "Systems",
        distinct(others, nameOf),
        (name) => name,
        (name, condition) =>
          verdictCell(
            results,
            others.find((own) => nameOf(own) === name && own.condition === condition),
            wording,
          ),
      ),
    )
  );
}

export const scoreSections = (results: Results): Content => [
  scores(results),
  findings(results),
  otherDifferences(results),
];
