import type { ChartSeries, ChartSpec, ChartView, Range } from "./chart-spec.js";
import { smooth } from "./smooth.js";

export interface Layer {
  series: ChartSeries;
  /** The height of each of its points: on a stack, its top. Null is a gap. */
  heights: (number | null)[];
  smoothed?: (number | null)[];
}

/** A chart's numbers, ready to draw. */
export interface Layout {
  /** In drawing order: the stack from its top down, so that each layer covers the foot of the last, then lines. */
  layers: Layer[];
  /** All the x that there is, and the part in view. */
  whole: Range;
  shown: Range;
  /** The least and the most in view. */
  heights: Range | undefined;
  log: boolean;
}

/** The index of the first x that is at least `x`. */
export function indexFrom(xs: readonly number[], x: number): number {
  let [low, high] = [0, xs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((xs[middle] as number) < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The points in a range, and one beyond each end, so that a line runs off the edge. */
export const sliceOf = (xs: readonly number[], [from, to]: Range): Range => [
  Math.max(0, indexFrom(xs, from) - 1),
  indexFrom(xs, to) + 1,
];

function extentOf(values: Iterable<number | null | undefined>): Range | undefined {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (value == null) continue;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return least <= most ? [least, most] : undefined;
}

function heightsIn({ series: { x }, heights }: Layer, [from, to]: Range): (number | null)[] {
  const [first, last] = [indexFrom(x, from), indexFrom(x, to)];
  const inside = heights.slice(first, x[last] === to ? last + 1 : last);
  // A line may cross the view between two of its points.
  const crosses = inside.length < 2 && last > 0 && first < x.length;
  return crosses ? heights.slice(...sliceOf(x, [from, to])) : inside;
}

export function layOut({ series, marks }: ChartSpec, view: ChartView): Layout {
  const stack = series.filter(({ hatch }) => hatch);
  const lines = series.filter(({ hatch }) => !hatch);
  // Zero has no place on a log scale, and is a gap. A curve that goes below zero keeps its linear scale.
  const log =
    view.log === true &&
    stack.length === 0 &&
    lines.some(({ y }) => y.some((value) => typeof value === "number" && value > 0)) &&
    lines.every(({ y }) => y.every((value) => typeof value === "string" || value >= 0));

  const tops = new Map<number, number>();
  const stacked = stack.map((each): Layer => {
    const heights = each.x.map((x, at) => {
      tops.set(x, (tops.get(x) ?? 0) + (Number(each.y[at]) || 0));
      return tops.get(x) ?? null;
    });
    return { series: each, heights };
  });
  const drawn = lines
    .toSorted((a, b) => Number(a.label === view.highlight) - Number(b.label === view.highlight))
    .map((each): Layer => {
      const heights = each.y.map((value) =>
        typeof value === "string" || (log && value === 0) ? null : value,
      );
      if (!view.smoothing) return { series: each, heights };
      const levels = heights.map((height, at) => (height === null ? null : (each.means?.[at] ?? height)));
      return { series: each, heights, smoothed: smooth(levels, view.smoothing) };
    });
  const layers = [...stacked.reverse(), ...drawn];

  const ends = series.flatMap(({ x }) => [x[0], x.at(-1)]);
  const trouble = marks.filter(({ kind }) => kind === "fault" || kind === "restart").map(({ x }) => x);
  const [first, last] = extentOf([...ends, ...trouble]) ?? [0, 1];
  const columns = Math.max(2, ...series.map(({ x }) => x.length));
  const margin = first === last ? 1 : stack.length > 0 ? (last - first) / (columns - 1) / 2 : 0;
  const whole: Range = [first - margin, last + margin];
  const shown = view.range ?? whole;
  const heights = extentOf(layers.flatMap((layer) => extentOf(heightsIn(layer, shown)) ?? []));
  return { layers, whole, shown, heights, log };
}
