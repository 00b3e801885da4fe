import type { Attempt } from "../attempt.js";
import type { JobStop } from "../folder/run-json.js";
import type { ProcessTree } from "./process-tree.js";
import { HeardClock, PULSE_MS, type Pulse } from "./pulse.js";
import type { AttemptEnd } from "./record-options.js";
import type { Recording } from "./recording.js";

/** A pulse carries the end of each of the latest arrivals. */
const TAIL = { arrivals: 8, bytes: 512 };

interface Options {
  /** From 1. */
  number: number;
  attempt: Attempt;
  /** Without it, the job is never signalled. */
  tree: ProcessTree | undefined;
  graceMs: number;
  recording: Recording;
  nowMs(): number;
  isWaitingForUser(): boolean;
  onPulse(pulse: Pulse): void;
  say(message: string): void;
}

/** Records one attempt, vouches for the time in which it is heard, and ends it when told to. */
export class WatchedAttempt {
  readonly signals: Set<string> = new Set();
  readonly #options: Options;
  readonly #clock: HeardClock;
  readonly #startedAtMs: number;
  readonly #latest: Buffer[] = [];
  #printedBytes = 0;
  #isRunning = true;
  #timer: NodeJS.Timeout | undefined;
  #stop: JobStop | undefined;
  #ending: Promise<number[]> | undefined;

  constructor(options: Options) {
    const { attempt, recording, nowMs } = options;
    this.#options = options;
    this.#startedAtMs = nowMs();
    this.#clock = new HeardClock(this.#startedAtMs);
    attempt.listen((stream, bytes) => {
      this.#printedBytes += bytes.length;
      if (options.tree && this.#latest.push(bytes.subarray(-TAIL.bytes)) > TAIL.arrivals)
        this.#latest.shift();
      return recording.addOutput(stream, bytes);
    });
    this.#pulseSoon();
  }

  noteSignal(signal: string): void {
    this.signals.add(signal);
    // The job was suspended along with xtrain.
    if (signal !== "SIGCONT") return;
    const { recording, nowMs, isWaitingForUser } = this.#options;
    const fromMs = this.#clock.resume(nowMs());
    if (fromMs === undefined || !this.#isRunning || isWaitingForUser()) return;
    recording.note((journal) => {
      journal.noteWaiting(true, fromMs);
      journal.noteWaiting(false, nowMs());
    });
  }

  stop(stop: JobStop): void {
    const { tree, recording, nowMs, say } = this.#options;
    if (!tree || !this.#isRunning || this.#stop) return;
    // The order may have waited while the job reached a prompt, or was paused.
    if (stop.reason === "hang" && !this.#isHearing()) return;
    this.#stop = stop;
    recording.note((journal) => journal.noteStop(stop, nowMs()));
    say(`ending the job. ${stop.message}`);
    // A job that saves on SIGTERM would do the very harm that this is to prevent.
    void this.endProcesses(stop.reason === "would-overwrite" ? 0 : undefined);
  }

  /** Resolves, once all of the attempt's processes have gone, to the pids of those that would not. */
  endProcesses(graceMs: number = this.#options.graceMs): Promise<number[]> {
    const { tree, say } = this.#options;
    this.#ending ??= tree?.end(graceMs, (count) =>
      say(
        `sending SIGKILL to ${count === 1 ? "1 process" : `${count} processes`}, ${graceMs / 1000} s after SIGTERM.`,
      ),
    );
    return this.#ending ?? Promise.resolve([]);
  }

  /** Resolves when the attempt is over, and all of its output has been recorded. */
  async ended(): Promise<{ end: AttemptEnd; endedAtMs: number }> {
    const { number, attempt, recording, nowMs } = this.#options;
    const exit = await attempt.exited;
    this.#isRunning = false;
    clearTimeout(this.#timer);
    await this.#ending?.catch(() => {});
    const endedAtMs = recording.noteExit();
    await attempt.drain();
    const seconds = (nowMs() - this.#startedAtMs) / 1000;
    const [signals, hasLostReader] = [[...this.signals], attempt.hasLostReader()];
    return {
      end: { attempt: number, exit, seconds, stop: this.#stop, signals, hasLostReader },
      endedAtMs,
    };
  }

  #isHearing(): boolean {
    const { attempt, tree, recording, isWaitingForUser } = this.#options;
    return recording.isLive && !attempt.isHeldBack() && !isWaitingForUser() && !tree?.isPaused;
  }

  #pulseSoon(): void {
    const { number, tree, nowMs, onPulse } = this.#options;
    this.#timer = setTimeout(async () => {
      await tree?.look().catch(() => {});
      if (!this.#isRunning) return;
      this.#pulseSoon();
      onPulse({
        attempt: number,
        isHeard: this.#clock.tick(nowMs(), this.#isHearing() && !this.#stop),
        heardMs: this.#clock.heardMs,
        printedBytes: this.#printedBytes,
        tail: Buffer.concat(this.#latest.splice(0)).toString("latin1"),
        usage: tree?.usage && { ...tree.usage, isInKernel: tree.isInKernel, isRunnable: tree.isRunnable },
      });
    }, PULSE_MS);
  }
}
