import { formatBytes } from "@x/user-text";
import { formatDuration } from "../format-duration.js";
import type { RankLog } from "../inside/rank-log.js";
import { PARTS, type Trend, WARM_SHARE } from "../inside/trend.js";
import type { Finding } from "../report.js";
import { sum } from "../statistics.js";
import { lineOfRank } from "./rank-phases.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { percent } from "./words.js";

const MIN_BYTES = 100e6;
const MIN_STEPS = 15;
/** Other jobs fill a shared disk too, so one that will last this long is nobody's worry yet. */
const DISK_HORIZON_SECONDS = 6 * 3600;
/** A trend says little about a time far longer than it has lasted. */
const HORIZON_RUNS = 10;

interface Rate {
  perStep: number;
  perSecond: number;
}

function rateOf(trend: Trend, direction: 1 | -1, leastSteps: number): Rate | undefined {
  const { from, to } = trend.steadyChange(direction) ?? {};
  if (!from || !to) return undefined;
  const bytes = direction * (to.value - from.value);
  if (bytes < MIN_BYTES || to.step - from.step < leastSteps || to.timeMs <= from.timeMs) return undefined;
  return { perStep: bytes / (to.step - from.step), perSecond: (1000 * bytes) / (to.timeMs - from.timeMs) };
}

/** Whether the job is known to end well before that many more steps. */
const endsBefore = ({ report: { steps } }: Facts, more: number): boolean =>
  steps.total !== null && 2 * (steps.total - (steps.last ?? 0)) < more;

function describeLeak(
  facts: Facts,
  what: string,
  log: RankLog,
  own: Rate,
  all: Rate,
  leftBytes: number | undefined,
): Omit<Finding, "advice"> {
  const more = leftBytes === undefined ? undefined : Math.floor(leftBytes / all.perStep);
  const when =
    leftBytes === undefined || more === undefined
      ? ""
      : ` At that rate the ${formatBytes(leftBytes)} left will run out in ${formatDuration(leftBytes / all.perSecond)}, near step ${(log.heap.last?.step ?? 0) + more}.`;
  return {
    id: "memory-growth",
    severity: more !== undefined && endsBefore(facts, more) ? "info" : "warning",
    rank: log.rank,
    summary: `${what} grows by ${formatBytes(Math.round(own.perStep))} a step.${when}`,
    evidence: lineOfRank(facts, log.rank),
  };
}

function leaksOf({ inside }: Facts, key: "heap" | "gpuMemory"): { log: RankLog; rate: Rate }[] {
  return [...inside.ranks.values()]
    .flatMap((log) => {
      const rate = rateOf(log[key], 1, MIN_STEPS);
      return rate ? { log, rate } : [];
    })
    .sort((a, b) => b.rate.perStep - a.rate.perStep);
}

const LEAK_ADVICE =
  "Look for a list or a cache that each step adds to. A loss that is kept without .item() or .detach() holds on to its whole graph.";

/** Memory that a rank takes in every part of the run, and does not give back. */
export const memoryGrowth: Rule = (facts) => {
  const [onGpu] = leaksOf(facts, "gpuMemory");
  if (onGpu) {
    const { log, rate } = onGpu;
    const left = log.gpuTotalBytes && log.gpuTotalBytes - (log.gpuMemory.last?.value ?? 0);
    return {
      ...describeLeak(facts, `Rank ${log.rank}'s GPU memory`, log, rate, rate, left),
      advice: LEAK_ADVICE,
    };
  }
  const leaks = leaksOf(facts, "heap");
  if (!leaks[0]) return undefined;
  const { log, rate } = leaks[0];
  const onHost = leaks.filter((each) => each.log.host === log.host).map((each) => each.rate);
  const all = {
    perStep: sum(onHost.map(({ perStep }) => perStep)),
    perSecond: sum(onHost.map(({ perSecond }) => perSecond)),
  };
  const who = leaks.length > 1 ? `The memory of each of ${leaks.length} ranks` : `Rank ${log.rank}'s memory`;
  const left = facts.inside.hosts.get(log.host)?.availableBytes;
  return { ...describeLeak(facts, who, log, rate, all, left), advice: LEAK_ADVICE };
};

/** A disk, or /dev/shm, that will be full within hours. */
export const diskFilling: Rule = (facts) => {
  const [soonest] = [...facts.inside.hosts.values()]
    .flatMap((host) =>
      [...host.disks].flatMap(([path, trend]) => {
        const [rate, left = 0] = [rateOf(trend, -1, 0), trend.last?.value];
        return rate ? { host, path, left, rate, seconds: left / rate.perSecond } : [];
      }),
    )
    .sort((a, b) => a.seconds - b.seconds);
  if (!soonest) return undefined;
  const { host, path, left, rate, seconds } = soonest;
  const horizon = Math.min(DISK_HORIZON_SECONDS, HORIZON_RUNS * (facts.report.time.wallSeconds ?? 0));
  if (seconds > horizon || (rate.perStep < Infinity && endsBefore(facts, left / rate.perStep)))
    return undefined;
  return {
    id: "disk-filling",
    severity: "warning",
    summary: `${path} on ${host.name} is filling by ${formatBytes(Math.round(60 * rate.perSecond))} a minute. The ${formatBytes(left)} left will be gone in ${formatDuration(seconds)}.`,
    advice:
      path === "/dev/shm"
        ? "Batches from loader workers live there. Do not keep them, or give the container more with --shm-size."
        : "Keep fewer checkpoints, or write them to a larger disk.",
    evidence: host.at ? [host.at] : [],
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "memory-growth",
    topic: "Ranks, GPUs and disks",
    says: "A rank leaks RAM or GPU memory, and when it will run out.",
    when: `After the first ${percent(WARM_SHARE)} of the run, memory rose through each of ${PARTS} equal parts, by ${MIN_BYTES / 1e6} MB in all over ${MIN_STEPS} steps or more.`,
    severity: "`info` if the job will end well before it runs out, else `warning`.",
  },
  {
    id: "disk-filling",
    topic: "Ranks, GPUs and disks",
    says: "The disk of the working folder or run folder, or `/dev/shm`, will be full soon.",
    when: `It filled steadily by ${MIN_BYTES / 1e6} MB, and will be full within ${DISK_HORIZON_SECONDS / 3600} hours and ${HORIZON_RUNS} times the run's length so far.`,
    severity: "`warning`.",
  },
];
