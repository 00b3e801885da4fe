import { formatDuration } from "../format-duration.js";
import { nameOfSeries } from "../series/method-series.js";
import { levelOf, methodSeries } from "./levels.js";
import { measuredSlowInput } from "./measured-slow-input.js";
import type { FindingDoc, Rule } from "./rule.js";
import { usualStepSeconds } from "./step-times.js";
import { linesOf, percent } from "./words.js";

const [INFO_SHARE, WARNING_SHARE] = [0.1, 0.25];
/** The first record also starts the loader's workers. */
const MIN_RECORDS = 4;

/** Steps that wait for their batch: as the probe measured it, or else by the loop's own `data_time`. */
export const slowInput: Rule = (facts) => {
  if (facts.report.ranks?.some(({ phases }) => phases.input)) return measuredSlowInput(facts);
  const waits = methodSeries(facts, "inputWait");
  if (waits.length < MIN_RECORDS) return undefined;
  const inMs = /ms$/i.test(nameOfSeries(facts.series.keys(), "inputWait") ?? "");
  const seconds = levelOf(waits) / (inMs ? 1000 : 1);
  const stepSeconds = usualStepSeconds(facts) || levelOf(methodSeries(facts, "loopTime"));
  const share = seconds / stepSeconds;
  // A wait that is longer than its step is in some other unit.
  if (!(share >= INFO_SHARE && share <= 1)) return undefined;
  const steps = (waits.steps.at(-1) ?? 0) - (waits.steps[0] ?? 0) + 1;
  return {
    id: "slow-input",
    severity: share >= WARNING_SHARE ? "warning" : "info",
    summary: `Each step waits ${formatDuration(seconds)} for its batch: ${percent(share)} of its ${formatDuration(stepSeconds)}.`,
    advice:
      "Give the data loader more workers and CPUs, tokenize or decode ahead of time, or copy the data to a local disk.",
    evidence: linesOf(waits.at(-1)),
    costSeconds: facts.report.steps.basis === "ordinal" ? undefined : seconds * steps,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "slow-input",
    topic: "Time",
    says: "Steps wait for their batch.",
    when: `A printed \`data_time\` is ${percent(INFO_SHARE)} of a step, over ${MIN_RECORDS} records or more.`,
    severity: `\`warning\` from ${percent(WARNING_SHARE)}, else \`info\`.`,
    cost: "The wait in all steps.",
  },
];
