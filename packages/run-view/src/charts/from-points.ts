import type { Failure, Point } from "@x/run-report";
import type { ChartMark, ChartSeries } from "./chart-spec.js";

const MAX_MARKS = 100;

export const toColumns = (points: readonly Point[]): Pick<ChartSeries, "x" | "y"> => ({
  x: points.map(([x]) => x),
  y: points.map(([, y]) => y),
});

/** Where a curve stops being finite, which a gap in a line would hide. */
export function faultMarks(points: readonly Point[], prefix = ""): ChartMark[] {
  return points
    .filter(([, y], index) => typeof y === "string" && typeof points[index - 1]?.[1] !== "string")
    .slice(0, MAX_MARKS)
    .map(([x, y]) => ({ x, label: `${prefix}${y}`, kind: "fault" }));
}

/** Some trainers log a loss of 0 once it is NaN, which in an overlay would look like the best run. */
export function withZerosAsNan(
  name: string,
  points: Point[],
  failure: Pick<Failure, "kind"> | null | undefined,
): Point[] {
  if (failure?.kind !== "nan_loss" || !/^(?:train[_/])?loss$/.test(name)) return points;
  const lastReal = points.findLastIndex(([, y]) => typeof y === "number" && y !== 0);
  return points.map(([x, y], at) => [x, at > lastReal && y === 0 ? "NaN" : y]);
}
