import { createStallWatch, type Pace, type Stall, type StallWatch } from "@x/run-report";
import type { RunEvent } from "@x/train-logs";

/** With no step time to go by: for steps in a log that has no clock, and for a job that is starting. */
const [UNTIMED_STEPS_MS, STARTING_MS] = [10 * 60_000, 60 * 60_000];

/**
 * Notices that a job has stopped making progress, even if it stopped before its log was first read.
 *
 * It runs on one clock. In a backlog that clock advances by the log's timestamps, its progress bar or its step
 * times. It is lined up with ours where the backlog ends, and from there on it advances as output arrives.
 */
export class StallTimer {
  readonly #watch: StallWatch;
  #clockMs = 0;
  /** Add it to our time to get the clock's. Unset inside a backlog. */
  #offsetMs: number | undefined;
  /** Where timestamps and the current bar have their zero on the clock. */
  #printedZeroMs: number | undefined;
  #bar: { zeroMs: number; elapsedMs: number } | undefined;
  #step: number | null = null;
  /** Since the job last started. */
  #hasUntimedSteps = false;
  #steppedMs: number | undefined;

  constructor(options: Parameters<typeof createStallWatch>[0]) {
    this.#watch = createStallWatch(options);
  }

  get isInFinalSave(): boolean {
    return this.#watch.isInFinalSave();
  }

  get pace(): Pace {
    return this.#watch.pace();
  }

  /** When the last step was done, by our clock. */
  get progressMs(): number | undefined {
    return this.#steppedMs === undefined ? undefined : this.#steppedMs - (this.#offsetMs ?? 0);
  }

  /** `arrivedMs` is undefined for an event of a backlog. */
  add(event: RunEvent, arrivedMs: number | undefined): void {
    const { type } = event;
    const hasStep = type === "progress" || type === "record" || type === "row";
    const isNewStep = hasStep && (event.step === null ? this.#step === null : event.step !== this.#step);
    if (arrivedMs === undefined) this.#offsetMs = undefined;
    else this.endBacklog(arrivedMs);
    const timeMs =
      arrivedMs === undefined ? this.#timeInBacklog(event, isNewStep) : arrivedMs + (this.#offsetMs ?? 0);
    this.#clockMs = Math.max(this.#clockMs, timeMs ?? 0);

    if (type === "start" || type === "worker-exit") this.#hasUntimedSteps = false;
    this.#hasUntimedSteps ||= isNewStep && timeMs === undefined;
    if (isNewStep) [this.#step, this.#steppedMs] = [event.step, this.#clockMs];
    // A step with no time shows that the job was working, but not at what pace.
    const body = hasStep && timeMs === undefined ? { type: "heartbeat" as const } : undefined;
    if (body) this.#watch.add({ ...event, timeMs: null });
    this.#watch.add({ ...event, ...body, timeMs: this.#clockMs } as RunEvent);
  }

  /** What has been read so far was written by `updatedMs`. */
  endBacklog(updatedMs: number): void {
    this.#offsetMs ??= this.#clockMs - updatedMs;
  }

  /** The stall that is going on. */
  check(nowMs: number): Stall | undefined {
    if (this.#offsetMs === undefined) return undefined;
    return this.#watch.current(
      nowMs + this.#offsetMs,
      this.#hasUntimedSteps ? UNTIMED_STEPS_MS : STARTING_MS,
    );
  }

  #timeInBacklog(event: RunEvent, isNewStep: boolean): number | undefined {
    if (event.timeMs !== null) {
      this.#printedZeroMs ??= this.#clockMs - event.timeMs;
      return this.#printedZeroMs + event.timeMs;
    }
    if (event.type === "progress" && event.bar) {
      const elapsedMs = 1000 * event.bar.elapsedSeconds;
      const isSameBar = this.#bar && elapsedMs >= this.#bar.elapsedMs;
      this.#bar = {
        zeroMs: this.#bar && isSameBar ? this.#bar.zeroMs : this.#clockMs - elapsedMs,
        elapsedMs,
      };
      return this.#bar.zeroMs + elapsedMs;
    }
    const seconds = event.type === "record" || event.type === "row" ? event.times?.step : undefined;
    return seconds !== undefined && !this.#bar && (isNewStep || this.#steppedMs === this.#clockMs)
      ? this.#clockMs + 1000 * seconds
      : undefined;
  }
}
