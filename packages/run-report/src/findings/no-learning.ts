import type { Series } from "../series/series.js";
import { noiseOf } from "../statistics.js";
import { hasNotFallen, methodSeries, seriesOf } from "./levels.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { isRl } from "./supervised-loss.js";
import { linesOf, percent, placeOf } from "./words.js";

/** One batch can be all padding, and in RL a few in a row can have no prompt whose rewards differ. */
const [MIN_RECORDS, MIN_RL_RECORDS] = [3, 5];
/** With one prompt to a batch, the first several may all fail alike. A run that can go on is given this many. */
const MIN_OPENING_RL_RECORDS = 10;
/** A loss below this share of its first value has all but reached 0 by learning. */
const LEARNT_SHARE = 0.01;
/** A run that once learnt has stopped only if its zeros fill this share of its records, and this many. */
const [LATE_SHARE, MIN_LATE_RECORDS] = [0.5, 20];

/** The zeros that end a series, if there are enough of them to show that nothing is being learnt. */
function lastingZeros(series: Series, least: number): Series | undefined {
  const from = series.values.findLastIndex((value) => value !== 0) + 1;
  const zeros = series.slice(from);
  const needed = from === 0 ? least : Math.max(MIN_LATE_RECORDS, LATE_SHARE * series.length);
  return zeros.length >= needed ? zeros : undefined;
}

/** Some trainers log a norm of 0 when they do not measure it, and then the loss falls all the same. */
const isFlat = (losses: Float64Array): boolean =>
  hasNotFallen(losses) && (losses.length >= MIN_LATE_RECORDS || noiseOf(losses) === 0);

/** A policy whose reward ends at its best, and above its start, has no spread left because it solved its task. */
function hasSolved({ values }: Series): boolean {
  const last = values.at(-1) ?? 0;
  return last > (values[0] ?? 0) && values.every((value) => value <= last);
}

const ADVICE = {
  labels:
    "Most likely every label is masked (-100). Check on one batch that some labels are not: raise max_length if truncation cuts off the answers, and check that the response template or the chat template's assistant mask matches the text.",
  gradient:
    "No gradient reaches the weights. Check that some parameters require it, that the loss is not detached, and under LoRA with gradient checkpointing, call `enable_input_require_grads()`.",
  rewards:
    "All samples of a prompt get the same reward, so every advantage is 0. Check the reward function on a few real completions, and that they are not cut off. Then use easier prompts, partial credit or a higher temperature, so that rewards differ within a group.",
  policy:
    "Either all samples of a prompt get the same reward, or every token is masked. Check the reward function on a few real completions, and that they end before the length cap if cut ones are left out of the loss.",
};

interface Sign {
  what: string;
  zeros: Series;
  advice: string;
}

function signOf(facts: Facts): Sign | undefined {
  const rl = isRl(facts);
  const opening = rl && facts.report.status !== "succeeded" ? MIN_OPENING_RL_RECORDS : 0;
  const zerosOf = (name: string): Series | undefined =>
    lastingZeros(seriesOf(facts, name), Math.max(opening, rl ? MIN_RL_RECORDS : MIN_RECORDS));
  const spread = lastingZeros(methodSeries(facts, "rewardSpread"), Math.max(opening, MIN_RECORDS));
  // A KL term keeps the gradient above 0, but only pulls the policy back to where it began.
  if (spread)
    return { what: "The rewards' spread within each group was", zeros: spread, advice: ADVICE.rewards };

  const [norms, losses] = [zerosOf("grad_norm"), zerosOf("loss")];
  // A policy loss is 0 by construction when each batch is used once, so only its gradient can tell.
  if (rl) return norms && { what: "The gradient norm was", zeros: norms, advice: ADVICE.policy };
  const { values } = seriesOf(facts, "loss");
  if ((values.findLast((value) => value !== 0) ?? Infinity) < LEARNT_SHARE * (values[0] ?? 0))
    return undefined;
  if (norms && losses)
    return { what: "The loss and the gradient norm were", zeros: norms, advice: ADVICE.labels };
  if (norms && isFlat(values))
    return {
      what: "The loss did not fall, and the gradient norm was",
      zeros: norms,
      advice: ADVICE.gradient,
    };
  // A loss that fell to 0 may only be printed with too few digits.
  const fromStart = losses?.length === values.length && !facts.series.has("grad_norm");
  return losses && fromStart ? { what: "The loss was", zeros: losses, advice: ADVICE.labels } : undefined;
}

/** A run that goes through its steps with no signal to learn from. */
export const noLearning: Rule = (facts) => {
  // The Trainer logs a loss of 0 in place of NaN.
  const sign = facts.report.failure?.kind === "nan_loss" ? undefined : signOf(facts);
  const [first, last] = [sign?.zeros.at(0), sign?.zeros.at(-1)];
  if (!sign || !first || !last) return undefined;
  const fromStart =
    first.step <=
    Math.max(...["loss", "grad_norm", "reward"].map((name) => seriesOf(facts, name).steps[0] ?? -Infinity));
  if (!fromStart && hasSolved(seriesOf(facts, "reward"))) return undefined;
  return {
    id: "no-learning",
    severity: "error",
    summary: fromStart
      ? `Nothing was learnt. ${sign.what} 0 in all ${sign.zeros.length} records.`
      : `Nothing was learnt from ${placeOf(facts, first)} on. ${sign.what} 0 in the last ${sign.zeros.length} records.`,
    advice: sign.advice,
    evidence: linesOf(first, last),
    costSeconds: secondsAfter(facts, fromStart ? -Infinity : first.step),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "no-learning",
    topic: "Curves",
    says: "The job ran its steps and learnt nothing.",
    when: `The loss and the gradient norm are 0 in every record (${MIN_RECORDS} or more), or the norm is 0 and the loss does not fall. In RL, \`reward_std\` is 0 in every record, or the norm is (${MIN_RL_RECORDS} or more); an unfinished RL run needs ${MIN_OPENING_RL_RECORDS} records. Also when such zeros fill the last ${percent(LATE_SHARE)} of a run and ${MIN_LATE_RECORDS} records, unless the reward ends at its best or the loss had fallen to ${percent(LEARNT_SHARE)} of its start.`,
    severity: "`error`.",
    cost: "The steps since it began.",
  },
];
