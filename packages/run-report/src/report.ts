import type { RefitSummary } from "@x/refit-timing/reader";
import type { Evidence, FailureKind, Phase, StepPhase, Trainer } from "@x/train-logs";
import type { GpuReport, RankReport } from "./inside/inside-report.js";

export type Bucket =
  | "down"
  | "checkpoint_load"
  | "checkpoint_save"
  | "eval"
  | "startup"
  | "lost_work"
  | "warmup"
  | "stall"
  | "productive"
  | "shutdown"
  | "unknown";

export type Basis = "measured" | "estimated";

export type Status = "succeeded" | "failed" | "running" | "unknown";

/** JSON has no numbers that are not finite, so those are spelt out. */
export type Point = [step: number, value: number | "NaN" | "Infinity" | "-Infinity"];

export interface Failure {
  /** The kind of cause. */
  kind: FailureKind;
  /** Its row in the catalogue of known errors, such as `nccl/duplicate-gpu`; or why xtrain ended the job, such as `xtrain/hang`. */
  id?: string;
  /** Whether the same job, started again with nothing changed, may get past it. */
  restartHelps?: boolean;
  /** The global rank at fault; null when the log cannot tell, or when several failed alike. */
  rank: number | null;
  /** The last completed step. For `nan_loss`, the first logged step that is not finite. */
  lastStep: number | null;
  /** The error, in one line. */
  message: string;
  /** The line that names the cause comes first. */
  evidence: Evidence[];
  /** What went wrong and what to change. */
  advice: string;
  /** Set for an `exception` that printed no error, of which only a process's end is known. */
  exit?: { code: number | null; signal: string | null };
}

export interface AttemptReport {
  /** What ended this attempt. */
  failure: Failure | null;
  /** The step that it started from: 0 for a fresh start. */
  resumedFrom: number | null;
  /** Set when the log shows only that it resumed between two logged steps: `resumedFrom` is then the earliest. */
  resumedAtMost?: number;
  /** The first step that it ran, where that is known. Some trainers count from 0. */
  firstStep: number | null;
  /** The last step that it completed. */
  lastStep: number | null;
  /** Set on an attempt that reached its end with no failure, and was followed by another. */
  finished?: true;
  /** From the hang's start, or the first error, until xtrain ended the attempt or saw it exit. Only under a flag that acts. */
  detectSeconds?: number;
  /** From then until the first step that a later attempt completed. */
  recoverSeconds?: number;
}

/** A stretch of the run, in seconds from the start of the ledger. */
export interface Interval {
  bucket: Bucket;
  basis: Basis;
  fromSeconds: number;
  toSeconds: number;
  /** An index into `attempts`. */
  attempt: number;
  /** The last step completed before it. */
  afterStep: number | null;
}

export interface Finding {
  /** Such as `slow-rank`. */
  id: string;
  severity: "info" | "warning" | "error";
  /** What was found. */
  summary: string;
  /** What to change. */
  advice: string;
  /** The log lines behind it. */
  evidence: Evidence[];
  /** The time that it cost. Costs can overlap, so do not add them up. */
  costSeconds?: number;
  /** The rank and the phase of a step that it is about, where `xtrain run` measured them. */
  rank?: number;
  phase?: StepPhase;
}

export interface TimeReport {
  /** The time that the ledger covers; null, with no buckets, when the log has no clock. */
  wallSeconds: number | null;
  /**
   * `run`: from launch to exit. `log`: from the first timestamp to the last, so the run was longer.
   * `steps`: only the training loop, by its progress bar; start-up, restarts and shutdown are unknown.
   */
  covers: "run" | "log" | "steps" | null;
  /** The start of the ledger in epoch milliseconds. A timestamp with no zone is read as UTC. */
  startedAtMs: number | null;
  /** `productive` over `wallSeconds`. */
  goodput: number | null;
  /** The same, with `down` left out of `wallSeconds`. */
  runtimeGoodput: number | null;
  /** Goodput if the time in `unknown`, `stall` and `warmup` was in truth productive. */
  goodputAtMost: number | null;
  /** They add up to `wallSeconds`. */
  buckets: Partial<Record<Bucket, { seconds: number; basis: Basis }>>;
  /** In order. Of more than 5,000, the longest are kept. */
  timeline: Interval[];
  /** The sum of the step times that the trainer printed. */
  stepSeconds: number | null;
  /** The median time of all steps, by the trainer's timer or else by the clock without pauses. */
  medianStepSeconds: number | null;
  /** Seconds by the trainer's own timers, with nothing counted twice. */
  phases: Partial<Record<Phase, number>>;
  /** The part of `stepSeconds` that is in none of the phases; null when either is not printed. */
  otherSeconds: number | null;
  /** Seconds per step. `step` comes from the clock, without pauses, when the trainer prints no step time. */
  byStep: Partial<Record<"step" | Phase, Point[]>>;
}

export interface RefitReport {
  /** How many weight refits there were. */
  cycles: number;
  /** The rank that the others wait for. */
  slowRank: number | null;
  /** The stage in which it is slow. */
  slowStage: string | null;
  /** Times by stage and rank. Of the latest cycles, when there are more than 20,000 records. */
  summary: RefitSummary;
}

export interface MetricSummary {
  group: string | null;
  name: string;
  count: number;
  mean: number | null;
  max: number | null;
  last: number | null;
}

/** A job that shares the logs with the one that a report is about. */
export interface OtherJob {
  /** Set for a job that has logs of its own. */
  name?: string;
  /** For such a job, the ids of its findings of severity `error`. */
  errors?: string[];
  /** Its first step or, if it has none, its error. */
  at: Evidence;
  trainer: Trainer | null;
  status: Status;
  failure: Failure | null;
  lastStep: number | null;
  totalSteps: number | null;
}

/** `null` and an absent key mean that the log cannot tell. Later versions may add fields. */
export interface Report {
  schemaVersion: 1;
  /** Which job this is, when the files that were read hold the logs of several. */
  name?: string;
  /** The log format that was recognised, such as `hf`, `verl` or `generic`. */
  trainer: Trainer | null;
  /** `succeeded`: no failure, and exit 0, an end marker or the last step. `running`: only for a live source. */
  status: Status;
  /** What ended or ruined the run. A NaN loss counts even at exit 0. */
  failure: Failure | null;
  /** One per start. A crash that the run survived is here only. */
  attempts: AttemptReport[];
  /** Set when the logs hold several jobs. The rest of the report is of the last one. */
  otherJobs?: OtherJob[];
  /** Known only from whoever started the job. */
  exit: { code: number | null; signal: string | null } | null;
  steps: {
    /** The last completed step. */
    last: number | null;
    /** The steps that the job set out to run. */
    total: number | null;
    /** Steps that were seen to run again after a restart; null when the log does not show which. */
    redone: number | null;
    /** The least and the most, when a log that prints only some steps cannot give the exact count. */
    redoneRange?: [least: number, most: number];
    /** `derived`: from epochs. `ordinal`: the log has no steps, so series count records. */
    basis: "printed" | "derived" | "ordinal";
  };
  /** Where the time went. */
  time: TimeReport;
  /**
   * `[step, value]` points by name: shared names such as `loss` first, then the trainer's own keys. One point per step, its last execution, and none for
   * steps that a resume rolled back. Past 10,000 points (2,000 for a trainer's own key) a series is thinned, keeping its extremes.
   */
  series: Record<string, Point[]>;
  /** The series whose x is not a step, but seconds: since the launch, or the first point that a sidecar received. */
  seriesByTime?: string[];
  /** Each rank's steps and phases. Only a job under `xtrain run` has `ranks`, `config` and `gpus`. */
  ranks?: RankReport[];
  /** Its settings and versions, under names such as `args.lr` and `versions.torch`. */
  config?: Record<string, string | number | boolean>;
  /** GPU-hours, and each GPU's use. */
  gpus?: GpuReport;
  /** Weight refits, if the job logged their timings. */
  refit: RefitReport | null;
  /** The job's torch.distributed.elastic metrics. */
  metrics: MetricSummary[];
  /** What to change: the most severe first, then the costliest. */
  findings: Finding[];
}
