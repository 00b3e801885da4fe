import type { Point } from "../report.js";
import type { Series } from "./series.js";

export const MAX_POINTS = 10_000;

/**
 * The ends, and of each stretch of `width` steps the lowest point, the highest, and the last one that is not
 * finite beside one that is.
 */
function extremesOf({ steps, values, length }: Series, width: number): number[] {
  const kept = new Set([0]);
  for (let from = 0, at = 0; from < length - 1; from = at) {
    const endStep = (Math.floor((steps[from] as number) / width) + 1) * width;
    let [low, high, change] = [-1, -1, -1];
    let [least, most] = [Infinity, -Infinity];
    do {
      const value = values[at] as number;
      const finite = Number.isFinite(value);
      if (at > 0 && finite !== Number.isFinite(values[at - 1])) change = finite ? at - 1 : at;
      if (finite && value < least) {
        low = at;
        least = value;
      }
      if (finite && value > most) {
        high = at;
        most = value;
      }
    } while (++at < length - 1 && (steps[at] as number) < endStep);
    for (const index of [low < 0 ? from : low, high, change].sort((a, b) => a - b))
      if (index >= 0) kept.add(index);
  }
  return [...kept.add(length - 1)];
}

/** For a limit of a few points: the ends, and those that lie furthest from the last. */
function furthestOf({ values, length }: Series, kept: readonly number[], limit: number): number[] {
  const off = (at: number): number => Math.abs((values[at] as number) - (values[length - 1] as number)) || 0;
  const inner = kept.slice(1, -1).sort((a, b) => off(b) - off(a));
  return [0, ...inner.slice(0, limit - 2).sort((a, b) => a - b), length - 1];
}

/**
 * The places of at most `limit` points that keep a curve's shape: its ends, its spikes, and where it turns NaN.
 * Stretches begin at multiples of their width, so that a growing curve keeps the points that it had.
 */
export function thinnedIndexes(series: Series, limit: number): number[] {
  if (limit === 1) return [series.length - 1];
  const span = (series.steps.at(-1) as number) - (series.steps[0] as number);
  for (let width = 2 ** Math.ceil(Math.log2((2 * span) / limit || 1)); ; width *= 2) {
    const kept = extremesOf(series, width);
    if (kept.length <= limit) return kept;
    if (width > span) return furthestOf(series, kept, limit);
  }
}

export const toValue = (value: number): Point[1] =>
  Number.isFinite(value) ? value : (String(value) as Point[1]);

/** A series as a report holds it. One of more than `MAX_POINTS` points is thinned to at most `thinnedTo`. */
export function toPoints(series: Series, thinnedTo: number = MAX_POINTS): Point[] {
  const pointAt = (index: number): Point => [
    series.steps[index] as number,
    toValue(series.values[index] as number),
  ];
  if (series.length > MAX_POINTS) return thinnedIndexes(series, thinnedTo).map(pointAt);
  const points: Point[] = [];
  for (let index = 0; index < series.length; index++) points.push(pointAt(index));
  return points;
}
