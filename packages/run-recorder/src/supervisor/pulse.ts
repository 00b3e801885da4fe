import type { TreeUsage } from "./process-tree.js";

export const PULSE_MS = 500;
/** After a longer gap between two pulses, xtrain was suspended or the machine slept. */
export const MAX_PULSE_GAP_MS = 2500;

/** The supervisor's word on an attempt, twice a second. Only time that it vouches for can count against the job. */
export interface Pulse {
  /** From 1. */
  attempt: number;
  /** Whether, since the pulse before, the job was free to run and its output was reaching the folder. */
  isHeard: boolean;
  /** The total of such time in this attempt. */
  heardMs: number;
  /** The bytes of output in this attempt. */
  printedBytes: number;
  /** The end of what it printed since the pulse before, as Latin-1. */
  tail: string;
  /** Undefined where it cannot be known. */
  usage: (TreeUsage & { isInKernel: boolean; isRunnable: boolean }) | undefined;
}

/** A clock that runs only while silence from the job means something. */
export class HeardClock {
  heardMs = 0;
  #lastMs: number;
  #wasHearing = true;
  #gap = { fromMs: 0, toMs: -Infinity };

  constructor(nowMs: number) {
    this.#lastMs = nowMs;
  }

  /** Call it on SIGCONT: the time since the last tick does not count. Gives when a long suspension began. */
  resume(nowMs: number): number | undefined {
    // The overdue tick may come before the signal, or after it.
    this.tick(nowMs, false);
    const { fromMs, toMs } = this.#gap;
    this.#gap.toMs = -Infinity;
    return nowMs - toMs <= PULSE_MS ? fromMs : undefined;
  }

  /** Gives whether the time since the last tick counted. */
  tick(nowMs: number, isHearing: boolean): boolean {
    const gapMs = nowMs - this.#lastMs;
    const isHeard = isHearing && this.#wasHearing && gapMs <= MAX_PULSE_GAP_MS;
    if (isHeard) this.heardMs += gapMs;
    if (gapMs > MAX_PULSE_GAP_MS) this.#gap = { fromMs: this.#lastMs, toMs: nowMs };
    [this.#lastMs, this.#wasHearing] = [nowMs, isHearing];
    return isHeard;
  }
}
