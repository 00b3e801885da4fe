import type { Point } from "@x/run-report";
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
