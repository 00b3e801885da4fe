import { stalledRank } from "../diagnosis/stalled-rank.js";
import type { Finding } from "../report.js";
import { round } from "../statistics.js";
import { checkpointCost } from "./checkpoint-cost.js";
import { chosenRewardFalls } from "./chosen-reward-falls.js";
import { dominantPhase } from "./dominant-phase.js";
import { entropyCollapse } from "./entropy-collapse.js";
import { eccErrors, idleGpu, throttledGpu } from "./gpu-trouble.js";
import { gradientBlowUp } from "./gradient-blow-up.js";
import { growingWeightSync } from "./growing-weight-sync.js";
import { hangBeforeLimit } from "./hang-before-limit.js";
import { klBlowUp } from "./kl-blow-up.js";
import { lengthCap } from "./length-cap.js";
import { clockWentBack, outputLost, recordingStopped, skippedRecords } from "./log-quality.js";
import { lossDiverged } from "./loss-diverged.js";
import { lossSpikes } from "./loss-spikes.js";
import { noLearning } from "./no-learning.js";
import { passingNan, trainedOnNan } from "./not-finite.js";
import { overfitting } from "./overfitting.js";
import { nothingTrainable, probeOff } from "./probe-notes.js";
import { restarts } from "./restarts.js";
import { rewardCollapse } from "./reward-collapse.js";
import type { Facts, Rule } from "./rule.js";
import { diskFilling, memoryGrowth } from "./running-out.js";
import { severalTrainings } from "./several-trainings.js";
import { slowInput } from "./slow-input.js";
import { slowRank } from "./slow-rank.js";
import { slowRefitRank } from "./slow-refit-rank.js";
import { slowWeightSync } from "./slow-weight-sync.js";
import { slowdown } from "./slowdown.js";
import { lonePause, stalls } from "./stalls.js";
import { workAtRisk } from "./work-at-risk.js";
import { zeroLr } from "./zero-lr.js";

export const RULES: readonly Rule[] = [
  restarts,
  severalTrainings,
  stalls,
  hangBeforeLimit,
  stalledRank,
  lonePause,
  slowdown,
  slowRefitRank,
  slowRank,
  slowInput,
  dominantPhase,
  slowWeightSync,
  growingWeightSync,
  checkpointCost,
  workAtRisk,
  memoryGrowth,
  diskFilling,
  idleGpu,
  throttledGpu,
  eccErrors,
  nothingTrainable,
  noLearning,
  trainedOnNan,
  passingNan,
  lossDiverged,
  lossSpikes,
  overfitting,
  zeroLr,
  chosenRewardFalls,
  rewardCollapse,
  klBlowUp,
  gradientBlowUp,
  entropyCollapse,
  lengthCap,
  recordingStopped,
  outputLost,
  skippedRecords,
  clockWentBack,
  probeOff,
];

const SEVERITY = { error: 0, warning: 1, info: 2 } as const;

/** The most severe first, and among those the costliest. */
export function findAll(facts: Facts): Finding[] {
  return RULES.flatMap((rule) => rule(facts) ?? [])
    .map(
      ({ costSeconds, ...finding }): Finding =>
        costSeconds === undefined ? finding : { ...finding, costSeconds: round(costSeconds, 3) },
    )
    .sort(
      (a, b) => SEVERITY[a.severity] - SEVERITY[b.severity] || (b.costSeconds ?? 0) - (a.costSeconds ?? 0),
    );
}
