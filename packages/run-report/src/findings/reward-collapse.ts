import type { Sample, Series } from "../series/series.js";
import { differences, mean, noiseOf, sum } from "../statistics.js";
import { findSetback, type Levels, type Setback } from "./find-setback.js";
import { crossing, finiteSeries } from "./levels.js";
import type { FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { figure, linesOf, percent, placeOf } from "./words.js";

/** A reward below 0 has no natural zero to be a share of, so less of it will do. */
const [MIN_SHARE_OF_BEST, MIN_SHARE_OF_NEGATIVE] = [0.3, 0.1];
const MIN_SHARE_OF_GAIN = 0.5;
/** A collapse in the first steps leaves only so many records of the reward before it. */
const [FIRST_RECORDS, MIN_RECORDS] = [2, 8];
/** In deviations of one record. */
const MIN_EARLY_SCORE = 6;

/** Rewards have any scale and sign, so both shares count. */
const matters = ({ first, best, last }: Omit<Levels, "worst">): boolean =>
  best - last >=
  Math.max(
    best > 0 ? MIN_SHARE_OF_BEST * best : -MIN_SHARE_OF_NEGATIVE * best,
    MIN_SHARE_OF_GAIN * (best - first),
  );

/**
 * A reward that is seldom above 0 varies more than its usual change shows, so its changes are squared.
 * The largest is left out, as it may be the collapse.
 */
function rewardNoise(values: Float64Array): number {
  const squares = differences(values).map((change) => change ** 2);
  const total = sum(squares) - squares.reduce((a, b) => Math.max(a, b), 0);
  return Math.max(noiseOf(values), Math.sqrt(Math.max(0, total) / (2 * values.length)));
}

/** A reward that was never again as good as in its first records. */
function fellAtOnce(rewards: Series): Omit<Setback, "worst"> | undefined {
  const { values, length } = rewards;
  const [start, rest] = [values.subarray(0, FIRST_RECORDS), values.subarray(Math.floor(length / 2))];
  const levels = { first: mean(start), best: mean(start), last: mean(rest) };
  const middle = (levels.best + levels.last) / 2;
  if (length < MIN_RECORDS || levels.best - levels.last <= MIN_EARLY_SCORE * noiseOf(rest)) return undefined;
  if (Math.min(...start) <= middle || rest.some((value) => value >= middle) || !matters(levels))
    return undefined;
  const onset = crossing(rewards, middle, -1);
  const isEarly = rewards.between(-Infinity, onset.step).length <= MIN_RECORDS;
  return isEarly ? { ...levels, bestAt: rewards.at(0) as Sample, onset } : undefined;
}

/** A reward that gave back most of what it had gained, or began with. */
export const rewardCollapse: Rule = (facts) => {
  const rewards = finiteSeries(facts, "reward");
  const early = fellAtOnce(rewards);
  const found = early ?? findSetback(rewards, 1, matters, rewardNoise(rewards.values));
  if (!found) return undefined;
  const { best, last, bestAt, onset } = found;
  const remedy = early
    ? "start again from the initial weights with a lower learning rate, a warm-up or a stronger KL penalty"
    : `resume from near ${placeOf(facts, bestAt)} with a lower learning rate or a stronger KL term`;
  return {
    id: "reward-collapse",
    severity: "warning",
    summary: `The reward fell from ${figure(best)} to ${figure(last)} around ${placeOf(facts, onset)}, and has not recovered.`,
    advice: `Read the responses from there on, and check that the reward function still works. If the policy broke, ${remedy}.`,
    evidence: linesOf(onset, bestAt),
    costSeconds: secondsAfter(facts, onset.step),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "reward-collapse",
    topic: "Curves",
    says: "The reward fell and has not recovered.",
    when: `It ends ${percent(MIN_SHARE_OF_BEST)} below its best level (${percent(MIN_SHARE_OF_NEGATIVE)} for a negative reward), and has lost ${percent(MIN_SHARE_OF_GAIN)} of what it gained. The best level may be that of the first ${FIRST_RECORDS} records.`,
    severity: "`warning`.",
    cost: "The steps since it began.",
  },
];
