import { formatDuration } from "../format-duration.js";
import type { FindingDoc, Rule } from "./rule.js";

const ON_THE_NETWORK = new Set([
  "wire_transfer",
  "control_discovery",
  "source_preparation",
  "setup_registration",
]);

/** The rank that the others wait for in each weight refit. */
export const slowRefitRank: Rule = ({ report: { refit }, run }) => {
  const slow = refit?.summary.slowRank;
  if (!refit || slow?.kind !== "slow") return undefined;
  const at = run.refits.evidence.get(slow.rank);
  const lostSeconds = slow.lostMsPerCycle / 1000;
  const part = ON_THE_NETWORK.has(slow.stage)
    ? "network card, its link and its path to the source"
    : "GPU, its clocks and what else runs on its node";
  return {
    id: "slow-refit-rank",
    severity: "warning",
    summary: `Rank ${slow.rank} takes ${slow.ratio.toFixed(1)} times as long as the others in ${slow.stage}, which adds ${formatDuration(lostSeconds)} to each refit.`,
    advice: `Check rank ${slow.rank}'s ${part}.${slow.alsoSlow.length > 0 ? ` Also slow there: rank ${slow.alsoSlow.join(", ")}.` : ""}`,
    evidence: at ? [at] : [],
    costSeconds: lostSeconds * refit.cycles,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "slow-refit-rank",
    topic: "Time",
    says: "Which rank holds up each weight refit, and in which stage.",
    when: "[Refit records](../../packages/refit-timing/README.md) show a rank that the others wait for.",
    severity: "`warning`.",
    cost: "The wait in all refits.",
  },
];
