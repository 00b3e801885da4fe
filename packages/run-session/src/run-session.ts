import { createRunAnalysis, type Pace, type Report, type RunResult, type Stall } from "@x/run-report";
import type { KnownError, RunEvent } from "@x/train-logs";
import { Reading } from "./reading.js";
import type { Source } from "./sources/source.js";
import { SourceError } from "./sources/source-error.js";
import type { SourceFeed, Timing } from "./sources/source-feed.js";
import { StallTimer } from "./stall-timer.js";

export interface RunSessionOptions {
  /** Asked at each refresh, since a job may get more logs. If one goes away, the others are read again. */
  sources(): readonly Source[];
  now(): number;
  /** A team's own rows of the catalogue of errors. */
  knownErrors?: readonly KnownError[] | undefined;
  /** Default: from the job's own pace. */
  stallAfterMs?: number | undefined;
  /** `stallAfterMs` also holds from the last step to the exit. */
  untilExit?: boolean | undefined;
  /** An earlier session saw the job running, so its silence is a stall however long it has lasted. */
  wasLive?: boolean | undefined;
  /** The word of a service that knows whether the job is running. */
  isLive?(): boolean | undefined;
  /** Called when a reading starts from the first byte. Gives what is to hear its events. */
  onReading?(): ((event: RunEvent) => void) | undefined;
  onBytes?(count: number): void;
}

/** How a job ended, by the service that ran it. */
export interface Outcome {
  state: "succeeded" | "failed";
  reason?: string | undefined;
}

/** A log that is this old when it is first read, and that nobody has open, is not a running job's. */
export const LIVE_FOR_MS: number = 60 * 60_000;
const [MIN_QUIET_MS, MAX_LEARNT_QUIET_MS] = [1000, 60_000];
/** Reading a run again takes at most one part in this many of the time. */
const REST = 50;

/**
 * One job's verdict, kept up with its sources.
 *
 * A log that has gone quiet is read as finished, so that it gets the report that `xtrain report` gives it: a
 * traceback that was cut short counts, for one. If it then grows, it is read again from its start.
 */
export class RunSession {
  readonly #options: RunSessionOptions;
  readonly #timings = new Map<string, Timing>();
  #reading: Reading | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #readAtMs = 0;
  /** The longest silence after which the log went on. */
  #brokenQuietMs = 0;
  #wasLive: boolean | undefined;
  #isFinished = false;
  #isStallTold = false;
  #cached: { result: RunResult; events: number; liveAtMs: number | undefined; costMs: number } | undefined;
  /** Whether the logs have been read as finished. */
  isSettled = false;

  constructor(options: RunSessionOptions) {
    this.#options = options;
    this.#wasLive = options.wasLive || undefined;
  }

  get isLive(): boolean {
    const recorded = this.#feeds.flatMap(({ folder }) => folder?.state ?? []);
    if (recorded.length > 0) return recorded.includes("running");
    return this.#options.isLive?.() ?? (this.#wasLive === true && !this.#isFinished);
  }

  /** Whether the report's times are by a real clock, and not in some zone that the job printed. */
  get isStamped(): boolean {
    return this.#feeds.some((feed) => feed.isStamped);
  }

  /** When the last step was done. */
  get progressMs(): number | undefined {
    return this.#reading?.stalls?.progressMs;
  }

  get pace(): Pace | undefined {
    return this.#reading?.stalls?.pace;
  }

  /** When any source last grew. */
  get updatedMs(): number | undefined {
    const ms = this.#reading?.updatedMs;
    return ms === -Infinity ? undefined : ms;
  }

  /** The sources that hold nothing of a training log so far, and why. */
  get leftOut(): { source: Source; why: SourceError }[] {
    return this.#feeds.flatMap(({ source, problem }) => (problem ? { source, why: problem } : []));
  }

  get #feeds(): SourceFeed[] {
    return [...(this.#reading?.feeds.values() ?? [])];
  }

  /**
   * Catches up with the sources, and gives whether the report may have changed. With `isBehind`, more output is
   * known to be on its way. If a source fails, this rejects once the others are read, and can be called again.
   */
  refresh({ isBehind = false }: { isBehind?: boolean } = {}): Promise<boolean> {
    return this.#inTurn(() => this.#refresh(isBehind));
  }

  /** Reads the sources to their present end for the last time. */
  finish(outcome?: Outcome): Promise<void> {
    return this.#inTurn(async () => {
      const sources = this.#options.sources();
      this.#isFinished = true;
      if (!this.#reading || this.#isOutOfOrder()) await this.#readAgain(sources, true);
      else await this.#reading.read(sources, true);
      if (this.#reading?.isStale) await this.#readAgain(sources, true);
      this.isSettled = true;
      this.#throwIfFailed();
      if (outcome && !this.#reading?.hasExit)
        this.#reading?.add(exitEvent(outcome, sources[0]?.name ?? "the service"));
    });
  }

  report(): Report {
    return this.result().report;
  }

  /** The report and the exact series, as of the last refresh. A running job's ledger grows while it is silent. */
  result(): RunResult {
    const liveAtMs = this.#liveAtMs();
    const cached = this.#cached;
    const { analysis = createRunAnalysis(), events = 0 } = this.#reading ?? {};
    const ageMs = (liveAtMs ?? 0) - (cached?.liveAtMs ?? 0);
    const isCurrent =
      cached?.events === events && (liveAtMs === undefined) === (cached.liveAtMs === undefined);
    if (isCurrent && (cached.result.report.status !== "running" || ageMs <= 1000 + 10 * cached.costMs))
      return cached.result;
    const cpu = process.cpuUsage();
    const result = analysis.result({ liveAtMs });
    const { report } = result;
    const isSaving = liveAtMs !== undefined && this.#reading?.stalls?.isInFinalSave;
    if (isSaving && report.status === "succeeded") report.status = "running";
    this.#cached = { result, events, liveAtMs, costMs: process.cpuUsage(cpu).user / 1000 };
    return result;
  }

  /** The stall that is going on. */
  stall(): Stall | undefined {
    const lagMs = this.#feeds.reduce((most, { source }) => Math.max(most, source.lagMs ?? 0), 0);
    const stall = this.isLive ? this.#reading?.stalls?.check(this.#options.now() - lagMs) : undefined;
    if (!stall) return undefined;
    const { status, steps } = this.report();
    // A recorded job is alive until it exits, whatever it has printed.
    const isAlive = status === "running" || this.#reading?.some(({ folder }) => folder);
    return isAlive ? { ...stall, step: steps.last ?? stall.step } : undefined;
  }

  /** A stall, the first time that it is noticed. */
  newStall(): Stall | undefined {
    const [stall, wasTold] = [this.stall(), this.#isStallTold];
    this.#isStallTold = stall !== undefined;
    return wasTold ? undefined : stall;
  }

  /** Silence until now says nothing about the job: it was suspended, or its output was not recorded. */
  resetStallTimer(): void {
    const at = { file: "", line: 0, text: "" };
    this.#reading?.stalls?.add({ type: "heartbeat", at, timeMs: null, speaker: "" }, this.#options.now());
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #refresh(isBehind: boolean): Promise<boolean> {
    const [sources, nowMs, before] = [this.#options.sources(), this.#options.now(), this.updatedMs];
    let changed = (await this.#reading?.read(sources, false, isBehind)) ?? true;
    const isRested = nowMs - this.#readAtMs >= (REST / 5) * (this.#reading?.costMs ?? 0);
    if (!this.#reading || this.#reading.isStale || (isRested && this.#isOutOfOrder())) {
      if (this.isSettled) this.#brokenQuietMs = Math.max(this.#brokenQuietMs, nowMs - (before ?? nowMs));
      await this.#readAgain(sources, false, isBehind);
      changed = true;
    }
    const reading = this.#reading as Reading;
    const quietMs = nowMs - reading.updatedMs;
    const growing = this.#feeds.filter(({ reader }) => !reader.isWhole);
    if (quietMs < LIVE_FOR_MS && growing.length > 0) this.#wasLive = true;
    if (changed) this.#wasLive ||= growing.some(({ source }) => source.hasWriter?.());

    // A long log waits longer before it is read as finished, as it would cost more to read again.
    const learntMs = Math.min(2 * this.#brokenQuietMs, MAX_LEARNT_QUIET_MS);
    const isQuiet = !this.isLive || quietMs >= Math.max(MIN_QUIET_MS, REST * reading.costMs, learntMs);
    const mayEnd = !reading.some(({ source, folder }) => source.once || folder?.state === "running");
    if (changed) this.isSettled = false;
    if (!this.isSettled && isQuiet && mayEnd && !isBehind && !this.#isOutOfOrder()) {
      await reading.read(sources, true);
      [this.isSettled, changed] = [true, true];
    }
    this.#throwIfFailed();
    return changed;
  }

  #isOutOfOrder(): boolean {
    return this.#reading?.isDisordered === true && !this.#reading.some(({ source }) => source.once);
  }

  /** The reading before stays in use until this one has caught up. */
  async #readAgain(sources: readonly Source[], isLast: boolean, isBehind = false): Promise<void> {
    const isFirst = !this.#reading;
    this.#readAtMs = this.#options.now();
    let reading: Reading;
    do {
      reading = this.#newReading();
      if (isFirst) this.#reading = reading;
      await reading.read(sources, isLast, isBehind);
    } while (reading.isStale);
    [this.#reading, this.#cached] = [reading, undefined];
  }

  #newReading(): Reading {
    const { now, stallAfterMs, untilExit, onReading, onBytes } = this.#options;
    const stalls =
      this.#isFinished && !this.#reading ? undefined : new StallTimer({ afterMs: stallAfterMs, untilExit });
    return new Reading({
      now,
      timings: this.#timings,
      stalls,
      onEvent: onReading?.(),
      onBytes,
      knownErrors: this.#options.knownErrors,
    });
  }

  #throwIfFailed(): void {
    for (const { error, source } of this.#feeds) {
      const isLeftOut = error instanceof SourceError && (source.found || error.code === "binary");
      if (error && !isLeftOut) throw error;
    }
  }

  /** A log's clock may be in any zone, so only the silence since its last line is added to it. */
  #liveAtMs(): number | undefined {
    const nowMs = this.#options.now();
    if (!this.isLive) return undefined;
    const latestMs = this.isStamped ? undefined : this.#reading?.latestMs;
    return latestMs === undefined ? nowMs : latestMs + Math.max(0, nowMs - (this.updatedMs ?? nowMs));
  }
}

function exitEvent({ state, reason }: Outcome, file: string): RunEvent {
  const at = { file, line: 0, text: `the service says that the job ${state}${reason ? `: ${reason}` : ""}` };
  return {
    type: "exit",
    code: state === "succeeded" ? 0 : null,
    signal: null,
    reason,
    at,
    timeMs: null,
    speaker: "",
  };
}
