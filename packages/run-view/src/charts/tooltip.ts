import { formatDuration } from "@x/run-report";
import { formatBytes, printable } from "@x/user-text";
import { capitalized, formatCount, formatExact, formatValue } from "../format.js";
import type { ChartMark, ChartSpec } from "./chart-spec.js";
import { colored, element } from "./element.js";
import { MARK_COLORS } from "./paint.js";
import type { Reading } from "./values-at.js";

const MAX_ROWS = 20;
const MAX_MARKS = 3;

const xLabel = ({ xName }: ChartSpec, x: number): string =>
  xName === "second" ? formatDuration(x) : `${xName} ${formatCount(x)}`;

function placeOf(spec: ChartSpec, { layer, index, x }: Reading): string {
  const step = layer.series.steps?.[index];
  return `${xLabel(spec, x)}${step === undefined ? "" : `, step ${formatCount(step)}`}`;
}

function textOf({ unit }: ChartSpec, { layer, index }: Reading): string {
  const value = layer.series.y[index] ?? "";
  if (typeof value === "string" || !unit) return formatExact(value);
  return unit === "seconds" ? `${formatExact(value)} s` : formatBytes(value);
}

/** One line: `step 4,312: 11.00492`. Of several series, only the place. */
export function describeReadings(spec: ChartSpec, readings: readonly Reading[], x: number): string {
  const here = readings.find((each) => each.x === x);
  if (!here) return "";
  return spec.series.length > 1 ? placeOf(spec, here) : `${placeOf(spec, here)}: ${textOf(spec, here)}`;
}

/** The values at `x`, the highest first, and what happened there. */
export function tooltipRows(
  spec: ChartSpec,
  readings: readonly Reading[],
  x: number,
  marks: readonly ChartMark[],
): HTMLElement[] {
  const heightOf = ({ layer, index }: Reading): number =>
    (layer.smoothed ?? layer.heights)[index] ?? Number.MAX_VALUE;
  const here = readings.find((each) => each.x === x);
  const place = here ? placeOf(spec, here) : "";
  const rows = readings
    .toSorted((a, b) => heightOf(b) - heightOf(a))
    .slice(0, MAX_ROWS)
    .map((reading) => {
      const { series, smoothed } = reading.layer;
      const mean = smoothed?.[reading.index];
      const notes = [
        mean != null && `smoothed ${formatValue(mean)}`,
        // Runs that log at other steps show their nearest.
        placeOf(spec, reading) !== place && `at ${placeOf(spec, reading)}`,
      ];
      return element(
        "tip-row",
        colored(element("tip-key"), series.color),
        element("tip-name", printable(series.label)),
        element("tip-value", textOf(spec, reading)),
        element("tip-note", notes.filter(Boolean).join(", ")),
      );
    });
  return [
    element("tip-place", place),
    element("tip-rows", ...rows),
    ...(readings.length > MAX_ROWS ? [element("tip-note", `and ${readings.length - MAX_ROWS} more`)] : []),
    ...marks
      .slice(0, MAX_MARKS)
      .map(({ label, detail = label, kind, x: at }) =>
        colored(
          element("tip-mark", printable(at === x ? detail : `${capitalized(xLabel(spec, at))}: ${detail}`)),
          MARK_COLORS[kind],
        ),
      ),
  ];
}
