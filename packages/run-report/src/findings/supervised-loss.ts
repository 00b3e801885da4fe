import type { Series } from "../series/series.js";
import { median, tabulate } from "../statistics.js";
import { finiteSeries, positive } from "./levels.js";
import { type Facts, once } from "./rule.js";
import { percent } from "./words.js";

export interface SupervisedLoss {
  points: Series;
  /** Their logarithms. A loss's noise is in proportion to it, so that of its high start says nothing of its low end. */
  logs: Float64Array;
  minRise: number;
}

export const isRl = ({ series, report }: Facts): boolean =>
  series.has("reward") || report.time.phases.rollout !== undefined;

const [MIN_RISE, MIN_SHARE_OF_FIRST] = [0.5, 0.1];

/** A rise that lasts is no hard batch, and matters from this share of `minRise`. */
export const SLIGHT_SHARE = 0.2;

/**
 * The loss, if it is one that should fall, with the least rise that matters in it. A policy loss wanders
 * around zero and says nothing of progress. A loss that has fallen to nearly nothing doubles at every hard batch.
 */
export const supervisedLoss: (facts: Facts) => SupervisedLoss | undefined = once((facts) => {
  if (isRl(facts)) return undefined;
  const all = finiteSeries(facts, "loss");
  const points = positive(all);
  if (points.length < all.length && all.within(0, Infinity).length < all.length) return undefined;
  const logs = tabulate(points.length, (index) => Math.log(points.values[index] as number));
  return {
    points,
    logs,
    minRise: Math.min(MIN_RISE, MIN_SHARE_OF_FIRST * median(points.slice(0, 5).values)),
  };
});

export const minRiseDoc = (): string =>
  `The rise must be at least ${MIN_RISE} or ${percent(MIN_SHARE_OF_FIRST)} of the first loss, whichever is less, or ${percent(SLIGHT_SHARE)} of that for a large rise that lasts. RL runs are skipped, since a policy loss wanders around 0.`;
