import { formatDuration } from "../format-duration.js";
import { findRise } from "./find-rise.js";
import type { FindingDoc, Rule } from "./rule.js";
import { usualStepSeconds } from "./step-times.js";
import { weightSyncs } from "./weight-syncs.js";
import { linesOf, percent } from "./words.js";

const MIN_RATIO = 1.5;
const WARNING_SHARE_OF_STEP = 0.01;

/** The weights keep their size, so a sync that takes ever longer has a leak or a failing link behind it. */
export const growingWeightSync: Rule = (facts) => {
  const rise = findRise(weightSyncs(facts), MIN_RATIO);
  if (!rise || rise.recovered) return undefined;
  const { was, is, before, after, costSeconds } = rise;
  const isSlight = is - was < WARNING_SHARE_OF_STEP * usualStepSeconds(facts);
  return {
    id: "growing-weight-sync",
    severity: isSlight ? "info" : "warning",
    summary: `Weight sync grew from ${formatDuration(was)} to ${formatDuration(is)}, which cost ${formatDuration(costSeconds)}.`,
    advice:
      "Look for buffers, registrations or process groups that each sync makes and none frees, for memory near its limit, and for errors on the link.",
    evidence: linesOf(after.at(-1), before.at(-1)),
    costSeconds,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "growing-weight-sync",
    topic: "Time",
    says: "Weight syncs are getting slower.",
    when: `They take ${MIN_RATIO} times as long as they did.`,
    severity: `\`warning\` if the rise is ${percent(WARNING_SHARE_OF_STEP)} of a step, else \`info\`.`,
    cost: "The extra time.",
  },
];
