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
  /** Undefined where it cannot be known. */
  usage: (TreeUsage & { isInKernel: boolean }) | undefined;
}

/** A clock that runs only while silence from the job means something. */
export class HeardClock {
  heardMs = 0;
  #lastMs: number;
  #wasHearing = true;

  constructor(nowMs: number) {
    this.#lastMs = nowMs;
  }

  /** The time since the last tick does not count. */
  interrupt(): void {
    this.#wasHearing = false;
  }

  /** Gives whether the time since the last tick counted. */
  tick(nowMs: number, isHearing: boolean): boolean {
    const gapMs = nowMs - this.#lastMs;
    const isHeard = isHearing && this.#wasHearing && gapMs <= MAX_PULSE_GAP_MS;
    if (isHeard) this.heardMs += gapMs;
    [this.#lastMs, this.#wasHearing] = [nowMs, isHearing];
    return isHeard;
  }
}
