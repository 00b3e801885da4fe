import { formatDuration } from "../format-duration.js";
import { levelOf } from "./levels.js";
import type { FindingDoc, Rule } from "./rule.js";
import { runSeconds } from "./step-times.js";
import { weightSyncs } from "./weight-syncs.js";
import { linesOf, percent } from "./words.js";

const INFO_SHARE = 0.1;
const WARNING_SHARE = 0.2;
/** A quicker sync is a large share only of a toy step. */
const WARNING_SECONDS = 2;

/** Time in which neither the trainer nor the rollout engine can work. */
export const slowWeightSync: Rule = (facts) => {
  const syncs = weightSyncs(facts);
  const { time, refit } = facts.report;
  const usual = levelOf(syncs);
  const total = time.phases.weight_sync ?? (refit?.summary.totalMs ?? 0) / 1000;
  // One slow first sync says nothing about the rest of the run.
  const steady = Math.min(total, usual * (syncs.length + 1));
  const whole = Math.max(total, (time.phases.weight_sync && time.stepSeconds) || runSeconds(facts));
  if (whole === total || !(steady / whole >= INFO_SHARE)) return undefined;
  return {
    id: "slow-weight-sync",
    severity: steady / whole >= WARNING_SHARE && usual >= WARNING_SECONDS ? "warning" : "info",
    summary: `Weight sync takes ${formatDuration(usual)} each time, ${formatDuration(total)} in all: ${percent(total / whole)} of the run.`,
    advice:
      "Check that the weights travel over NVLink or RDMA, not TCP or a disk, and raise the transfer's bucket size. With LoRA, send only the adapter.",
    evidence: linesOf(syncs.at(-1)),
    costSeconds: total,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "slow-weight-sync",
    topic: "Time",
    says: "Weight syncs take much of the run.",
    when: `Syncs after the first take ${percent(INFO_SHARE)} of it.`,
    severity: `\`warning\` from ${percent(WARNING_SHARE)} and ${WARNING_SECONDS} s each, else \`info\`.`,
    cost: "All syncs.",
  },
];
