import { formatDuration, type Point, type Report } from "@x/run-report";
import { faultMarks } from "../charts/from-points.js";
import { describeEnds } from "../format.js";
import { phaseShares } from "../phases.js";
import { isByTime, STEP_BASIS } from "../series.js";
import { chart, columnsOf, restartMarks } from "./chart.js";
import { curveGrid } from "./curve-grid.js";
import { type Content, type Markup, section } from "./markup.js";

export function curves(report: Report): Content {
  const { series, steps, time } = report;
  const ordinal = steps.basis === "ordinal";
  const line = (name: string, summary: string, points: Point[], limit: number, unit?: "seconds"): Markup =>
    chart(name, summary, {
      xName: isByTime(report, name) ? "second" : ordinal ? "record" : "step",
      unit,
      series: [{ label: "", color: "blue", ...columnsOf(points, limit) }],
      marks: [...(ordinal || isByTime(report, name) ? [] : restartMarks(report)), ...faultMarks(points)],
    });
  const pace = time.byStep.step ?? [];
  // With phases, the step time is drawn over them.
  const stepTime =
    pace.length > 1 &&
    time.medianStepSeconds !== null &&
    !ordinal &&
    phaseShares(report).length === 0 &&
    line("step time", `usually ${formatDuration(time.medianStepSeconds)}`, pace, Infinity, "seconds");
  const names = Object.keys(series);
  if (names.length === 0 && !stepTime) return undefined;
  const draw = (name: string, limit: number): Markup =>
    line(name, describeEnds(series[name] ?? []), series[name] ?? [], limit);
  const timed = names.filter((name) => isByTime(report, name)).length;
  const mixed = timed > 0 ? ", or by time where the axis is in seconds" : "";
  const basis = timed > 0 && timed === names.length ? "by time" : STEP_BASIS[steps.basis] + mixed;
  return section("Curves", basis, curveGrid(names, draw, stepTime));
}
