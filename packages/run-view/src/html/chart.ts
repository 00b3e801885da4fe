import type { Point, Report } from "@x/run-report";
import type { ChartMark, ChartSeries, ChartSpec } from "../charts/chart-spec.js";
import { toColumns } from "../charts/from-points.js";
import { html, jsonScript, type Markup, note } from "./markup.js";

const SKETCH_POINTS = 120;
const MAX_MARKS = 100;

/** About `limit` of the points: the ends, and each stretch's lowest, highest and first that is not finite. */
function thinned(points: readonly Point[], limit: number): readonly Point[] {
  if (points.length <= limit) return points;
  const size = Math.ceil((2 * points.length) / limit);
  const kept = new Set([points[0], points.at(-1)]);
  for (let from = 0; from < points.length; from += size) {
    const stretch = points.slice(from, from + size);
    const finite = stretch.filter(([, y]) => typeof y === "number").sort(([, a], [, b]) => +a - +b);
    kept
      .add(finite[0])
      .add(finite.at(-1))
      .add(stretch.find(([, y]) => typeof y === "string"));
  }
  return points.filter((point) => kept.has(point));
}

export const columnsOf = (points: readonly Point[], limit: number = Infinity): Pick<ChartSeries, "x" | "y"> =>
  toColumns(thinned(points, limit));

/** Where each later attempt picked up or, if the log does not say, where the one before stopped. */
export function restartMarks({ attempts }: Report, label = "restart"): ChartMark[] {
  const steps = attempts
    .slice(1)
    .flatMap(({ resumedFrom }, before) => resumedFrom ?? attempts[before]?.lastStep ?? []);
  return [...new Set(steps)].slice(-MAX_MARKS).map((x) => ({ x, label, kind: "restart" }));
}

/** The lines as a still picture, for a reader that runs no scripts, such as a mail preview. */
function sketch({ series, unit }: ChartSpec): Markup {
  const lines = series
    .filter(({ hatch }) => !hatch)
    .map(({ x, y }) =>
      thinned(
        x.flatMap((step, at): Point[] => (typeof y[at] === "number" ? [[step, y[at]]] : [])),
        SKETCH_POINTS,
      ),
    );
  const scale = (axis: 0 | 1): ((point: Point) => number) => {
    const values = lines.flat().map((point) => +point[axis]);
    const [low, high] = [axis === 1 && unit ? 0 : Math.min(...values), Math.max(...values)];
    return (point) => (high > low ? Math.round((500 * (+point[axis] - low)) / (high - low)) : 250);
  };
  const [across, up] = [scale(0), scale(1)];
  const paths = lines.map(
    (line, index) =>
      html`<polyline ${index > 0 && html`stroke-dasharray="5 4"`} points="${line.map((point) => `${across(point)},${500 - up(point)}`).join(" ")}"/>`,
  );
  return html`<svg viewBox="-5 -15 510 530" preserveAspectRatio="none" aria-hidden="true">${paths}</svg>`;
}

/** `summary` says in words what the chart shows, and gives way to the values under the pointer. */
export function chart(name: string, summary: string, spec: ChartSpec): Markup {
  const values = spec.series.flatMap(({ y }) => y);
  const plot =
    values.length < 2
      ? note(`Logged only at ${spec.xName} ${spec.series[0]?.x[0]}.`)
      : values.every((value) => typeof value === "string")
        ? note("No value is finite.")
        : html`<div class="plot" role="img" aria-label="${name} by ${spec.xName}: ${summary}">${sketch(spec)}</div>${jsonScript(spec)}`;
  return html`<figure class="chart" data-chart="${name}">
    <figcaption><b>${name}</b><span class="summary">${summary}</span><span class="readout"></span></figcaption>${plot}</figure>`;
}
