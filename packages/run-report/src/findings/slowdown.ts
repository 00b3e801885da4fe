import { formatDuration } from "../format-duration.js";
import type { Sample, Series } from "../series/series.js";
import { unlessMachineWasBusy } from "./cpu-wait.js";
import { findRise, MIN_SAMPLES, type Rise } from "./find-rise.js";
import { finiteSeries, levelOf } from "./levels.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { runSeconds, stepTimes, timerSeries } from "./step-times.js";
import { figure, linesOf, percent, placeOf } from "./words.js";

const MIN_RATIO = 1.2;
const MIN_SHARE = 0.03;
const PHASES = ["rollout", "reward", "logprob", "train", "weight_sync"] as const;

/** Another series' level in the two stretches that a rise compares; NaN where it has no sample. */
function levelsAt(series: Series, { before, after }: Rise): [was: number, is: number] {
  const within = ({ steps }: Series): number => levelOf(series.between(steps[0] ?? 0, steps.at(-1) ?? 0));
  return [within(before), within(after)];
}

/** Why the steps have more to do, if they have: then nothing is wrong with the machines. */
function moreWork(facts: Facts, rise: Rise): { reason: string; advice: string } | undefined {
  const [wasLong, isLong] = levelsAt(finiteSeries(facts, "response_length"), rise);
  const advice = "This is usual in RL. To bound it, penalise length or lower the response cap.";
  // Time grows faster than the mean length: attention is quadratic, and a batch waits for its longest response.
  if (isLong > 1.05 * wasLong && rise.is / rise.was < MIN_RATIO * (isLong / wasLong) ** 2)
    return { reason: ` Responses grew from ${figure(wasLong)} to ${figure(isLong)} tokens.`, advice };
  if (Number.isNaN(isLong) && facts.series.has("reward") && rise.shape === "drift")
    return { reason: " Responses may have grown longer.", advice };
  const [wasRate, isRate] = levelsAt(finiteSeries(facts, "tokens_per_second"), rise);
  return isRate > 0.9 * wasRate
    ? {
        reason: " Tokens per second held, so each step has more of them.",
        advice: "Check that the batch was meant to grow.",
      }
    : undefined;
}

function phaseBehind(facts: Facts, rise: Rise): string {
  const phase = PHASES.find((name) => {
    const [was, is] = levelsAt(timerSeries(facts, name), rise);
    return is - was > (rise.is - rise.was) / 2;
  });
  return phase ? ` Most of the rise is in ${phase}.` : "";
}

const ADVICE = {
  shift:
    "Ranks wait for each other, so step times cannot say which one slowed down. Check GPU clocks and temperatures, other jobs on the nodes, and whether the samples grew longer.",
  drift:
    "Look for something that accumulates: tensors kept across steps, memory near its limit, garbage collection that ranks do at different times, or data sorted by length.",
};

/** Steps that became slower, at once or little by little. The ledger counts that time as productive. */
const findSlowdown: Rule = (facts) => {
  const rise = findRise(stepTimes(facts), MIN_RATIO);
  if (!rise || rise.costSeconds < MIN_SHARE * runSeconds(facts)) return undefined;
  const { shape, before, after, recovered, costSeconds } = rise;
  const [first, last] = [after.at(0), after.at(-1)] as [Sample, Sample];
  const [was, is] = [formatDuration(rise.was), formatDuration(rise.is)];
  const change =
    shape === "shift"
      ? `From ${placeOf(facts, first)} ${recovered ? `to ${last.step}` : "on"}, a step took ${is}, not ${was}`
      : `Step time crept from ${was} to ${is} by ${placeOf(facts, last)}`;
  const benign = moreWork(facts, rise);
  return {
    id: shape === "shift" ? "slowdown" : "step-time-drift",
    severity: benign ? "info" : "warning",
    summary: `${change}, which cost ${formatDuration(costSeconds)}.${benign?.reason ?? phaseBehind(facts, rise)}`,
    advice: benign?.advice ?? ADVICE[shape],
    evidence: linesOf(shape === "shift" ? first : last, before.at(-1)),
    costSeconds,
  };
};

export const slowdown: Rule = unlessMachineWasBusy(findSlowdown);

export const docs = (): FindingDoc[] => [
  {
    id: "slowdown",
    topic: "Time",
    says: "Steps became slower at one point.",
    when: `Step time rose by ${percent(MIN_RATIO - 1)} for ${MIN_SAMPLES} records or more, at a cost of ${percent(MIN_SHARE)} of the run.`,
    severity: "`info` if longer responses, a larger batch or waiting for a CPU explains it, else `warning`.",
    cost: "The extra time.",
  },
  {
    id: "step-time-drift",
    topic: "Time",
    says: "Steps became slower little by little.",
    when: "As for `slowdown`.",
    severity: "As for `slowdown`. In RL it is `info` unless the log shows response lengths.",
    cost: "The extra time.",
  },
];
