import { indexFrom, type Layer, type Layout } from "./layers.js";

export interface Reading {
  layer: Layer;
  index: number;
  x: number;
}

function nearestIndex(xs: readonly number[], x: number): number {
  const after = Math.min(indexFrom(xs, x), xs.length - 1);
  return after > 0 && x - (xs[after - 1] as number) < (xs[after] as number) - x ? after - 1 : after;
}

/** The point in view that is nearest to `x`, of any series. */
export function snap({ layers, shown: [from, to] }: Layout, x: number): number | undefined {
  const near = layers.flatMap(({ series }) => {
    const after = indexFrom(series.x, x);
    return series.x.slice(Math.max(0, after - 1), after + 1).filter((each) => each >= from && each <= to);
  });
  return near.sort((a, b) => Math.abs(a - x) - Math.abs(b - x))[0];
}

/** Each series' own point nearest to `x`. A line that had ended or not begun has none, nor a layer that is not there. */
export function valuesAt({ layers }: Layout, x: number): Reading[] {
  return layers.flatMap((layer) => {
    const xs = layer.series.x;
    const index = nearestIndex(xs, x);
    const found = xs[index];
    if (found === undefined) return [];
    const isThere =
      found === x || (!layer.series.hatch && x > (xs[0] as number) && x < (xs.at(-1) as number));
    return isThere ? { layer, index, x: found } : [];
  });
}

/** The x that is `count` points on from `x`, or the last one in view that way. */
export function moveBy(layout: Layout, x: number, count: number): number | undefined {
  const [from, to] = layout.shown;
  const all = layout.layers.flatMap(({ series }) => series.x.filter((each) => each >= from && each <= to));
  const xs = [...new Set(all)].sort((a, b) => a - b);
  return xs[Math.max(0, Math.min(xs.length - 1, nearestIndex(xs, x) + count))];
}
