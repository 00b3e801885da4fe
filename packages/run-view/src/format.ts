import { type Evidence, formatDuration, type Point } from "@x/run-report";

/** Four significant digits, as the trainers print. */
export function formatValue(value: number | string): string {
  if (typeof value === "string" || value === 0) return String(value);
  const size = Math.abs(value);
  if (size < 1e-3 || size >= 1e7) return value.toExponential(2).replace(/\.?0+e/, "e");
  return String(size >= 1e4 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** All the digits of a value, but for the noise that arithmetic leaves in the last ones. */
export function formatExact(value: number | string): string {
  if (typeof value === "string") return value;
  const exact = Number.isInteger(value) ? value : Number(value.toPrecision(15));
  return exact !== 0 && Math.abs(exact) < 1e-4 ? exact.toExponential() : String(exact);
}

/** `4,312` */
export const formatCount = (count: number): string =>
  String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ",");

/** Whole percentages that add up to 100, by largest remainder. */
export function percentages(parts: readonly number[]): number[] {
  const total = parts.reduce((sum, part) => sum + part, 0);
  const exact = parts.map((part) => (total > 0 ? (100 * part) / total : 0));
  const whole = exact.map(Math.floor);
  const missing = total > 0 ? 100 - whole.reduce((sum, part) => sum + part, 0) : 0;
  const raised = exact
    .map((value, index) => ({ rest: value % 1, index }))
    .sort((a, b) => b.rest - a.rest)
    .slice(0, missing);
  return whole.map((value, index) => value + (raised.some((each) => each.index === index) ? 1 : 0));
}

export { plural } from "@x/user-text";

/** `file:line`, as editors and terminals open it. */
export const locationOf = ({ file, line }: Evidence): string => (line > 0 ? `${file}:${line}` : file);

/** A curve's first and last value. */
export function describeEnds(points: readonly Point[], format: typeof formatValue = formatValue): string {
  const ends = points.length > 1 ? [points[0], points.at(-1)] : points;
  return ends.map((point) => format(point?.[1] ?? "")).join(" → ");
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The space inside a length of time, such as `602 ms` or `1m 05s`, where a line should not break. */
export const UNIT_SPACE: RegExp = /(?<=\d) (?=m?s\b)|(?<=\d[hm]) (?=\d\d[ms]\b)/g;

/** The share of a part that is there, however small. */
export const formatShare = (percent: number): string => (percent === 0 ? "<1%" : `${percent}%`);

/** For the ticks of an axis: `0`, `30 s`, `5m`. */
export const formatRoundDuration = (seconds: number): string =>
  seconds === 0 ? "0" : formatDuration(seconds).replace(/\.0(?= s)| 00[sm]/, "");
