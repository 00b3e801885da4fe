import type { RunEvent } from "@x/train-logs";
import { median } from "./statistics.js";
import { MIN_GAP_MS } from "./time/find-pauses.js";

export interface Stall {
  /** The last step before it; null if none was printed. */
  step: number | null;
  silentMs: number;
  /** The usual time between two signs of progress; null if it is not known, as when they come all at once. */
  usualMs: number | null;
}

/** Where a job stands, for a judge with limits of its own. */
export interface Pace {
  /** The time of the last sign of progress. */
  aliveMs: number | undefined;
  /** Whether it is between its first step and its last. Outside them, any output shows that it is alive. */
  isStepping: boolean;
  /** How many gaps between steps `usualMs` is the median of. */
  gaps: number;
  usualMs: number | null;
  /** A save or an evaluation has begun and not ended. */
  isInWork: boolean;
}

export interface StallWatch {
  add(event: RunEvent): void;
  /**
   * The stall that is going on at `nowMs`, the first time that it is asked; otherwise undefined. `unpacedMs` is
   * the wait while the steps' pace is not known. Default: for ever.
   */
  check(nowMs: number, unpacedMs?: number): Stall | undefined;
  /** The same, however often it is asked. */
  current(nowMs: number, unpacedMs?: number): Stall | undefined;
  /** Whether the last step is done, and a save has begun and not ended. */
  isInFinalSave(): boolean;
  pace(): Pace;
}

export interface StallWatchOptions {
  afterMs?: number | undefined;
  /** Also hold the job to `afterMs` between the end of training and its exit, where a save may print nothing. */
  untilExit?: boolean | undefined;
}

const USUAL_GAPS = 10;
const MIN_STALL_MS = 10_000;
/** A healthy job may save and upload in silence for minutes after its last step. */
const MIN_EXIT_MS = 10 * 60_000;
const RECENT_GAPS = 50;
const WORK = new Set<RunEvent["type"]>(["record", "row", "heartbeat", "activity", "refit"]);

/**
 * Tells, live, when progress has stopped: for `afterMs`, or else for 10 times the usual gap between steps,
 * twice the longest pause that the job has come out of, and 10 seconds, whichever is longest. It needs
 * events that are stamped with their arrival.
 *
 * After the last step, silence is a stall in a save that began and has not ended, or after 10 minutes in a job
 * that was launched and has not exited. A log with neither is taken as finished.
 */
export function createStallWatch({ afterMs, untilExit }: StallWatchOptions = {}): StallWatch {
  const gaps: number[] = [];
  let longestMs = 0;
  let step: number | null = null;
  let total: number | undefined;
  /** The last step, and the last sign of any work, such as an evaluation. */
  let steppedMs: number | undefined;
  let aliveMs: number | undefined;
  let isTrained = false;
  let job: "unknown" | "running" | "exited" = "unknown";
  let isSaving = false;
  let isEvaluating = false;
  /** A custom loop may print that it is saving as its last word. Known trainers always print more. */
  let savesEnd = false;
  let told = false;

  function noteWork(timeMs: number): void {
    if (steppedMs !== undefined && aliveMs !== undefined && !told)
      longestMs = Math.max(longestMs, timeMs - aliveMs);
    if (timeMs > (aliveMs ?? -Infinity)) told = false;
    aliveMs = Math.max(aliveMs ?? timeMs, timeMs);
  }

  function noteStep(timeMs: number): void {
    noteWork(timeMs);
    if (steppedMs !== undefined && gaps.push(timeMs - steppedMs) > RECENT_GAPS) gaps.shift();
    steppedMs = timeMs;
  }

  function noteSave(event: RunEvent): void {
    if (event.type === "trainer") savesEnd = event.trainer !== "generic";
    else if (event.type === "activity" && event.kind === "checkpoint_save") {
      isSaving = event.edge === "begin";
      savesEnd ||= !isSaving;
    } else if (event.type === "finish" || event.type === "record" || event.type === "row") isSaving = false;
  }

  const isInFinalSave = () => isTrained && isSaving && savesEnd && job !== "exited";

  /** How long a silence may last. */
  function limitMs(usualMs: number | null, unpacedMs: number): number {
    const learnt =
      usualMs === null || steppedMs === undefined
        ? unpacedMs
        : Math.max(USUAL_GAPS * usualMs, 2 * longestMs, MIN_STALL_MS);
    const limit = afterMs ?? learnt;
    if (job === "exited") return Infinity;
    if (!isTrained || isInFinalSave()) return limit;
    if (job === "unknown") return Infinity;
    if (untilExit && afterMs !== undefined) return afterMs;
    return Math.max(MIN_EXIT_MS, afterMs ?? 2 * longestMs);
  }

  function current(nowMs: number, unpacedMs = Infinity): Stall | undefined {
    const usualMs = gaps.length > 0 ? median(gaps) : null;
    if (aliveMs === undefined || nowMs - aliveMs < limitMs(usualMs, unpacedMs)) return undefined;
    told = true;
    return { step, silentMs: nowMs - aliveMs, usualMs: (usualMs ?? 0) < MIN_GAP_MS ? null : usualMs };
  }

  return {
    add(event) {
      const { type, timeMs } = event;
      noteSave(event);
      if (type === "activity" && event.kind === "eval") isEvaluating = event.edge === "begin";
      const isNewStep =
        type === "progress"
          ? event.step !== step
          : (type === "record" || type === "row") && step === null && event.role !== "eval";
      if (isNewStep) {
        if (type === "progress") [step, total] = [event.step, event.total];
        [isTrained, isSaving, isEvaluating] = [step === total, false, false];
        // A log may go on with another job.
        if (job === "exited") job = "unknown";
      }
      if (timeMs === null) return;
      if (isNewStep) noteStep(timeMs);
      else if (type === "finish") {
        isTrained = true;
        noteWork(timeMs);
      } else if (type === "launch") [job, isTrained] = ["running", false];
      else if (type === "exit" || (type === "observation" && event.of === "attempt-exit")) job = "exited";
      else if (type === "observation" && event.of === "restart") {
        [job, isTrained, isSaving, isEvaluating] = ["running", false, false, false];
        [step, steppedMs] = [null, undefined];
        noteWork(timeMs);
      } else if (type === "start" || type === "worker-exit" || type === "new-job") {
        // Starting up takes a time of its own, which the steps say nothing about.
        steppedMs = undefined;
        noteWork(timeMs);
      } else if (WORK.has(type)) noteWork(timeMs);
      // Before the first step and after the last, any output shows that the job is alive.
      else if (type === "clock" && (steppedMs === undefined || isTrained)) noteWork(timeMs);
    },
    isInFinalSave,
    pace: () => ({
      aliveMs,
      isStepping: steppedMs !== undefined && !isTrained,
      gaps: gaps.length,
      usualMs: gaps.length > 0 ? median(gaps) : null,
      isInWork: isSaving || isEvaluating,
    }),
    check: (nowMs, unpacedMs) => (told ? undefined : current(nowMs, unpacedMs)),
    current,
  };
}
