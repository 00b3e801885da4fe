import type { Phase } from "@x/train-logs";
import { formatDuration } from "../format-duration.js";
import { sum } from "../statistics.js";
import type { FindingDoc, Rule } from "./rule.js";
import { timerSeries } from "./step-times.js";
import { linesOf, percent } from "./words.js";

const MIN_SHARE = 0.4;
const MIN_LEAD = 1.25;

/** Weight sync and saves have rules of their own. */
const PHASES: Partial<Record<Phase, [name: string, advice: string]>> = {
  rollout: [
    "Rollout",
    "A batch waits for its longest response. Give the engine more GPUs or KV cache, lower the response cap, or overlap generation with training (asynchronous or partial rollouts).",
  ],
  reward: ["Reward scoring", "Score responses in parallel and as they finish, and put a time limit on each."],
  logprob: [
    "Computing log-probabilities",
    "These passes keep no activations, so raise their micro-batch size. With no KL term, the reference model's pass can go.",
  ],
  train: [
    "The training update",
    "Pack sequences or batch by token count, and if memory allows, raise the micro-batch size or turn off offloading.",
  ],
  eval: [
    "Evaluation",
    "Evaluate less often or on fewer prompts, or in a job of its own from the checkpoints.",
  ],
};

/** The phase that an RL step mostly consists of, which is the one worth tuning. */
export const dominantPhase: Rule = (facts) => {
  const { phases, stepSeconds } = facts.report.time;
  const [top, next] = (Object.entries(phases) as [Phase, number][]).sort(([, a], [, b]) => b - a);
  const isRl =
    phases.rollout !== undefined || phases.logprob !== undefined || phases.weight_sync !== undefined;
  if (!isRl || !top || (!next && stepSeconds === null)) return undefined;
  const [phase, seconds] = top;
  const share = seconds / Math.max(stepSeconds ?? 0, sum(Object.values(phases)));
  const [name, advice] = PHASES[phase] ?? [];
  if (!advice || !(share >= MIN_SHARE) || seconds < MIN_LEAD * (next?.[1] ?? 0)) return undefined;
  return {
    id: "dominant-phase",
    severity: "info",
    summary: `${name} takes ${percent(share)} of the step time, ${formatDuration(seconds)} in all.`,
    advice,
    evidence: linesOf(timerSeries(facts, phase).at(-1)),
    costSeconds: seconds,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "dominant-phase",
    topic: "Time",
    says: "Which phase of an RL step to tune first.",
    when: `One phase takes ${percent(MIN_SHARE)} of a step, and ${MIN_LEAD} times as long as the next.`,
    severity: "`info`.",
    cost: "The phase's total.",
  },
];
