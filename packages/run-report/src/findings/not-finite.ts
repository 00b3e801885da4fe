import { plural } from "@x/user-text";
import { formatDuration } from "../format-duration.js";
import { NO_POINTS, type Series } from "../series/series.js";
import { sum } from "../statistics.js";
import { seriesOf } from "./levels.js";
import type { FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { linesOf, percent, placeOf } from "./words.js";

/** fp16 overflows while it finds its loss scale, and again now and then as it tries a larger one. */
const LOSS_SCALE_RECORDS = 30;
const USUAL_OVERFLOW_SHARE = 0.05;

const notFinite = (series: Series): Series =>
  Number.isFinite(sum(series.values)) ? NO_POINTS : series.filter((value) => !Number.isFinite(value));

/** The steps that a run went on for after a NaN had ruined it. */
export const trainedOnNan: Rule = (facts) => {
  const { failure, steps } = facts.report;
  if (failure?.kind !== "nan_loss" || failure.lastStep === null) return undefined;
  const wasted = (steps.last ?? 0) - failure.lastStep;
  if (wasted <= 0) return undefined;
  const costSeconds = secondsAfter(facts, failure.lastStep);
  return {
    id: "nan-loss",
    severity: "error",
    summary: `Training went on for ${plural(wasted, "step")}${costSeconds ? ` (${formatDuration(costSeconds)})` : ""} after the NaN at step ${failure.lastStep}.`,
    advice: `Resume from a checkpoint from before the last finite loss, and make the job stop at the first NaN.`,
    evidence: failure.evidence.slice(0, 1),
    costSeconds,
  };
};

/** NaN or infinity that the run came back from. */
export const passingNan: Rule = (facts) => {
  if (facts.report.failure?.kind === "nan_loss") return undefined;
  const norms = seriesOf(facts, "grad_norm").slice(LOSS_SCALE_RECORDS);
  const [badLosses, badNorms] = [notFinite(seriesOf(facts, "loss")), notFinite(norms)];
  const overflows = badNorms.length > Math.max(2, USUAL_OVERFLOW_SHARE * norms.length);
  const [what, bad] =
    badLosses.length > 0 ? ["loss", badLosses] : ["gradient norm", overflows ? badNorms : NO_POINTS];
  const first = bad.at(0);
  if (!first) return undefined;
  return {
    id: "passing-nan",
    severity: "warning",
    summary: `The ${what} was ${first.value} at ${placeOf(facts, first)}${bad.length > 1 ? `, and not finite in ${bad.length} records in all` : ""}. Training went on.`,
    advice:
      "Look for batches in which every label is masked. Under fp16, such steps are skipped: use bf16 if the GPUs have it.",
    evidence: linesOf(first, bad.at(1), bad.at(2)),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "nan-loss",
    topic: "Curves",
    says: "Steps were wasted after a NaN.",
    when: "Training went on after a NaN from which it never recovered.",
    severity: "`error`.",
    cost: "The steps after the NaN.",
  },
  {
    id: "passing-nan",
    topic: "Curves",
    says: "A value was NaN or infinite, and training recovered.",
    when: `The loss was, or over ${percent(USUAL_OVERFLOW_SHARE)} of the gradient norms after the first ${LOSS_SCALE_RECORDS} were.`,
    severity: "`warning`.",
  },
];
