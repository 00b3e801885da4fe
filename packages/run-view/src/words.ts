import {
  type AttemptReport,
  type Basis,
  type Bucket,
  countRestarts,
  type Failure,
  type FailureKind,
  formatDuration,
  type Phase,
  type Report,
} from "@x/run-report";
import { percentages, plural } from "./format.js";

const KIND_NAMES: Record<FailureKind, string> = {
  cuda_oom: "out of GPU memory",
  host_oom: "out of host memory",
  collective_timeout: "collective timeout",
  hardware: "hardware fault",
  nan_loss: "NaN loss",
  disk_full: "disk full",
  time_limit: "time limit",
  preempted: "preempted",
  killed: "killed",
  exception: "exception",
};

/** In the order in which they are drawn. */
export const BUCKET_NAMES: Record<Bucket, string> = {
  productive: "training",
  startup: "start-up",
  checkpoint_load: "checkpoint load",
  warmup: "warm-up",
  checkpoint_save: "checkpoints",
  eval: "evaluation",
  lost_work: "lost work",
  down: "down",
  stall: "stall",
  shutdown: "shutdown",
  unknown: "unknown",
};

export const PHASE_NAMES: Record<Phase, string> = {
  rollout: "rollout",
  reward: "reward",
  logprob: "log-probs",
  train: "train",
  weight_sync: "weight sync",
  checkpoint: "checkpoint",
  eval: "evaluation",
};

const ID_NAMES: Record<string, string> = {
  "signals/interrupted": "interrupted",
  "xtrain/hang": "hang",
  "xtrain/no-learning": "stopped for learning nothing",
  "xtrain/would-overwrite": "stopped for not resuming",
};

function nameOf({ kind, id = "", exit }: Failure): string {
  if (ID_NAMES[id]) return ID_NAMES[id];
  if (!exit) return KIND_NAMES[kind];
  if (exit.signal) return `crash (${exit.signal})`;
  return exit.code === null ? "no cause given" : `exit code ${exit.code}`;
}

/** Such as `exception on rank 1`. */
export function describeCause(failure: Failure): string {
  const { kind, rank } = failure;
  const name = nameOf(failure);
  // Only a timeout shows that there were several ranks, and that one of them is to be found.
  if (kind === "collective_timeout")
    return `${name}, ${rank === null ? "rank unknown" : `waiting for rank ${rank}`}`;
  return rank === null || kind === "time_limit" || kind === "preempted" ? name : `${name} on rank ${rank}`;
}

/** A server's report may be made of received metrics alone. */
function isOfMetrics({ trainer, series, steps, failure, exit }: Report): boolean {
  const quotesLog = exit !== null || failure?.evidence.some(({ line }) => line > 0);
  return trainer === null && !quotesLog && (steps.last !== null || Object.keys(series).length > 0);
}

const stopsOf = (report: Report): string => (isOfMetrics(report) ? "the metrics stop" : "the log stops");

/** What follows the status word in a verdict. */
export function describeOutcome(report: Report): string {
  const { status, failure, steps, attempts, exit, series } = report;
  // Some trainers count from 0, and "step 2 of 3" would read as a run that stopped short.
  const lastFromZero =
    status === "succeeded" &&
    steps.last !== null &&
    steps.last + 1 === steps.total &&
    series.loss?.[0]?.[0] === 0;
  const ofTotal = steps.total === null ? "" : `${lastFromZero ? ", the last" : ""} of ${steps.total}`;
  const atStep = steps.last === null ? "" : `step ${steps.last}${ofTotal}`;
  const count = countRestarts(report);
  const restarts = count > 0 ? `after ${plural(count, "restart")}` : "";
  const join = (...parts: string[]): string => parts.filter(Boolean).join(", ");
  if (failure && status === "failed") {
    const never = attempts.length > 1 ? `in attempt ${attempts.length}` : "";
    const when =
      failure.lastStep === null
        ? never
        : `${failure.kind === "nan_loss" ? "by" : "after"} step ${failure.lastStep}${ofTotal}`;
    return join(describeCause(failure), when, exit?.code === 0 ? "although it exited 0" : "");
  }
  if (status === "unknown" && report.findings.some(({ id }) => id === "recording-stopped"))
    return join(`recording stopped${atStep && ` at ${atStep}`}`, restarts, "and the job may have gone on");
  if (status === "unknown")
    return join(
      atStep ? `${stopsOf(report)} at ${atStep}` : stopsOf(report),
      restarts,
      "with no error and no end",
    );
  return (
    join(atStep && `${status === "running" ? "at" : "reached"} ${atStep}`, restarts) ||
    (exit ? "exit 0; no training steps were recognised" : "no step yet")
  );
}

function describeAttempt(
  { failure, firstStep, lastStep, resumedAtMost, detectSeconds, recoverSeconds }: AttemptReport,
  outcome: string,
): { steps: string; ending: string } {
  const steps =
    lastStep === null
      ? "no step seen"
      : firstStep === null
        ? `to step ${lastStep}`
        : `steps ${resumedAtMost === undefined ? "" : "~"}${firstStep}-${lastStep}`;
  const ending = [
    failure ? describeCause(failure) : outcome,
    detectSeconds !== undefined && `detected in ${formatDuration(detectSeconds)}`,
    recoverSeconds !== undefined && `recovered in ${formatDuration(recoverSeconds)}`,
  ];
  return { steps, ending: ending.filter(Boolean).join(", ") };
}

/** The one thing to do next; undefined when there is nothing. */
export function nextStep({ status, failure, findings }: Report): string | undefined {
  if (failure) return failure.advice;
  const advice = findings.find(({ severity }) => severity !== "info")?.advice;
  if (status !== "unknown") return advice;
  const check =
    "Check whether the job is still running. If it is not, the scheduler's record may say what ended it.";
  // The top finding is shown in the verdict alone, so its advice has no other place.
  return advice ? `${advice} ${check}` : check;
}

/** What the ledger covers, and what it cannot know. */
export function describeWindow(report: Report): { headline: string; caveat: string | undefined } {
  const { time, status } = report;
  if (time.wallSeconds === null) {
    return {
      headline: "unknown",
      caveat: isOfMetrics(report)
        ? "Metrics alone do not show where the time went. That takes the job's log."
        : "The log has no clock. Use `xtrain run` to see where a job's time goes.",
    };
  }
  const wall = formatDuration(time.wallSeconds);
  const share = goodputPercent({ time });
  const goodput = share === undefined ? "" : `, goodput ${share}% (kept steps / that time)`;
  if (time.covers === "run")
    return {
      headline: `${wall} from launch to ${status === "running" ? "now" : "exit"}${goodput}`,
      caveat: undefined,
    };
  if (time.covers === "log") {
    return {
      headline: `${wall} between timestamps${goodput}`,
      caveat: "Time before the first line and after the last is unknown.",
    };
  }
  return {
    headline: `${wall} on the progress bar${goodput}`,
    caveat: "Start-up, restarts and shutdown are unknown: `xtrain run` measures them.",
  };
}

export interface Share {
  bucket: Bucket;
  seconds: number;
  basis: Basis;
  percent: number;
}

/** The ledger's buckets in drawing order, with percentages that add up. */
export function shares({ time }: Pick<Report, "time">): Share[] {
  const parts = (Object.keys(BUCKET_NAMES) as Bucket[]).flatMap((bucket) => {
    const part = time.buckets[bucket];
    return part ? { bucket, ...part } : [];
  });
  const percents = percentages(parts.map(({ seconds }) => seconds));
  return parts.map((part, index) => ({ ...part, percent: percents[index] ?? 0 }));
}

/** A row for each start of the job. */
export function describeAttempts({ attempts, status }: Report): { steps: string; ending: string }[] {
  const last = status === "unknown" ? "the log stops" : status;
  return attempts.map((attempt, index) =>
    describeAttempt(
      attempt,
      index === attempts.length - 1 ? last : attempt.finished ? "finished" : "stopped, cause unknown",
    ),
  );
}

export function describeRedone({ steps: { redone, redoneRange } }: Report): string {
  const [least, most] = redoneRange ?? [redone, redone];
  if (most === null) return "redone steps unknown";
  return `${least === most ? "" : least === 0 ? "up to " : `${least} to `}${plural(most, "step")} redone`;
}

/** What `~` means in the ledger, if it is there, and what the ledger cannot know. */
export function ledgerNotes(report: Report): string[] {
  const estimated = shares(report).some((share) => isEstimate(share) && isWorthARow(share));
  const guessedSaves = report.time.buckets.checkpoint_save?.basis === "estimated";
  return [
    estimated && `~ estimated${guessedSaves ? "; other periodic work would look like checkpoints" : ""}.`,
    report.time.wallSeconds !== null &&
      report.time.goodput === null &&
      shares(report).length === 1 &&
      "No training steps were timed, so the time is not split.",
    describeWindow(report).caveat,
  ].filter((note) => typeof note === "string");
}

export const isEstimate = ({ basis, bucket }: Share): boolean =>
  basis === "estimated" && bucket !== "unknown";

export const isWorthARow = ({ percent, seconds }: Share): boolean => percent > 0 || seconds >= 1;

/** Rounded as the ledger's rows are, so that the two agree. */
export function goodputPercent({ time }: Pick<Report, "time">): number | undefined {
  if (time.goodput === null) return undefined;
  return shares({ time }).find(({ bucket }) => bucket === "productive")?.percent ?? 0;
}
