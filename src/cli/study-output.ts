/** A study in the terminal: its progress, and its tables. */
import { SingleBar } from "cli-progress";
import type { Condition } from "../document/conditions.ts";
import { oneLine } from "../document/spacing.ts";
import type { OnProgress } from "../study/progress.ts";
import {
  distinct,
  meanScore,
  oneDecimal,
  scoredSystems,
  scoreOf,
  segmentationsOf,
  signed,
  withInterval,
} from "../study/report/figures.ts";
import { findingsOf } from "../study/results/findings.ts";
import type { Results } from "../study/results/results.ts";
import { formatTable } from "./table.ts";

const timeLeft = (seconds?: number): string =>
  seconds === undefined ? "" : `, ${seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`} left`;

export function studyProgress(): { onProgress: OnProgress; onNote(note: string): void; clear(): void } {
  const format = "{bar} {percentage}%{left} | {task}";
  const bar = new SingleBar({
    format,
    barsize: 16,
    noTTYOutput: true,
    notTTYSchedule: 15_000,
    clearOnComplete: true,
    linewrap: null,
  });
  return {
    onProgress({ task, fraction, secondsLeft }) {
      const payload = { task: oneLine(task), left: timeLeft(secondsLeft) };
      if (bar.isActive) bar.update(fraction, payload);
      else bar.start(1, fraction, payload);
    },
    onNote(note) {
      bar.stop();
      process.stderr.write(`${oneLine(note)}\n`);
    },
    clear: () => bar.stop(),
  };
}

/** JSON with four significant digits, which a small p-value needs and a score does not outgrow. */
export const formatResults = (results: Results): string =>
  `${JSON.stringify(results, (_, item) => (typeof item === "number" && item % 1 ? Number(item.toPrecision(4)) : item), 2)}\n`;

export function formatStudy(results: Results): string {
  const { conditions, curves, genres, downstream, notRun, training } = results;
  /** A row for each name, and a column for each condition. */
  function table<Name>(
    title: string,
    corner: string,
    names: Name[],
    cell: (name: Name, condition: Condition) => string | undefined,
  ) {
    const rows = names.map((name) => [String(name), ...conditions.map((condition) => cell(name, condition) ?? "-")]);
    return rows.length > 0 ? `${title}\n${formatTable([corner, ...conditions], rows)}` : "";
  }
  const scores = scoredSystems(results).map(({ name }) => [
    name,
    ...conditions.map((condition) => {
      const score = scoreOf(results, name, condition);
      return score ? `${oneDecimal(score.f1)} [${score.interval.map(oneDecimal).join(", ")}]` : "-";
    }),
    oneDecimal(meanScore(results, name)),
  ]);
  const seeds = training && training.seeds > 1 ? ` and ${training.seeds} seeds` : "";
  const findings = new Map(findingsOf(results).map(({ claim, cells }) => [claim, cells]));
  return [
    `Boundary F1, averaged over ${results.data.test.documents} documents${seeds}, with 95% intervals\n${formatTable(["System", ...conditions, "Mean"], scores)}`,
    table("The paper's findings: paired differences in F1", "Claim", [...findings.keys()], (claim, condition) => {
      const cell = findings.get(claim)?.find((own) => own.condition === condition);
      return cell && `${cell.verdict} ${withInterval(cell)}`;
    }),
    table(
      `Learning curve of ${curves?.system}: F1`,
      "Percent of the data",
      distinct(curves?.points ?? [], ({ share }) => share),
      (share, condition) =>
        oneDecimal(curves?.points.find((point) => point.share === share && point.condition === condition)?.f1),
    ),
    table(
      `Change in the F1 of ${genres?.system} on a genre, trained without it / only on it`,
      "Genre",
      distinct(genres?.effects ?? [], ({ genre }) => genre),
      (genre, condition) => {
        const effect = genres?.effects.find((own) => own.genre === genre && own.condition === condition);
        return effect && `${signed(effect.without.difference)} / ${signed(effect.only.difference)}`;
      },
    ),
    table("Parsing the gold words: LAS / UAS / LS", "Segmentation", segmentationsOf(results), (name, condition) => {
      const score = downstream?.scores.find((own) => own.segmentation === name && own.condition === condition);
      return score && [score.las, score.uas, score.ls].map(oneDecimal).join(" / ");
    }),
    notRun
      .map(
        ({ system, conditions, reason }) => `${oneLine(`Not run: ${system} (${conditions.join(", ")}): ${reason}`)}\n`,
      )
      .join(""),
  ]
    .filter(Boolean)
    .join("\n");
}
