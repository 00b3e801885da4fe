import { formatBytes } from "@x/user-text";
import type uPlot from "uplot";
import { formatCount, formatRoundDuration, formatValue } from "../format.js";
import type { ChartSpec, Range } from "./chart-spec.js";
import type { Layout } from "./layers.js";
import type { Theme } from "./paint.js";

const ROUND_NUMBERS = Array.from({ length: 16 }, (_, power) =>
  [1, 2, 5].map((digit) => digit * 10 ** power),
).flat();
const CLOCK_SECONDS = [
  ...ROUND_NUMBERS.slice(0, 15).map((step) => step / 10_000),
  ...[10, 20, 30, 60, 120, 300, 600, 1200, 1800],
  ...ROUND_NUMBERS.map((hours) => hours * 3600),
];
const CHAR_PIXELS = 7;

export function valueRange({ heights: [least, most] = [0, 1], log }: Layout, { unit }: ChartSpec): Range {
  if (log) return [least / 1.1, most * 1.1];
  // Times and sizes are drawn from zero, or their jitter would look like a trend.
  if (unit && least >= 0) return [0, 1.05 * most || 1];
  if (least === most)
    return least === 0 ? [-1, 1] : [least - Math.abs(least) / 10, most + Math.abs(most) / 10];
  const room = (most - least) / 16;
  return [least >= 0 ? Math.max(0, least - room) : least - room, most + room];
}

/** Up to seven round values. uPlot's own stop short of the values that a diverged loss reaches. */
export function evenTicks(least: number, most: number): number[] {
  const power = 10 ** Math.floor(Math.log10((most - least) / 6));
  const gap = power * ([1, 2, 5].find((digit) => (most - least) / (digit * power) <= 6) ?? 10);
  const ticks = Array.from({ length: 7 }, (_, at) => (Math.ceil(least / gap) + at) * gap);
  return ticks.map((tick) => Number(tick.toPrecision(15))).filter((tick) => tick <= most);
}

/** Round values at about even distances on a log scale, however few or many powers of ten it spans. */
export function logTicks(least: number, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
  const span = Math.log10(most / least);
  if (span < 0.7) return evenTicks(least, most);
  const digits = span < 2 ? [1, 2, 5] : span < 3 ? [1, 3] : [1];
  return Array.from({ length: last - first + 1 }, (_, at) => first + at)
    .filter((power) => power % Math.ceil(span / 6) === 0)
    .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
    .filter((tick) => tick >= least && tick <= most);
}

/** Close ticks get more digits, so that they differ. */
function valueLabels(ticks: readonly number[]): string[] {
  const short = ticks.map((tick) => formatValue(tick));
  return new Set(short).size < short.length
    ? ticks.map((tick) => String(Number(tick.toPrecision(15))))
    : short;
}

/** `1h 05m 30s` where ticks are too close for `1h 05m` to tell them apart. */
function timeLabels(ticks: readonly number[]): string[] {
  const short = ticks.map(formatRoundDuration);
  if (ticks.every((tick) => tick < 3600 || tick % 60 === 0) && new Set(short).size === short.length)
    return short;
  return ticks.map((tick) => `${Number(tick.toFixed(3))} s`);
}

export function axesOf(
  { unit, xName }: ChartSpec,
  { shown, log, heights }: Layout,
  theme: Theme,
): uPlot.Axis[] {
  const shared = { stroke: theme.color("muted"), font: `11px ${theme.font}`, ticks: { show: false }, gap: 5 };
  const labels = {
    seconds: timeLabels,
    bytes: (ticks: number[]) => ticks.map(formatBytes),
    none: valueLabels,
  };
  return [
    {
      ...shared,
      scale: "x",
      size: 24,
      space: 40 + CHAR_PIXELS * String(Math.round(shown[1])).length,
      grid: { show: false },
      incrs: xName === "second" ? CLOCK_SECONDS : ROUND_NUMBERS,
      values: (_, ticks) => (xName === "second" ? timeLabels(ticks) : ticks.map(formatCount)),
    },
    {
      ...shared,
      scale: "y",
      ...(unit === "seconds" && !log
        ? { incrs: CLOCK_SECONDS }
        : {
            // uPlot draws no axis unless one of these fits, even where it does not choose the ticks.
            incrs: (_, __, least, most) => [Math.max(5, most - least)],
            splits: (_, __, least, most) => (heights ? (log ? logTicks : evenTicks)(least, most) : []),
            filter: (_, ticks) => ticks,
          }),
      space: 32,
      grid: { stroke: theme.color("line"), width: 1 },
      values: (_, ticks) => labels[unit ?? "none"](ticks),
      size: (_, texts) => 10 + CHAR_PIXELS * Math.max(4, ...(texts ?? []).map(({ length }) => length)),
    },
  ];
}
