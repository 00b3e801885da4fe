import type { MetricLine } from "@x/elastic-metrics/reader";
import type { RefitRecord } from "@x/refit-timing/reader";
import type { InsideEvent } from "./probe/inside-event.js";

/** Such as `hf`, `verl` or `megatron`; `generic` for a loop that has no reader of its own. Later versions add more. */
export type Trainer = string;

export type Phase = "rollout" | "reward" | "logprob" | "train" | "weight_sync" | "checkpoint" | "eval";

export type FailureKind =
  | "cuda_oom"
  | "host_oom"
  | "collective_timeout"
  | "hardware"
  | "nan_loss"
  | "disk_full"
  | "time_limit"
  | "preempted"
  | "killed"
  | "exception";

export interface Evidence {
  file: string;
  /** From 1. A `\r` that redraws a bar starts no line. 0 for what no line says, such as an exit status. */
  line: number;
  /** The start of the line's message, without its prefixes and colours. */
  text: string;
}

/** What wrote an event. The events of one writer share one such object. */
export interface EventSource {
  /**
   * `metrics` is a record that the job keeps beside its output: a JSON Lines or TensorBoard file, a
   * `trainer_state.json`, or OTLP. It tells the run's steps on its own.
   */
  kind: "console" | "metrics";
  /** Files of metrics with one format continue each other. By default, those whose names differ only in digits do. */
  format?: string;
  host?: string;
  /** The global rank. */
  rank?: number;
  localRank?: number;
}

/** Where and when an event was printed. */
export interface EventOrigin {
  at: Evidence;
  /** Without it, the console of an unknown rank. */
  source?: EventSource;
  /** Epoch milliseconds. A timestamp with no zone is read as UTC. */
  timeMs: number | null;
  /** Tells apart the processes that share a file, as far as the line's prefixes do. */
  speaker: string;
}

/** The start of a process (`process`), or of its training loop (`loop`). Ranks may each print one. */
export interface StartEvent {
  type: "start";
  stage: "process" | "loop";
  /** The last step that the loaded checkpoint holds. */
  resumedFrom?: number;
  /** The loop's start is a progress bar, whose clock starts here. */
  bar?: { total: number };
  /** The launcher's own count of starts. A different one than before is a restart. */
  attempt?: number;
}

/** A step is complete. It may be told more than once. */
export interface ProgressEvent {
  type: "progress";
  step: number;
  total?: number;
  bar?: {
    /** The bar's own clock. The true value is up to `slackSeconds` more. */
    elapsedSeconds: number;
    slackSeconds: number;
    /** The bar was drawn again because something was printed at this step. */
    redrawn: boolean;
    /** Nothing has shown yet that this bar counts training steps. A later `start` may replace it. */
    tentative: boolean;
  };
}

/**
 * Values that the trainer logged. Several records of one step merge. A record with no step gets one in the
 * analysis, from the progress around it, its epoch and the `finish` event: later lines can correct it.
 */
export interface RecordEvent {
  type: "record";
  step: number | null;
  /** Under shared names where there is one (see `SHARED_SERIES`), else under the trainer's own. */
  values: Record<string, number>;
  /** Evaluations fall between the regular records. */
  role?: "eval";
  epoch?: { value: number; tolerance: number };
  /** Seconds by the trainer's own timers, summed over `steps` (default 1). Phases never overlap. */
  times?: {
    step?: number;
    phases?: Partial<Record<Phase, number>>;
    steps?: number;
    /** The phases that `step` leaves out. It holds all the others. */
    outside?: readonly Phase[];
  };
}

/** A record as a row of numbers, which costs far less to make and to store than an object of named values. */
export interface RowEvent extends Omit<RecordEvent, "type" | "values"> {
  type: "row";
  /** No name stands twice. Rows with the same keys share this array, so do not change it. */
  names: readonly string[];
  /** One for each name. */
  numbers: readonly number[];
}

/** Work that holds up training. A `begin` that never ends names where the job hung or died. */
export interface ActivityEvent {
  type: "activity";
  /** `other` is part of a step, and only serves to say what was going on. */
  kind: "checkpoint_save" | "checkpoint_load" | "eval" | "other";
  edge: "begin" | "end";
  /** Pairs an end with its begin. Ends of one name between two steps are the same work on several ranks. */
  name: string;
  /** On an end: how long it blocked. Without it, the timestamps of the two edges tell. */
  seconds?: number;
  /** A rough figure, to be used only when nothing measured the same work. */
  estimated?: boolean;
  /** On a save: the step that the checkpoint holds. */
  step?: number;
  /** On a save that the probe saw begin: the file or folder that it was given. */
  path?: string;
}

/**
 * How an error ranks beside a log's others.
 *
 * Its cause is elsewhere:
 * - `wrapper`: a launcher's or Ray's error, which stands for a worker's.
 * - `echo`: a peer or a server has gone.
 * - `lost-worker`: so has a worker of the job's own, which fails a run even after its last step.
 *
 * It is the cause, unless a line near it says more:
 * - `symptom`: the reason is printed apart, as with a device-side assert or a failed build.
 * - `peer`: a symptom that a rank also meets when its neighbour dies.
 * - `child`: a child process or a pipe's reader failed, and what it printed before says why.
 * - `crash`: native code crashed, and only the launcher knows on which rank.
 * - `eviction`: the next line may say for what.
 *
 * The rest:
 * - `device`: a kernel or NCCL may print it with no rank, and the rank that raises next is its own.
 * - `waiting`: the rank that prints it was waiting for the one at fault.
 * - `planned`: the trainer saved and stopped itself, and exits with 0.
 * - `bystander`: what died was beside the job, such as a server that its script started.
 */
export type ErrorRole =
  | "wrapper"
  | "echo"
  | "lost-worker"
  | "symptom"
  | "peer"
  | "child"
  | "crash"
  | "eviction"
  | "device"
  | "waiting"
  | "planned"
  | "bystander";

/** A line that may tell why a run died. Whether it did depends on what follows. */
export interface TroubleEvent {
  type: "trouble";
  kind: FailureKind;
  /** Its row in the catalogue of known errors. */
  id?: string;
  /** That row is of this very error, and no catch-all. */
  specific?: boolean;
  role?: ErrorRole;
  /** Whether the same job, started again with nothing changed, may get past it. */
  restartHelps?: boolean;
  /**
   * `cause` shows a failure and explains it. `echo` shows one, but its cause is elsewhere. `sign` and the
   * weaker `hint` explain a failure that something else shows.
   */
  weight: "cause" | "sign" | "hint" | "echo";
  message: string;
  /** What went wrong and what to change. */
  advice: string;
  /** The same with each trainer's flags, where the error does not show which trainer ran. */
  adviceByTrainer?: Partial<Record<Trainer, string>>;
  rank: number | null;
  localRank: number | null;
  /** The innermost frame of the user's own code or, with none, the one that says most. */
  frame?: Evidence;
  /** `frame` is in no installed package. */
  ownFrame?: boolean;
  /** Other lines of its file that show it: the first of its message, or a child process's last. */
  related?: Omit<Evidence, "file">[];
  /** The signal that ended a process, such as `SIGKILL`. */
  signal?: string;
  /** For a worker's end, whose rank the whole log may tell: the message after its subject. */
  ending?: string;
  /** The bad exit code that a launcher or a shell reported. */
  exitCode?: number;
  /** How many workers the launcher that reported it was running. */
  workers?: number;
  /** The traceback is known to have ended its process, and was not just printed by it. */
  fatal?: boolean;
  /** For a `fatal` one: the file that its process was running. */
  script?: string;
  /** It was raised while the same process's error before it was being handled. */
  chained?: boolean;
  /** Ray printed it in place of like lines from other processes, whose ranks are lost. */
  folded?: boolean;
  /** How many collectives this rank had begun in a process group. */
  enqueued?: { group: string; count: number };
  /** How long a collective was waited for. */
  timeoutMs?: number;
  /** That collective's number in its process group, from 1. */
  collective?: number;
  /** The rank that the message says was waited for. */
  lateRank?: number;
  /** The step that the message names. */
  step?: number;
  /** When the scheduler says that it stopped the job, with its own time zone read as UTC. */
  stoppedAtMs?: number;
  /** It is the likeliest error of a few lines that show no failure, which may be a paste of just that error. */
  pasted?: boolean;
  /** The line of a trouble that this one replaces: the rest of its message came on later lines. */
  corrects?: number;
}

/** What `xtrain run` saw of the job's processes, and no log shows. */
export type ObservationEvent = { type: "observation" } & (
  | {
      /** Every out-of-memory kill in the job's cgroup so far. If `complete`, there were no others. */
      of: "oom-kills";
      timesMs: number[];
      complete: boolean;
    }
  | {
      /** Where the ranks were during a stall: a sentence for each group of them, the odd one first. */
      of: "stall";
      step: number | null;
      oddRank: number | null;
      groups: string[];
      /** The different collectives that ranks of one process group were waiting in. */
      mismatch?: string[];
      /** How many ranks were looked at, and whether their Python stacks could be taken. */
      ranks?: number;
      hasStacks?: boolean;
    }
  | {
      /** xtrain ended the attempt, because a flag asked it to. */
      of: "stop";
      /** Such as `hang`. */
      reason: string;
      message: string;
      /** For a hang: how long the job had made no progress. */
      quietSeconds?: number;
    }
  /** The command ended, and xtrain may start it again. */
  | { of: "attempt-exit"; code: number | null; signal: string | null }
  /** xtrain started the command again. */
  | { of: "restart" }
  /** xtrain died without seeing the job end. */
  | { of: "recording-stopped" }
);

/** A launcher saw a worker end badly. `summary` is the list that it prints when it gives up. */
export interface WorkerExitEvent {
  type: "worker-exit";
  /** Negative for a signal. */
  exitCode: number;
  rank: number | null;
  localRank: number | null;
  pid: number | null;
  /** The launcher's own pid, which tells apart the nodes that share a file. */
  launcher: number | null;
  summary: boolean;
}

export type EventBody =
  | StartEvent
  | ProgressEvent
  | RecordEvent
  | RowEvent
  | ActivityEvent
  | TroubleEvent
  | WorkerExitEvent
  | ObservationEvent
  | InsideEvent
  /** This speaker's troubles from that line on were only quoted, in a prompt or a model's answer. */
  | { type: "quoted"; fromLine: number }
  /**
   * Which trainer wrote this file's lines from here on. One that `replaces` an earlier guess voids the attempt's
   * steps so far. A different trainer that does not is another job.
   */
  | { type: "trainer"; trainer: Trainer; replaces: boolean }
  | { type: "plan"; totalSteps?: number; worldSize?: number; stepsPerEpoch?: number }
  /** The training loop ended as planned. `steps` may be rounded. `isOver`: so have the job's processes. */
  | { type: "finish"; steps?: number; epoch?: number; isOver?: boolean }
  /** Only its time matters: the first or the latest timestamp of a file. `hasNoZone` is said of the first. */
  | { type: "clock"; hasNoZone?: boolean }
  /** The job is working, though not on a step. */
  | { type: "heartbeat" }
  /** Working time by rank, for one timer of one step. */
  | { type: "rank-times"; timer: string; seconds: [rank: number, seconds: number][] }
  /** Values that belong to no step, at so many seconds into the run. */
  | { type: "samples"; seconds: number; names: readonly string[]; numbers: readonly number[] }
  | { type: "refit"; record: RefitRecord }
  | { type: "metric"; metric: MetricLine }
  /** A record that was cut off or garbled. */
  | { type: "skipped" }
  /** Silence from this time on says nothing about the job: output was lost or, if `isWait`, it waited for its user. */
  | { type: "gap"; untilMs: number | null; isWait?: boolean }
  /** From whoever started the job: a wrapper, a scheduler or a service. */
  | { type: "launch" }
  /** What follows is another job's, as when a log that is being followed is written again from its start. */
  | { type: "new-job" }
  /** `reason` is a service's own account of a failure. */
  | { type: "exit"; code: number | null; signal: string | null; reason?: string };

/** Later versions may add types of event and optional fields. */
export type RunEvent = EventBody & EventOrigin;
