import type { JobExit, JobStop } from "../folder/run-json.js";
import type { RecordingState } from "../writer/folder-writer.js";
import type { Pulse } from "./pulse.js";

export interface StartedRun {
  id: string;
  dir: string;
  outputPath: string;
  /** Of the first attempt. */
  pid: number;
  startedAtMs: number;
  /** The probe's private folder, unless it is off. */
  probeDir: string | undefined;
  /** Adds a record to probe.jsonl. */
  record(record: { type: string }): void;
  /** Queues a line for stderr, between two of the job's. It never blocks or throws. */
  say(line: string): void;
  /** Ends that attempt's processes, if it is still running and being heard. It does nothing without `actions`. */
  stop(attempt: number, stop: JobStop): void;
}

export interface AttemptEnd {
  /** From 1. */
  attempt: number;
  exit: JobExit;
  seconds: number;
  /** Set if xtrain ended it. */
  stop: JobStop | undefined;
  /** Those that xtrain received while it ran. */
  signals: string[];
  /** What read xtrain's output has gone, so the job's next print would fail. */
  hasLostReader: boolean;
}

export interface Decision {
  /** A sentence that says whether the job is started again, and why. */
  why: string;
  restart?: { delayMs: number; extraArguments: string[]; checkpoint: string | undefined };
}

/** With these, xtrain may signal the job. */
export interface Actions {
  /** From SIGTERM to SIGKILL. */
  graceMs: number;
  /** Called when the folder has all of an attempt, unless it succeeded or xtrain was told to stop. */
  decide?: ((ended: AttemptEnd) => Promise<Decision>) | undefined;
}

export interface EndedRun {
  id: string;
  /** null when there is no complete folder to read: it could not be made, or the disk does not answer. */
  dir: string | null;
  exit: JobExit;
  last: AttemptEnd;
  /** Why there was no further attempt, where one was allowed. */
  decision: string | undefined;
  droppedBytes: number;
  /** Writes text to stderr, starting on a fresh line. Await it before `exitAsJob`. */
  say(text: string): Promise<void>;
  /** Ends this process with the job's exit code, or by its signal; or else with `code`. */
  exitAsJob(code?: number): never;
}

/** A callback that throws or rejects costs a warning. */
export interface RecordOptions {
  command: readonly string[];
  name?: string;
  /** See `runsRoot`. */
  root: string;
  env: NodeJS.ProcessEnv;
  /** Values to keep out of the folder, besides those in `env`. */
  secrets?: readonly string[] | undefined;
  /** The folder that holds the probe's Python. Without it, the job runs with no probe. */
  probeFrom?: string | undefined;
  /** Files and folders that the job writes, to be read with its output. */
  attached?: readonly string[] | undefined;
  /** Where the cgroup's counter is looked for, under proc/ and sys/. Default: `/`. */
  systemRoot?: string;
  actions?: Actions | undefined;
  /** Words each warning, which is then printed like `say`. Each kind of trouble warns once. */
  onWarning?(message: string): string;
  /** Called once the folder's two files exist, so never if they cannot be made. */
  onStart?(run: StartedRun): void;
  /** Called as each attempt after the first starts. */
  onRestart?(started: { attempt: number; pid: number }): void;
  /** Called on each change. The first state is `live`. */
  onRecording?(state: RecordingState): void;
  onPulse?(pulse: Pulse): void;
}
