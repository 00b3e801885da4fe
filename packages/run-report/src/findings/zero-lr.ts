import { hasNotFallen, seriesOf } from "./levels.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { supervisedLoss } from "./supervised-loss.js";
import { linesOf, percent, placeOf } from "./words.js";

const MIN_RECORDS = 5;
/** A schedule may reach 0 a little before the end. */
const MIN_SHARE = 0.1;

/** `lr=0.0000` may be 0.00002, printed with too few digits. Then the loss falls all the same. */
function lossStandsStill(facts: Facts): boolean {
  const loss = supervisedLoss(facts);
  return loss !== undefined && hasNotFallen(loss.points.values);
}

/** A rate that stayed at its last printed digit, as in 0.0001, 0.0001, 0.0000, is not known to have reached 0. */
function fadedOut(rates: Float64Array): boolean {
  const last = rates.at(-1) ?? 0;
  const isWholeDigits = (rate: number): boolean => Math.abs(rate / last - Math.round(rate / last)) < 1e-6;
  return last.toExponential().startsWith("1e") && rates.at(-2) === last && rates.every(isWholeDigits);
}

/** Steps that cannot change the weights. */
export const zeroLr: Rule = (facts) => {
  const rates = seriesOf(facts, "lr");
  const from = rates.values.findLastIndex((rate) => rate !== 0) + 1;
  const zeros = rates.slice(from);
  const first = zeros.at(0);
  if (!first || zeros.length < Math.max(MIN_RECORDS, MIN_SHARE * rates.length)) return undefined;
  if (from === 0 ? !lossStandsStill(facts) : fadedOut(rates.values.subarray(0, from))) return undefined;
  return {
    id: "zero-lr",
    severity: "warning",
    summary:
      from === 0
        ? `The learning rate was 0 in all ${zeros.length} records, and the loss did not fall.`
        : `The learning rate has been 0 since ${placeOf(facts, first)}, so the steps after it changed nothing.`,
    advice:
      from === 0
        ? "Check the learning rate, and that its scheduler is stepped and has more than 0 steps. Under fp16, a scheduler waits while every step overflows: use bf16."
        : "The schedule ended before the training did. Give the scheduler the run's true number of steps, and step it once for each optimizer step.",
    evidence: linesOf(first, zeros.at(-1)),
    costSeconds: secondsAfter(facts, from === 0 ? -Infinity : first.step),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "zero-lr",
    topic: "Curves",
    says: "Steps ran with a learning rate of 0.",
    when: `The rate is 0 in the last ${percent(MIN_SHARE)} of the records, ${MIN_RECORDS} or more. A rate that may only be printed with too few digits does not count: one that faded to 0, or one that was always 0 while the loss fell.`,
    severity: "`warning`.",
    cost: "The steps since it began.",
  },
];
