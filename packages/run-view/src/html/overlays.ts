import type { Point, Report } from "@x/run-report";
import type { ChartSeries } from "../charts/chart-spec.js";
import { faultMarks, withZerosAsNan } from "../charts/from-points.js";
import { isByTime } from "../series.js";
import { chart, columnsOf, restartMarks } from "./chart.js";
import { curveGrid } from "./curve-grid.js";
import { type Content, html, type Markup, section } from "./markup.js";

export interface OverlaidRun {
  style: Pick<ChartSeries, "label" | "color" | "dashed">;
  report: Report;
}

/** More runs than this share as many points, which keeps their page small enough to mail. */
const POINTS_OF_RUNS = 2;
const MAX_POINTS = 10_000;
const MIN_POINTS = 100;

export const keyOf = ({ style }: OverlaidRun): Markup =>
  html`<b class="key">${style.label}<i class="${style.color} ${style.dashed && "dashed"}"></i></b>`;

/** Every curve of the runs, one chart for each name. */
export function overlays(title: string, all: readonly OverlaidRun[]): Content {
  function overlay(
    name: string,
    read: (run: Report) => Point[] | undefined,
    limit: number,
    unit?: "seconds",
  ): Markup {
    const having = all.flatMap((run) => {
      const points = read(run.report);
      return points ? { ...run, points: withZerosAsNan(name, points, run.report.failure) } : [];
    });
    // A curve by time never shares an axis with one by step.
    const byTime = having.every(({ report }) => isByTime(report, name));
    const runs = having.filter(({ report }) => isByTime(report, name) === byTime);
    const each = Math.max(
      MIN_POINTS,
      Math.min(limit, MAX_POINTS) * Math.min(1, POINTS_OF_RUNS / runs.length),
    );
    const labels = runs.map(({ style }) => style.label);
    return chart(name, runs.length < all.length ? `only in ${labels.join(", ")}` : "", {
      xName: byTime ? "second" : "step",
      unit,
      series: runs.map(({ style, points }) => ({ ...style, ...columnsOf(points, each) })),
      marks: runs.flatMap(({ style, report, points }) => [
        ...(byTime ? [] : restartMarks(report, `${style.label} restart`)),
        ...faultMarks(points, `${style.label} `),
      ]),
    });
  }
  const names = [...new Set(all.flatMap(({ report }) => Object.keys(report.series)))];
  const stepTime =
    all.some(({ report }) => report.time.byStep.step) &&
    overlay("step time", ({ time }) => time.byStep.step, Infinity, "seconds");
  const draw = (name: string, limit: number): Markup =>
    overlay(name, ({ series }) => (Object.hasOwn(series, name) ? series[name] : undefined), limit);
  return (names.length > 0 || stepTime) && section(title, all.map(keyOf), curveGrid(names, draw, stepTime));
}
