/** report.html: one file with no script and nothing to fetch, for a reader who has not seen the docs. */
import { FEWEST_DOCUMENTS } from "../results/findings.ts";
import type { Results } from "../results/results.ts";
import { analysisSections } from "./analyses.ts";
import { CONDITION_NAMES, oneDecimal } from "./figures.ts";
import { Html, html, section, table } from "./markup.ts";
import { scoreSections } from "./scores.ts";
import { STYLE } from "./style.ts";

const count = (value: number): string => value.toLocaleString("en");

function summary({ conditions, scores, data }: Results): Html {
  const leaders = conditions.flatMap((condition) => {
    const own = scores.filter((score) => score.condition === condition);
    const top = oneDecimal(Math.max(...own.map(({ f1 }) => f1)));
    const names = own.filter(({ f1 }) => oneDecimal(f1) === top).map(({ system }) => system);
    return own.length > 0 ? html`<li>${CONDITION_NAMES[condition]}: <b>${names.join(", ")}</b>, at F1 ${top}</li>` : [];
  });
  const caution = data.test.documents < FEWEST_DOCUMENTS && " That is too few documents to tell systems apart.";
  return html`<p>Each system had to find where the sentences end in ${count(data.test.documents)} test documents.${caution}
The score is F1, from 0 to 100: it is 100 when a system finds every boundary and invents none. A <i>condition</i> says
whether the text kept its punctuation and its paragraphs. The highest scores:</p><ul>${leaders}</ul>`;
}

function notRun({ notRun }: Results): Html | false {
  const rows = notRun.map(({ system, conditions, reason }) => [system, conditions.join(", "), reason]);
  return (
    rows.length > 0 &&
    section(
      "Not run",
      "These have no score in these conditions.",
      table(["System", "Conditions", "Reason"], rows, "prose"),
    )
  );
}

function systems({ systems, scores }: Results): Html {
  const rows = systems.map(({ name, about }) => {
    const notes = new Set(scores.flatMap(({ system, note }) => (system === name && note ? note : [])));
    return [name, html`<td>${about}${[...notes].map((note) => html`<small>${note}</small>`)}</td>`];
  });
  const lead = `A parser reads a document as one tree, in which every sentence hangs from an artificial root, and a sentence
ends where its branch does. A token is a word or a punctuation mark. A label is a grammatical relation, such as subject.`;
  return section("The systems", lead, table(["Name", "What it is"], rows, "prose"));
}

function method({ data, training, notes }: Results): Html {
  const rows = Object.entries(data).map(([split, { name, documents, sentences, words }]) => [
    `${split}: ${name}`,
    ...[documents, sentences, words].map(count),
  ]);
  const lead = `F1 is taken for each document and then averaged. Every system is given the ends of documents, and of paragraphs
where the condition has them. Intervals come from resampling the test documents 1,000 times, after averaging each over the
seeds, so they do not cover the luck of the seeds.`;
  const trained =
    training &&
    html`<p>Each parser and classifier was trained separately for each condition and each seed (${training.seeds} in all),
for ${count(training.steps)} steps of ${count(training.batch)} word pieces. All started from ${training.start}.
${training.trees && `The trees were ${training.trees}.`}</p>`;
  return section("How it was measured", lead, [
    trained,
    table(["Data", "Documents", "Sentences", "Words"], rows),
    notes.map((note) => html`<p>${note}</p>`),
  ]);
}

export function formatPage(results: Results): string {
  const title = `Sentence segmentation on ${results.data.test.name}`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${new Html(STYLE)}</style></head>
<body><main><h1>${title}</h1>
${[summary(results), systems(results), scoreSections(results), notRun(results), analysisSections(results), method(results)]}
</main></body></html>
`.source;
}
