import type { Point } from "../report.js";
import type { Series } from "../series/series.js";
import type { SeriesMap } from "../series/series-map.js";
import { toValue } from "../series/to-points.js";
import { mean } from "../statistics.js";
import type { CurveChange } from "./comparison.js";

const TAIL_SHARE = 0.1;

/** Where the last tenth of these steps begins. */
export const lastTenth = (firstStep: number, lastStep: number): number =>
  Math.ceil(lastStep - TAIL_SHARE * (lastStep - firstStep));

/** The mean from `from` to `to`, or the last value before them if the run logged none there. */
export function meanOver(series: Series, from: number, to: number): Point[1] {
  const inside = series.between(from, to);
  return toValue(mean((inside.length > 0 ? inside : series.between(-Infinity, to).slice(-1)).values));
}

function compareCurve(a: Series, b: Series): CurveChange | undefined {
  const first = Math.max(a.steps[0] ?? Infinity, b.steps[0] ?? Infinity);
  const toStep = Math.min(a.steps.at(-1) ?? -Infinity, b.steps.at(-1) ?? -Infinity);
  if (first > toStep) return undefined;
  const fromStep = lastTenth(first, toStep);
  let sharedSteps = 0;
  let firstDifferentStep: number | null = null;
  for (let inA = 0, inB = 0; inA < a.length; inA++) {
    const step = a.steps[inA] as number;
    while ((b.steps[inB] ?? Infinity) < step) inB++;
    if (b.steps[inB] !== step) continue;
    sharedSteps++;
    if (a.values[inA] !== b.values[inB] && !Object.is(a.values[inA], b.values[inB]))
      firstDifferentStep ??= step;
  }
  return {
    fromStep,
    toStep,
    a: meanOver(a, fromStep, toStep),
    b: meanOver(b, fromStep, toStep),
    sharedSteps,
    firstDifferentStep,
  };
}

/** Compares at the same steps, so that a longer run does not look better for having gone further. */
export function compareCurves(a: SeriesMap, b: SeriesMap): Record<string, CurveChange> {
  return Object.fromEntries(
    [...a.keys()].flatMap((name) => {
      const curve = b.has(name) && compareCurve(a.get(name) as Series, b.get(name) as Series);
      return curve ? [[name, curve]] : [];
    }),
  );
}
