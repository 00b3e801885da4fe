import type { Pulse } from "@x/run-recorder";
import type { Pace } from "@x/run-report";
import { Counters } from "./counters.js";

const MINUTE_MS = 60_000;
/** The least that `auto` waits for a job that is asleep, one that computes, and one that prints or moves data. */
const [ASLEEP_MS, COMPUTING_MS, ACTIVE_MS] = [10 * MINUTE_MS, 30 * MINUTE_MS, 120 * MINUTE_MS];
/** Outside the training loop a job may sleep for long, as on a lock, a queue or a cluster's first rollout. */
const UNPACED_MS = 60 * MINUTE_MS;
const [USUAL_GAPS, LONGEST_PAUSES] = [10, 3];
/** A pace is known from this many gaps between steps. */
const MIN_GAPS = 3;
/** Moving data, or computing outside the training loop, puts a fixed limit off by at most this factor. */
const MAX_STRETCH = 10;
/** Above what monitoring threads use, in cores and in bytes a second. */
const [BUSY_CORES, BUSY_BYTES] = [0.1, 2 ** 20];
/** A job that trains on less than this does its work in processes that are not under us. */
const TRAINING_CORES = 0.5;
/** Use is averaged over this long, or a quarter of a fixed limit. */
const WINDOW_MS = 20_000;
/** A launcher reads each byte of output, and writes it twice. */
const COPIES_OF_OUTPUT = 8;

export interface HangOptions {
  afterMs: number | "auto";
  /** Such a job is judged only while it shows its steps here. */
  isPartlyElsewhere: boolean;
}

/**
 * Tells when one attempt has hung. Its only clock is the time that the supervisor vouches for, so a suspension,
 * a prompt, a slow reader or a slow disk never counts, and neither does its own lateness.
 */
export class HangWatch {
  readonly #options: HangOptions;
  /** When each sign of life was last seen, in heard time. */
  readonly #lastMs = { progress: 0, output: 0, data: 0, cpu: 0 };
  readonly #counters = new Counters();
  #aliveMs: number | undefined;
  #longestMs = 0;
  #printedBytes = 0;
  #window: Pulse | undefined;
  /** In this window, the looks at which the job wanted a core, less those at which it did not. */
  #runnableLead = 0;
  #hasStepped = false;
  #trainsHere = false;

  constructor(options: HangOptions) {
    this.#options = options;
  }

  /**
   * How long the job has made no progress, if that is too long. `pace` was read after the pulse `before` and
   * before the pulse `after`: progress is dated by the later, and silence is counted to the earlier.
   */
  check(pace: Pace, before: Pulse, after: Pulse = before): number | undefined {
    const last = this.#lastMs;
    const isPaced = pace.isStepping && (this.#options.afterMs !== "auto" || pace.gaps >= MIN_GAPS);
    const hasPrinted = after.printedBytes > this.#printedBytes;
    if (hasPrinted) last.output = after.heardMs;
    const hasMoved = pace.aliveMs !== this.#aliveMs;
    if (hasMoved) this.#counters.reset();
    if (hasMoved || (hasPrinted && (!isPaced || this.#counters.advance(after.tail)))) {
      this.#longestMs = Math.max(this.#longestMs, after.heardMs - last.progress);
      last.progress = after.heardMs;
    }
    [this.#aliveMs, this.#printedBytes] = [pace.aliveMs, after.printedBytes];
    this.#hasStepped ||= pace.isStepping;
    this.#noteUsage(after, isPaced);

    if (!before.isHeard || (this.#options.isPartlyElsewhere && !pace.isStepping)) return undefined;
    const since = (...times: number[]) => before.heardMs - Math.max(last.progress, ...times);
    const { afterMs } = this.#options;
    const hasHung =
      afterMs === "auto"
        ? this.#isPastOwnLimit(pace, isPaced, since)
        : since(last.data, isPaced ? 0 : last.cpu) >= afterMs || since() >= MAX_STRETCH * afterMs;
    return hasHung ? since() : undefined;
  }

  #isPastOwnLimit(
    { usualMs, isInWork }: Pace,
    isPaced: boolean,
    since: (...times: number[]) => number,
  ): boolean {
    const { output, data, cpu } = this.#lastMs;
    const ownMs = Math.max(USUAL_GAPS * (usualMs ?? 0), LONGEST_PAUSES * this.#longestMs);
    const isPast = (quietMs: number, floorMs: number) => quietMs >= Math.max(ownMs, floorMs);
    // A job that never shows a step may be busy with anything, for any time.
    if (this.#hasStepped && isPast(since(), ACTIVE_MS)) return true;
    if (!isPaced) return isPast(since(output, data, cpu), UNPACED_MS);
    // A compile and a rank that spins in a collective look the same.
    if (isPast(since(output, data), COMPUTING_MS)) return true;
    const isSleepTelling = this.#trainsHere && !isInWork && !this.#options.isPartlyElsewhere;
    return isSleepTelling && isPast(since(output, data, cpu), ASLEEP_MS);
  }

  #noteUsage(pulse: Pulse, isPaced: boolean): void {
    const { usage, heardMs, printedBytes } = pulse;
    const { afterMs } = this.#options;
    if (!usage || usage.isInKernel) this.#lastMs.cpu = heardMs;
    this.#runnableLead += usage?.isRunnable ? 1 : -1;
    this.#window ??= pulse;
    const from = this.#window;
    const spanMs = heardMs - from.heardMs;
    if (!usage || !from.usage || spanMs < (afterMs === "auto" ? WINDOW_MS : Math.min(WINDOW_MS, afterMs / 4)))
      return;
    this.#window = pulse;
    const cores = (1000 * (usage.cpuSeconds - from.usage.cpuSeconds)) / spanMs;
    const bytes =
      usage.movedBytes - from.usage.movedBytes - COPIES_OF_OUTPUT * (printedBytes - from.printedBytes);
    // On a crowded machine, a busy job may get little of a core.
    if (cores >= BUSY_CORES || this.#runnableLead >= 0) this.#lastMs.cpu = heardMs;
    this.#runnableLead = 0;
    if ((1000 * bytes) / spanMs >= BUSY_BYTES) this.#lastMs.data = heardMs;
    if (isPaced && this.#lastMs.progress > from.heardMs) this.#trainsHere ||= cores >= TRAINING_CORES;
  }
}
