import type { Failure } from "../report.js";
import { Series } from "../series/series.js";

/**
 * A series to rank or compare runs by. Hugging Face's Trainer leaves NaN out of its mean loss, and so logs 0 for
 * a run that NaN has ruined: here those are NaN again.
 */
export function judgedSeries(
  name: string,
  series: Series,
  failure: Pick<Failure, "kind"> | null | undefined,
): Series {
  if (failure?.kind !== "nan_loss" || !/^(?:train[_/])?loss$/.test(name)) return series;
  const first = series.values.findLastIndex((value) => value !== 0 && Number.isFinite(value)) + 1;
  const values = series.values.map((value, at) => (at >= first && value === 0 ? Number.NaN : value));
  return new Series(series.steps, values, series.evidence);
}
