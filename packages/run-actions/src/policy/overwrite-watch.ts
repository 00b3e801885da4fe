import { PROBE_FORMAT, type RunEvent } from "@x/train-logs";

/** A bar that logs nothing is believed after this many drawings. */
const MIN_DRAWINGS = 3;
/** A loop that skips the batches that it has done counts from 1 too, but far faster than it trains. */
const MIN_PACE_SHARE = 0.5;

export interface Saved {
  /** When the attempt before was over. */
  sinceMs: number;
  /** A job that resumes from any of its checkpoints completes no step below this. */
  belowStep: number;
  /** Of the earlier attempts. */
  totalSteps: number | null;
  stepSeconds: number | null;
}

/** Tells when a restarted trainer completes its first steps again, and so will save over its checkpoints. */
export class OverwriteWatch {
  /** The step that showed it. */
  step: number | undefined;
  readonly #saved: Saved;
  #first: { step: number; timeMs: number } | undefined;
  #latest: number | undefined;
  #drawings = 0;
  #hasResumed = false;

  constructor(saved: Saved) {
    this.#saved = saved;
  }

  add(event: RunEvent): void {
    const { sinceMs, belowStep, totalSteps, stepSeconds } = this.#saved;
    const timeMs = event.timeMs ?? 0;
    // The probe counts from 1 wherever the optimizer keeps no count.
    if (this.#hasResumed || this.step || timeMs < sinceMs || event.source?.format === PROBE_FORMAT) return;
    if ((event.type === "row" || event.type === "record") && event.role !== "eval") this.step = this.#latest;
    if (event.type === "start") [this.#first, this.#latest, this.#drawings] = [undefined, undefined, 0];
    if (event.type !== "progress" || event.step < 1 || event.step === this.#latest) return;
    const { step, bar, total } = event;
    // It counts something else, such as shards or examples.
    if (bar && totalSteps !== null && total !== totalSteps) return;
    if (step >= belowStep) {
      this.#hasResumed = true;
      return;
    }
    this.#latest = step;
    this.#first ??= { step, timeMs };
    const seconds = (timeMs - this.#first.timeMs) / 1000 / (step - this.#first.step);
    const isAtPace =
      ++this.#drawings >= MIN_DRAWINGS && seconds >= MIN_PACE_SHARE * (stepSeconds ?? Infinity);
    if (!bar || isAtPace) this.step = step;
  }
}
