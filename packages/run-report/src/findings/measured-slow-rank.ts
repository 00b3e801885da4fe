import type { StepPhase } from "@x/train-logs";
import { formatDuration } from "../format-duration.js";
import type { Finding } from "../report.js";
import { byFrequency, median, sum } from "../statistics.js";
import { lineOfRank, secondsIn, type Window, WORK_PHASES, windowsOf, workIn } from "./rank-phases.js";
import type { Facts, FindingDoc } from "./rule.js";
import { percent } from "./words.js";

const MIN_WINDOWS = 8;
/** Jitter makes another rank the slowest each time. */
const MIN_SHARE_OF_WINDOWS = 0.8;
const [MIN_SHARE_OF_STEP, MIN_SECONDS] = [0.1, 0.01];

const CHECK_GPU =
  "Check its GPU's clocks and temperature, what else runs on its node, and whether its batches hold longer samples. If it is a pipeline stage, move layers off it.";
const ADVICE: Partial<Record<StepPhase, string>> = {
  input:
    "Check the disk that its shard is on, its loader's workers, and whether its samples cost more to prepare.",
  other:
    "The time is outside the model and the loader. Look for work that only this rank does, such as logging.",
};

interface Lag {
  rank: number;
  steps: number;
  seconds: number;
  own: number[];
  /** The rank in the middle of the others. */
  usual: number[];
}

/** The rank that worked longest, if the others waited for it. Time spent waiting for a CPU is the machine's. */
function lagOf({ steps, byRank }: Window): Lag | undefined {
  const sorted = [...byRank]
    .map(([rank, row]) => ({ rank, row, work: workIn(row) }))
    .sort((a, b) => b.work - a.work);
  const [slow, usual] = [sorted[0], sorted[Math.ceil(sorted.length / 2)]];
  if (!slow || !usual) return undefined;
  const seconds = slow.work - usual.work;
  const waited = secondsIn(usual.row, "wait") - secondsIn(slow.row, "wait");
  const least = Math.max(MIN_SECONDS, MIN_SHARE_OF_STEP * slow.work);
  const queued = Math.max(0, secondsIn(slow.row, "queued") - secondsIn(usual.row, "queued"));
  return seconds - queued >= least && waited >= seconds / 2
    ? { rank: slow.rank, steps, seconds, own: slow.row, usual: usual.row }
    : undefined;
}

/** The rank that the others wait for, by the probe: all along, or in the last quarter of the run. */
export function measuredSlowRank(facts: Facts): Finding | undefined {
  const all = windowsOf(facts).map(lagOf);
  for (const stretch of [all, all.slice(-Math.max(2 * MIN_WINDOWS, Math.ceil(all.length / 4)))]) {
    const [rank] = byFrequency(stretch.flatMap((lag) => lag?.rank ?? []));
    const isOfRank = (lag: Lag | undefined): lag is Lag => lag !== undefined && lag.rank === rank;
    const lags = stretch.filter(isOfRank);
    if (rank === undefined || lags.length < Math.max(MIN_WINDOWS, MIN_SHARE_OF_WINDOWS * stretch.length))
      continue;
    const timesIn = (phase: StepPhase) => ({
      phase,
      own: median(lags.map((lag) => secondsIn(lag.own, phase))),
      usual: median(lags.map((lag) => secondsIn(lag.usual, phase))),
    });
    const { phase, own, usual } = WORK_PHASES.map(timesIn).reduce((a, b) =>
      b.own - b.usual > a.own - a.usual ? b : a,
    );
    const lost = median(lags.map(({ seconds }) => seconds));
    const share = median(lags.map((lag) => lag.seconds / (workIn(lag.own) + secondsIn(lag.own, "wait"))));
    return {
      id: "slow-rank",
      severity: "warning",
      rank,
      phase,
      summary: `Rank ${rank} spends ${formatDuration(own)} in ${phase === "other" ? "other work" : phase} where the others spend ${formatDuration(usual)}. They wait ${formatDuration(lost)} for it in each step, which is ${percent(share)} of the step.`,
      advice: ADVICE[phase] ?? CHECK_GPU,
      evidence: lineOfRank(facts, rank),
      costSeconds: sum(all.filter(isOfRank).map(({ seconds, steps }) => seconds * steps)),
    };
  }
  return undefined;
}

export const docs = (): FindingDoc[] => [
  {
    id: "slow-rank",
    topic: "Ranks, GPUs and disks",
    says: "Which rank the others wait for, and in which phase. It sets `rank` and `phase`.",
    when: `One rank works ${1000 * MIN_SECONDS} ms and ${percent(MIN_SHARE_OF_STEP)} longer than the median rank, in ${percent(MIN_SHARE_OF_WINDOWS)} of the run or of its last quarter. Time spent waiting for a CPU does not count.`,
    severity: "`warning`.",
    cost: "The wait in all steps.",
  },
];
