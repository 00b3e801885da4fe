import { Series } from "../series/series.js";
import { median, noiseOf, quantile, sum, tabulate } from "../statistics.js";
import { levelOf, perBlock } from "./levels.js";
import { secondsOf } from "./step-times.js";

export interface Rise {
  /** `shift`: at one point. `drift`: little by little. */
  shape: "shift" | "drift";
  /** The points behind `was`, and those behind `is`. */
  before: Series;
  after: Series;
  was: number;
  is: number;
  /** Whether a shift ended before the series did. */
  recovered: boolean;
  costSeconds: number;
}

export const MIN_SAMPLES = 5;
/** In standard errors. The split is the best of many, so the usual 2 or 3 would often be met by chance. */
const MIN_SCORE = 5;

/** The index from which the values are most clearly higher (1) or lower (-1) than those before it; 0 for none. */
function bestSplit(values: Float64Array, direction: 1 | -1): number {
  const total = sum(values);
  let [before, best, bestScore] = [sum(values.subarray(0, MIN_SAMPLES)), 0, 0];
  for (let index = MIN_SAMPLES; index <= values.length - MIN_SAMPLES; index++) {
    const after = values.length - index;
    const score = direction * ((total - before) / after - before / index) * Math.sqrt(index * after);
    if (score > bestScore) {
      best = index;
      bestScore = score;
    }
    before += values[index] as number;
  }
  return best;
}

/** Logarithms, each of the median of three, so that a step with a save or a warm-up in it does not count. */
const smoothLogs = (values: Float64Array): Float64Array =>
  tabulate(values.length, (index) => {
    const from = Math.max(0, Math.min(index - 1, values.length - 3));
    const a = values[from] as number;
    const b = values[from + 1] ?? a;
    const c = values[from + 2] ?? a;
    return Math.log(Math.max(Math.min(a, b), Math.min(Math.max(a, b), c)));
  });

/** Whether most of the change from `first` to `last` came right at the split. */
function isSudden(before: Series, after: Series, [first, last]: [Series, Series]): boolean {
  const near = Math.max(MIN_SAMPLES, Math.floor(Math.min(before.length, after.length) / 5));
  const jump = Math.log(levelOf(after.slice(0, near)) / levelOf(before.slice(-near)));
  return jump > 0.6 * Math.log(levelOf(last) / levelOf(first));
}

/** Whether any of the values is `ratio` times another. */
function spans(values: Float64Array, ratio: number): boolean {
  let [least, most] = [Infinity, 0];
  for (let index = 0; index < values.length && most < ratio * least; index++) {
    least = Math.min(least, values[index] as number);
    most = Math.max(most, values[index] as number);
  }
  return most >= ratio * least;
}

/** A rise in positive durations by `minRatio` or more that lasted, and that noise does not explain. */
export function findRise(series: Series, minRatio: number): Rise | undefined {
  const { values, length } = series;
  if (!spans(values, minRatio)) return undefined;
  const logs = smoothLogs(values);
  const split = bestSplit(logs, 1);
  if (split === 0) return undefined;
  let [before, after] = [series.slice(0, split), series.slice(split)];
  const end = bestSplit(logs.subarray(split), -1);
  const recovered =
    end > 0 &&
    levelOf(after.slice(end)) < Math.sqrt((levelOf(before) * levelOf(after.slice(0, end))) / minRatio ** 0.5);
  if (recovered) after = after.slice(0, end);

  const fifth = Math.max(MIN_SAMPLES, Math.floor(length / 5));
  const ends: [Series, Series] = [before.slice(0, fifth), after.slice(-fifth)];
  const shape = recovered || isSudden(before, after, ends) ? "shift" : "drift";
  if (shape === "drift") [before, after] = ends;
  const [was, is] = [levelOf(before), levelOf(after)];
  if (!(is >= minRatio * was)) return undefined;
  // The median over stretches leaves out those that hold the shift itself, or a save.
  const rawLogs = values.map(Math.log);
  const noise = median(perBlock(length, MIN_SAMPLES, (from, to) => noiseOf(rawLogs, from, to)));
  const score = Math.log(is / was) / (noise * Math.sqrt(1 / before.length + 1 / after.length));
  const apart = quantile(after.values, 0.25) > quantile(before.values, 0.6);
  if (!(score >= MIN_SCORE && apart)) return undefined;

  const [from, to] = [before.steps.at(-1) ?? 0, after.steps.at(-1) ?? 0];
  const costSeconds =
    shape === "shift"
      ? (is - was) * (to - from)
      : Math.max(0, secondsOf(new Series(series.steps, logs.map(Math.exp)), from, was));
  return { shape, before, after, was, is, recovered, costSeconds };
}
