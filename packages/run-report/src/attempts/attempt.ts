import type {
  ActivityEvent,
  EventOrigin,
  Evidence,
  ObservationEvent,
  ProgressEvent,
  Trainer,
  TroubleEvent,
  WorkerExitEvent,
} from "@x/train-logs";
import type { Storage } from "../series/storage.js";
import { RecordLog } from "./record-log.js";
import { TickLog } from "./tick-log.js";

/** One drawing of a progress bar. */
export interface BarDrawing {
  step: number;
  timeMs: number | null;
  bar: NonNullable<ProgressEvent["bar"]>;
  file: string;
}

/** Something that took time between two steps. A refit is part of a step, and so productive. */
export interface Work {
  kind: Exclude<ActivityEvent["kind"], "other"> | "refit";
  /** Null before the attempt's first step. */
  afterStep: number | null;
  /** Null when only its start was seen. */
  seconds: number | null;
  estimated: boolean;
  /** When its first line was printed, if it has one. */
  beginMs?: number | null;
  at?: Evidence;
}

export type Trouble = TroubleEvent &
  EventOrigin & {
    stepsSince: number;
    repeats: number;
    /** The line of its last repeat in the same file. */
    lastLine?: number;
    /** The probe watched the job, and saw no process end of this. */
    wasCaught?: boolean;
  };

export type Stop = Extract<ObservationEvent, { of: "stop" }> & EventOrigin;

/** What is known about one start of the job. */
export interface Attempt {
  /** The launcher's own number for it. */
  launcherIndex: number | undefined;
  startMs: number | null;
  /** xtrain started it, so it is no guess, and of the same job. */
  isRestart?: boolean;
  /** xtrain ended it. */
  stop?: Stop | undefined;
  loopStart: EventOrigin | undefined;
  /** The total of a progress bar that was seen at zero. */
  barTotal: number | undefined;
  resumedFrom: number | undefined;
  /** Who printed its steps, and the total that was stated for them. */
  trainer: Trainer | null;
  totalSteps: number | null;
  ticks: TickLog;
  /** The file of its latest step. */
  stepFile: string | undefined;
  /** The first steps at which a bar was drawn again, which are those at which something was printed. */
  printSteps: number[];
  /** The latest drawing of the bar, which comes when it closes. */
  lastBar: BarDrawing | undefined;
  records: RecordLog;
  /** By kind, step and name, so that ranks do not count twice. */
  work: Map<string, Work>;
  /** What began and has not ended, by name. */
  open: Map<string, ActivityEvent & EventOrigin>;
  /** The steps that a save is known to hold. */
  savedSteps: Set<number>;
  troubles: Trouble[];
  exits: (WorkerExitEvent & EventOrigin)[];
  finish: ({ steps?: number; epoch?: number; isOver?: boolean } & EventOrigin) | undefined;
}

/** The part of an attempt that its steps fill, empty. */
export function noSteps(
  storage: Storage,
): Pick<Attempt, "ticks" | "stepFile" | "printSteps" | "lastBar" | "records" | "work"> {
  return {
    ticks: new TickLog(storage.lines),
    stepFile: undefined,
    printSteps: [],
    lastBar: undefined,
    records: new RecordLog(storage),
    work: new Map(),
  };
}

export function newAttempt(storage: Storage, startMs: number | null): Attempt {
  return {
    launcherIndex: undefined,
    startMs,
    loopStart: undefined,
    barTotal: undefined,
    resumedFrom: undefined,
    trainer: null,
    totalSteps: null,
    ...noSteps(storage),
    open: new Map(),
    savedSteps: new Set(),
    troubles: [],
    exits: [],
    finish: undefined,
  };
}

export const hasSteps = (attempt: Attempt): boolean =>
  attempt.ticks.length > 0 || attempt.records.unnumbered.length > 0;

/** The steps that an attempt's log shows a whole checkpoint of. A save that began and never ended is none. */
export function wholeSaves({ savedSteps, open }: Attempt): number[] {
  const saving = [...open.values()].filter(({ kind }) => kind === "checkpoint_save");
  const steps = [...savedSteps];
  const unfinished = saving.map(({ step }) => step ?? steps.at(-1));
  return steps.filter((step) => !unfinished.includes(step));
}

/** Whether a line has shown the attempt to be over. */
export function hasDied(attempt: Attempt): boolean {
  return attempt.exits.length > 0 || attempt.troubles.some(showsFailure);
}

/** A scheduler's word on why it is ending the job. It then signals the job, which may train on for a while. */
export const isSchedulersNotice = ({ weight, kind }: Trouble): boolean =>
  weight === "cause" && (kind === "time_limit" || kind === "preempted");

export const showsFailure = ({ weight, stepsSince }: Trouble): boolean =>
  stepsSince === 0 && (weight === "cause" || weight === "echo");

/** An error that ended its process, and that no other process's failure brings about. */
export const isOwnCrash = ({ kind, weight, fatal, role }: Trouble): boolean =>
  weight === "cause" &&
  fatal === true &&
  role === undefined &&
  kind !== "killed" &&
  kind !== "collective_timeout";

/** Whether two totals, or two trainers, are both known and not the same. */
export const differ = <T>(a: T | null | undefined, b: T | null | undefined): boolean =>
  (a ?? b ?? null) !== (b ?? a ?? null);
