import { plural } from "@x/user-text";
import { formatDuration } from "../format-duration.js";
import { type GpuLog, type HostLog, IDLE_PERCENT } from "../inside/host-log.js";
import { sum } from "../statistics.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { percent } from "./words.js";

const [MIN_IDLE_SECONDS, MIN_THROTTLED_SECONDS] = [60, 10];
const [MIN_IDLE_SHARE, MIN_THROTTLED_SHARE] = [0.5, 0.1];

type Placed = { host: HostLog; gpu: GpuLog };

const gpusOf = ({ inside }: Facts): Placed[] =>
  [...inside.hosts.values()].flatMap((host) => [...host.gpus.values()].map((gpu) => ({ host, gpu })));

const nameOf = ({ host, gpu }: Placed, count: number): string =>
  `GPU ${gpu.first.index} on ${host.name}${count > 1 ? `, like ${plural(count - 1, "other")},` : ""}`;

/** GPUs that did nothing for most of the time between the first step and the last. */
export const idleGpu: Rule = (facts) => {
  const all = gpusOf(facts);
  const idle = all
    .filter(
      ({ gpu: { training } }) => training.idle >= Math.max(MIN_IDLE_SECONDS, MIN_IDLE_SHARE * training.all),
    )
    .sort((a, b) => b.gpu.training.idle - a.gpu.training.idle);
  if (!idle[0]) return undefined;
  const { training } = idle[0].gpu;
  const seconds = sum(idle.map(({ gpu }) => gpu.training.idle));
  return {
    id: "idle-gpu",
    severity: "warning",
    summary: `${nameOf(idle[0], idle.length)} was idle for ${percent(training.idle / training.all)} of the training. That is ${formatDuration(seconds)} of GPU time.`,
    advice:
      idle.length < all.length
        ? "Start a rank for each GPU, or ask for fewer. If those GPUs are not this job's, set CUDA_VISIBLE_DEVICES."
        : "Check that the model is on the GPU. If it is, the ranks' phases show what it waits for.",
    evidence: idle[0].host.at ? [idle[0].host.at] : [],
    costSeconds: seconds / all.length,
  };
};

/** A GPU whose clock was held down by heat or by its hardware. */
export const throttledGpu: Rule = (facts) => {
  const slowed = gpusOf(facts)
    .filter(
      ({ gpu: { seconds } }) =>
        seconds.throttled >= Math.max(MIN_THROTTLED_SECONDS, MIN_THROTTLED_SHARE * seconds.all),
    )
    .sort((a, b) => b.gpu.seconds.throttled - a.gpu.seconds.throttled);
  if (!slowed[0]) return undefined;
  const { host, gpu } = slowed[0];
  const { peakCelsius, throttledShare } = gpu.report(host.name);
  const why =
    gpu.throttle === "thermal"
      ? `by heat${peakCelsius ? `, at up to ${peakCelsius} °C,` : ""}`
      : "by its hardware";
  return {
    id: "throttled-gpu",
    severity: "warning",
    summary: `${nameOf(slowed[0], slowed.length)} was throttled ${why} for ${formatDuration(gpu.seconds.throttled)}, which is ${percent(throttledShare)} of the run.`,
    advice:
      "Every rank waits for the slowest. Have the node's cooling and power checked, and keep the job off it until then.",
    evidence: host.at ? [host.at] : [],
  };
};

/** Memory errors that a GPU could not correct. */
export const eccErrors: Rule = (facts) => {
  const bad = gpusOf(facts).filter(({ host, gpu }) => gpu.report(host.name).eccErrors);
  if (!bad[0]) return undefined;
  const { host, gpu } = bad[0];
  return {
    id: "gpu-ecc",
    severity: "warning",
    summary: `${nameOf(bad[0], bad.length)} had ${plural(gpu.report(host.name).eccErrors ?? 0, "uncorrected ECC error")} during the run.`,
    advice:
      "Its results cannot be trusted. Take the node out of service, and resume from a checkpoint from before the error.",
    evidence: host.at ? [host.at] : [],
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "idle-gpu",
    topic: "Ranks, GPUs and disks",
    says: "A GPU did no work.",
    when: `It was under ${IDLE_PERCENT}% use for ${MIN_IDLE_SECONDS} s, and for ${percent(MIN_IDLE_SHARE)} of the time from the first step to the last.`,
    severity: "`warning`.",
    cost: "The idle time, divided by the number of GPUs.",
  },
  {
    id: "throttled-gpu",
    topic: "Ranks, GPUs and disks",
    says: "Heat or a hardware fault held a GPU's clock down.",
    when: `For ${MIN_THROTTLED_SECONDS} s and ${percent(MIN_THROTTLED_SHARE)} of the run. A power cap does not count.`,
    severity: "`warning`.",
  },
  {
    id: "gpu-ecc",
    topic: "Ranks, GPUs and disks",
    says: "A GPU's results cannot be trusted.",
    when: "It counted an uncorrected memory error during the run.",
    severity: "`warning`.",
  },
];
