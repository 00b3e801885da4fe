import {
  formatDuration,
  type GpuReport,
  type RankReport,
  type Report,
  STEP_PHASES,
  type StepPhase,
} from "@x/run-report";
import { plural } from "./format.js";

export const WAIT_NOTE = "Wait is for other ranks.";

export interface RankTable {
  summary: string;
  phases: StepPhase[];
  rows: RankReport[];
  /** The rank and phase that a finding names. */
  slow: { rank?: number; phase?: StepPhase } | undefined;
  note: string;
}

const workOf = ({ stepSeconds, phases }: RankReport): number => (stepSeconds ?? 0) - (phases.wait ?? 0);

/** The timed ranks. Of more than `most`, those that work longest, and the one that works least. */
export function rankTable({ ranks = [], findings }: Report, most: number): RankTable | undefined {
  const timed = ranks.filter(({ stepSeconds }) => stepSeconds !== null);
  if (timed.length === 0) return undefined;
  const slow = findings.find(({ id }) => id === "slow-rank");
  const byWork = timed.toSorted(
    (a, b) => Number(b.rank === slow?.rank) - Number(a.rank === slow?.rank) || workOf(b) - workOf(a),
  );
  const shown = new Set([...byWork.slice(0, most - 1), byWork.at(-1)]);
  const clock = timed.some((rank) => rank.clock === "cuda") ? "on the GPU's stream" : "by the host's clock";
  const some = shown.size < timed.length ? " These work longest, and one works least." : "";
  return {
    summary: `${plural(ranks.length, "rank")}; mean time in a step, ${clock}`,
    phases: STEP_PHASES.filter((phase) => timed.some(({ phases }) => phases[phase])),
    rows: timed.filter((rank) => shown.has(rank)),
    slow,
    note: `${timed.some(({ phases }) => phases.wait) ? WAIT_NOTE : ""}${some}`.trim(),
  };
}

export const formatPhase = (seconds: number | null | undefined): string =>
  !seconds ? "-" : seconds < 0.01 ? `${(1000 * seconds).toFixed(1)} ms` : formatDuration(seconds);

const formatHours = (hours: number): string =>
  String(Number(hours.toPrecision(hours < 100 ? 2 : 6).replace(/(?<=\d{3})\..*/, "")));

export function describeGpus({
  count,
  hours,
  idleHours,
  lostHours,
  pricePerHour,
  devices,
}: GpuReport): string {
  const priced = (amount: number): string =>
    pricePerHour ? ` (cost ${(amount * pricePerHour).toFixed(2)})` : "";
  const names = [...new Set(devices.map(({ name }) => name))].join(", ");
  return `${count} × ${names}: ${formatHours(hours)} GPU-hours${priced(hours)}, of which ${formatHours(idleHours)} idle${priced(idleHours)} and ${formatHours(lostHours)} lost${priced(lostHours)}`;
}

const formatCount = (count: unknown): string =>
  new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format(Number(count));

/** The settings that say most, in one line; empty if none is known. */
export function describeConfig({ config = {} }: Report): string {
  const { "model.parameters": all, "model.trainable_parameters": trainable, "git.commit": commit } = config;
  return [
    config["model.class"],
    all !== undefined &&
      `${formatCount(all)} parameters${trainable === all ? "" : ` (${formatCount(trainable)} trainable)`}`,
    config["model.dtype"],
    config["optimizer.class"],
    config["versions.torch"] && `torch ${config["versions.torch"]}`,
    commit && `commit ${String(commit).slice(0, 8)}${config["git.dirty"] ? " with changes" : ""}`,
    config["slurm.job_id"] && `Slurm job ${config["slurm.job_id"]}`,
  ]
    .filter(Boolean)
    .join(", ");
}
