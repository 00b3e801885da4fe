import { type Point, type RunResult, type Series, secondsAt, thinnedIndexes, toValue } from "@x/run-report";
import { nearestName } from "@x/user-text";
import { DEFAULT_POINTS } from "./limits.js";
import { QueryError } from "./query-error.js";
import type { Metric, SeriesPage, SeriesQuery, SeriesWindow } from "./types.js";

const NAMES_IN_ERROR = 12;

/** Timers go by the names that they have in Prometheus. */
const nameOfTimer = (timer: string): string => (timer === "step" ? "step_seconds" : `phase_seconds/${timer}`);

/** Every curve of a run, with the shared names first. */
export function metricsOf({ report, series, timers }: RunResult): Metric[] {
  const byTime = new Set(report.seriesByTime);
  const names = new Set([...series.keys(), ...[...timers.keys()].map(nameOfTimer)]);
  return [...names].map((name) => ({ name, x: byTime.has(name) ? "time" : "step" }));
}

export function seriesNamed({ series, timers }: RunResult, name: string): Series | undefined {
  return (
    series.get(name) ?? timers.get([...timers.keys()].find((timer) => nameOfTimer(timer) === name) ?? "")
  );
}

export function noSuchMetric(name: string, metrics: readonly Metric[]): QueryError {
  const names = metrics.map((each) => each.name);
  const near = nearestName(name, names);
  const more = names.length > NAMES_IN_ERROR ? ` and ${names.length - NAMES_IN_ERROR} more` : "";
  const has =
    names.length > 0 ? `It has ${names.slice(0, NAMES_IN_ERROR).join(", ")}${more}.` : "It has none.";
  return new QueryError(
    "not_found",
    `the run has no metric "${name}". ${near ? `Did you mean "${near}"?` : has}`,
  );
}

export const noClock = (): QueryError =>
  new QueryError(
    "bad_query",
    "the run's steps have no times, so x cannot be time. `xtrain run` records them.",
  );

function meansAround({ values, length }: Series, kept: readonly number[]): (number | null)[] {
  const reach = Math.ceil(length / kept.length);
  return kept.map((middle) => {
    let [sum, count] = [0, 0];
    for (const value of values.subarray(Math.max(0, middle - reach), middle + reach + 1)) {
      if (!Number.isFinite(value)) continue;
      sum += value;
      count++;
    }
    return count > 0 ? sum / count : null;
  });
}

/** How many pass a test that holds for the first ones only. */
function countWhile(steps: Float64Array, passes: (step: number) => boolean): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(steps[middle] as number)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A window of a series, thinned only if it holds more than `points`. With a `clock`, its steps become seconds. */
export function windowOf(
  series: Series,
  x: Metric["x"],
  { from = -Infinity, to = Infinity, points = DEFAULT_POINTS, means }: SeriesWindow,
  clock?: Series,
): SeriesPage {
  const xOf = (step: number): number => (clock ? secondsAt(clock, step) : step);
  // Several steps may share a time, so the window is found by its ends and then thinned by step.
  const first = countWhile(series.steps, (step) => xOf(step) < from);
  const inside = series.slice(
    first,
    Math.max(
      first,
      countWhile(series.steps, (step) => xOf(step) <= to),
    ),
  );
  const exact = inside.length <= points;
  const kept = exact ? Array.from(inside.steps.keys()) : thinnedIndexes(inside, points);
  return {
    points: kept.map((at): Point => [xOf(inside.steps[at] as number), toValue(inside.values[at] as number)]),
    exact,
    x: clock ? "time" : x,
    count: inside.length,
    ...(means && !exact && { means: meansAround(inside, kept) }),
    ...(clock && { steps: kept.map((at) => inside.steps[at] as number) }),
  };
}

/** `getSeries`, for a caller that holds the session. */
export function seriesOf(result: RunResult, query: SeriesQuery): SeriesPage {
  const series = seriesNamed(result, query.name);
  if (!series) throw noSuchMetric(query.name, metricsOf(result));
  const x = result.report.seriesByTime?.includes(query.name) ? "time" : "step";
  const clock = query.x === "time" && x === "step" ? result.steps.clock : undefined;
  if (clock?.length === 0) throw noClock();
  return windowOf(series, x, query, clock);
}
