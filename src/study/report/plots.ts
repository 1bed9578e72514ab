/** The report's three kinds of plot, as SVG. A mark's `kind` is its class, which gives it its colour. */
import type { Interval } from "../../eval/metrics/bootstrap.ts";
import { oneDecimal } from "./figures.ts";
import { type Content, type Html, html } from "./markup.ts";

const WIDTH = 480;
const HEIGHT = 290;
const ROW = 22;
const LONGEST_LABEL = 18;

interface Axis {
  ticks: number[];
  at(value: number): number;
}

/** Round ticks that cover the values, laid from `from` to `to`. */
function linearAxis(values: number[], from: number, to: number): Axis {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = [1, 2, 5, 10].find((size) => (most - least) / size <= 5) ?? 20;
  const low = Math.max(0, Math.min(step * Math.floor(least / step), 100 - step));
  const high = Math.max(step * Math.ceil(most / step), low + step);
  const ticks = Array.from({ length: (high - low) / step + 1 }, (_, i) => low + i * step);
  return { ticks, at: (value) => from + ((value - low) / (high - low)) * (to - from) };
}

function logAxis(ticks: number[], from: number, to: number): Axis {
  const [low, high] = [Math.log(ticks[0]), Math.log(ticks[ticks.length - 1])];
  return { ticks, at: (value) => from + ((Math.log(value) - low) / (high - low)) * (to - from) };
}

const short = (label: string): string =>
  label.length > LONGEST_LABEL ? `…${label.slice(1 - LONGEST_LABEL).toWellFormed()}` : label;
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

const figure = (title: string, height: number, content: Content): Html =>
  html`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${title}">${content}</svg></figure>`;

const verticals = ({ ticks, at }: Axis, bottom: number, name: string): Html =>
  html`${ticks.map(
    (tick) => html`<path class="grid" d="M${at(tick)} 6V${bottom}"/>
<text class="tick" x="${at(tick)}" y="${bottom + 15}" text-anchor="middle">${compact(tick)}</text>`,
  )}<text class="tick" x="${(at(ticks[0]) + at(ticks[ticks.length - 1])) / 2}" y="${bottom + 32}" text-anchor="middle">${name}</text>`;

/** The grid of a plot with F1 upwards. */
function frame(x: Axis, y: Axis, name: string): Html {
  const [left, right] = [x.at(x.ticks[0]), x.at(x.ticks[x.ticks.length - 1])];
  return html`${verticals(x, y.at(y.ticks[0]), name)}${y.ticks.map(
    (tick) => html`<path class="grid" d="M${left} ${y.at(tick)}H${right}"/>
<text class="tick" x="${left - 6}" y="${y.at(tick) + 4}" text-anchor="end">${tick}</text>`,
  )}<text class="tick" x="0" y="${HEIGHT / 2 - 14}">F1</text>`;
}

/** A dot and an interval for each row. */
export function intervalPlot(
  title: string,
  rows: { label: string; kind: string; value: number; interval: Interval }[],
): Html {
  const x = linearAxis(
    rows.flatMap(({ interval }) => interval),
    140,
    WIDTH - 50,
  );
  const bottom = 10 + rows.length * ROW;
  const marks = rows.map(({ label, kind, value, interval: [low, high] }, r) => {
    const y = 18 + r * ROW;
    return html`<g class="${kind}"><title>${label}: ${oneDecimal(value)}, from ${oneDecimal(low)} to ${oneDecimal(high)}</title>
<text x="130" y="${y + 4}" text-anchor="end">${short(label)}</text><path class="stroke" d="M${x.at(low)} ${y}H${x.at(high)}"/>
<circle cx="${x.at(value)}" cy="${y}" r="4.5"/><text x="${WIDTH - 4}" y="${y + 4}" text-anchor="end">${oneDecimal(value)}</text></g>`;
  });
  return figure(title, bottom + 38, [verticals(x, bottom, "F1"), marks]);
}

/** F1 against the percentage of the training set, with a band for the interval. */
export function curvePlot(
  title: string,
  kind: string,
  points: { share: number; f1: number; interval: Interval }[],
): Html {
  const x = logAxis(
    points.map(({ share }) => share),
    48,
    WIDTH - 24,
  );
  const y = linearAxis(
    points.flatMap(({ interval }) => interval),
    HEIGHT - 40,
    18,
  );
  const line = (value: (point: (typeof points)[number]) => number): Html[] =>
    points.map((point) => html`${x.at(point.share)},${y.at(value(point))} `);
  return figure(title, HEIGHT, [
    frame(x, y, "percent of the training set (log scale)"),
    html`<g class="${kind}"><polygon points="${line(({ interval }) => interval[0])}${line(({ interval }) => interval[1]).reverse()}"/>
<polyline class="stroke" points="${line(({ f1 }) => f1)}"/>${points.map(
      ({ share, f1 }, p) => html`<circle cx="${x.at(share)}" cy="${y.at(f1)}" r="4"/>
<text x="${x.at(share)}" y="${y.at(f1) - 8}" text-anchor="${p === 0 ? "start" : "middle"}">${oneDecimal(f1)}</text>`,
    )}</g>`,
  ]);
}

/** F1 against speed. Points crowd together, so their names stand in a column beside the plot, joined to them by lines. */
export function speedPlot(title: string, points: { label: string; kind: string; speed: number; f1: number }[]): Html {
  const powers = points.map(({ speed }) => Math.log10(speed));
  const [first, edge] = [Math.floor(Math.min(...powers)), WIDTH - 175];
  const decades = Math.max(Math.ceil(Math.max(...powers)) - first, 1);
  const height = Math.max(HEIGHT, 15 * points.length + 50);
  const x = logAxis(
    Array.from({ length: decades + 1 }, (_, i) => 10 ** (first + i)),
    48,
    edge,
  );
  const y = linearAxis(
    points.map(({ f1 }) => f1),
    height - 40,
    12,
  );
  let floor = 0;
  const marks = points
    .toSorted((a, b) => b.f1 - a.f1)
    .map(({ label, kind, speed, f1 }, p) => {
      floor = Math.min(Math.max(floor + 15, y.at(f1)), height - 40 - 15 * (points.length - 1 - p));
      return html`<g class="${kind}"><title>${label}: F1 ${oneDecimal(f1)} at ${compact(speed)} words a second</title>
<path class="leader" d="M${x.at(speed)} ${y.at(f1)}H${edge}L${edge + 14} ${floor}"/>
<circle cx="${x.at(speed)}" cy="${y.at(f1)}" r="4.5"/><text x="${edge + 17}" y="${floor + 4}">${short(label)} <tspan class="tick">${compact(speed)}</tspan></text></g>`;
    });
  return figure(title, height, [frame(x, y, "words a second (log scale)"), marks]);
}
