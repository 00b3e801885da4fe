import type { RefitRecord } from "@x/refit-timing/reader";
import type { EventOrigin, Evidence, ProgressEvent, RunEvent } from "@x/train-logs";
import { addProgress } from "../attempts/add-progress.js";
import { type Attempt, hasSteps } from "../attempts/attempt.js";
import { AttemptList } from "../attempts/attempt-list.js";
import { LauncherLog } from "../attempts/launcher-log.js";
import type { AnyRecord } from "../attempts/record-log.js";
import { addExit, addTrouble, dropQuoted, forgetTroubles, outliveTroubles } from "../attempts/troubles.js";
import { addActivity, addTimers, addWork } from "../attempts/work.js";
import type { Storage } from "../series/storage.js";
import { MetricLog } from "./metric-log.js";
import { RankTimeLog } from "./rank-time-log.js";
import { RefitLog } from "./refit-log.js";
import { RunClock } from "./run-clock.js";
import type { RunState } from "./run-state.js";

/** Errors and bare times may still be those of the attempt before. */
const DATES_A_START: ReadonlySet<RunEvent["type"]> = new Set(["start", "plan", "activity", "heartbeat"]);

const MAX_EARLY_RECORDS = 64;

/** All that one source has said of one job. It draws no conclusion that a later event could overturn. */
export class Job implements RunState {
  readonly attempts: AttemptList;
  readonly clock: RunClock = new RunClock();
  readonly refits: RefitLog = new RefitLog();
  readonly metrics: MetricLog = new MetricLog();
  readonly rankTimes: RankTimeLog = new RankTimeLog();
  trainer: RunState["trainer"] = null;
  totalSteps: number | null = null;
  plannedSteps: number | null = null;
  worldSize: number | null = null;
  launchMs: number | null = null;
  exit: RunState["exit"];
  readonly gaps: RunState["gaps"] = [];
  readonly observations: RunState["observations"] = [];
  skipped: RunState["skipped"];
  stepsPerEpoch: number | undefined;
  /** A total that was stated since the last step, and so may be the next attempt's. */
  #nextTotal: number | null = null;
  /** The records since the last sign of progress. */
  readonly #early: AnyRecord[] = [];
  #earlyCount = 0;
  #lastIndex = -1;
  readonly #launcherLog = new LauncherLog();
  readonly #storage: Storage;

  constructor(storage: Storage, attempts: AttemptList = new AttemptList(storage)) {
    this.#storage = storage;
    this.attempts = attempts;
  }

  /** Makes the latest attempt the first of another job, and this job what it was before that. */
  splitOff(origin: EventOrigin): Job {
    const next = new Job(this.#storage, this.attempts.splitOff());
    const { startMs, totalSteps, ticks } = next.attempts.current;
    next.trainer = this.trainer;
    next.totalSteps = next.#nextTotal = this.#nextTotal ?? totalSteps;
    if (next.totalSteps === this.plannedSteps)
      [next.plannedSteps, next.stepsPerEpoch, next.worldSize] = [
        this.plannedSteps,
        this.stepsPerEpoch,
        this.worldSize,
      ];
    if (this.launchMs !== null) next.launchMs = startMs;
    for (const timeMs of [startMs, ticks.lastMs])
      if (timeMs !== null) next.clock.note({ ...origin, type: "clock" }, timeMs, () => true);
    this.#nextTotal = null;
    this.trainer = this.attempts.all.findLast(({ trainer }) => trainer)?.trainer ?? null;
    this.totalSteps = this.attempts.all.findLast((attempt) => attempt.totalSteps)?.totalSteps ?? null;
    return next;
  }

  /** `recordIndex` is a record's place among those of the run. */
  add(given: RunEvent, recordIndex: number): void {
    const timeMs = given.timeMs === null ? null : this.clock.note(given, given.timeMs, this.#nothingYet);
    const event = timeMs === given.timeMs ? given : { ...given, timeMs };
    const { attempts } = this;
    const told = this.#launcherLog.attemptOf(event, attempts.all);
    if (told) {
      // The rest is what `--tee` copied from the workers.
      if (event.type === "trouble") addTrouble(told, event);
      else if (event.type === "worker-exit") told.exits.push(event);
      else if (event.type === "metric") this.metrics.add(event.metric);
      return;
    }
    if (event.type === "progress") this.#addProgress(event);
    else if (event.type === "row" || event.type === "record") this.#addRecord(event, recordIndex);
    else this.#addOther(event);
  }

  #addOther(event: RunEvent): void {
    const { attempts } = this;
    const { timeMs } = event;
    if (timeMs !== null && event.type === "clock") attempts.onClock(event, timeMs);
    if (timeMs !== null && DATES_A_START.has(event.type)) attempts.onTime(timeMs);
    if (event.type === "activity" && event.kind === "checkpoint_load") attempts.onLoad(event);
    if (event.type === "activity") addActivity(attempts.current, event);
    else if (event.type === "trouble") addTrouble(attempts.current, event);
    else if (event.type === "worker-exit" && !attempts.current.stop) attempts.onWorkerExit(event);
    else if (event.type === "metric") this.metrics.add(event.metric);
    else if (event.type === "rank-times") this.rankTimes.add(event.timer, event.seconds, event.at);
    else if (event.type === "refit") this.#addRefit(event.record, event.at);
    else this.#addRare(event);
  }

  #addRefit(record: RefitRecord, at: Evidence): void {
    const { current } = this.attempts;
    const seconds = record.e2eMs === null ? null : record.e2eMs / 1000;
    addWork(current, record.version, {
      kind: "refit",
      afterStep: current.ticks.lastStep,
      seconds,
      estimated: false,
      at,
    });
    this.refits.add(record, at);
  }

  #addRare(event: RunEvent): void {
    const attempt = this.attempts.current;
    if (event.type === "start") {
      this.totalSteps = event.bar?.total ?? this.totalSteps;
      this.#nextTotal = event.bar?.total ?? this.#nextTotal;
      this.attempts.onStart(event);
    } else if (event.type === "trainer") {
      if (event.replaces && attempt.ticks.evidence(0)?.file === event.at.file) this.attempts.discardSteps();
      if (event.replaces) this.totalSteps = this.#nextTotal = this.plannedSteps;
      if (event.trainer !== "generic" || this.trainer === null) this.trainer = event.trainer;
    } else if (event.type === "plan") {
      this.totalSteps = event.totalSteps ?? this.totalSteps;
      this.plannedSteps = event.totalSteps ?? this.plannedSteps;
      this.#nextTotal = event.totalSteps ?? this.#nextTotal;
      this.stepsPerEpoch = event.stepsPerEpoch ?? this.stepsPerEpoch;
      this.worldSize = event.worldSize ?? this.worldSize;
    } else if (event.type === "finish") {
      this.#addFinish(attempt, event);
    } else if (event.type === "skipped") {
      this.skipped = { count: (this.skipped?.count ?? 0) + 1, first: this.skipped?.first ?? event.at };
    } else if (event.type === "gap" && event.timeMs !== null) {
      this.gaps.push({ fromMs: event.timeMs, toMs: event.untilMs ?? Infinity, isWait: event.isWait });
    } else if (event.type === "observation") {
      this.observations.push(event);
      if (event.of === "restart") this.attempts.onRestart(event);
      else if (event.of === "stop") attempt.stop = event;
      else if (event.of === "attempt-exit") addExit(attempt, event);
    } else if (event.type === "quoted") {
      dropQuoted(attempt, event);
    } else if (event.type === "launch") {
      this.launchMs ??= event.timeMs;
      this.exit = undefined;
    } else if (event.type === "exit") {
      this.exit = event;
      addExit(attempt, event);
    }
  }

  #addFinish(attempt: Attempt, event: NonNullable<Attempt["finish"]>): void {
    const { steps = attempt.finish?.steps, epoch = attempt.finish?.epoch } = event;
    attempt.finish = { ...event, steps, epoch };
    // Trainer's summary can wait in a buffer until after an error that followed the last step.
    const mayBeLate = event.steps !== undefined && attempt.ticks.lastStep === attempt.barTotal;
    const diedAfter =
      mayBeLate && attempt.troubles.some(({ fatal, stepsSince }) => fatal && stepsSince === 0);
    if (attempt.exits.length === 0 && !diedAfter) forgetTroubles(attempt, event);
  }

  readonly #nothingYet = (): boolean => {
    const { all, current } = this.attempts;
    return all.length === 1 && !hasSteps(current) && current.troubles.length === 0;
  };

  /** An attempt's trainer and total are those that held while it made steps. */
  #noteStep(attempt: Attempt, total: number | undefined): void {
    attempt.trainer = this.trainer;
    attempt.totalSteps = total ?? this.#nextTotal ?? attempt.totalSteps;
    this.#nextTotal = null;
  }

  #addProgress(event: ProgressEvent & EventOrigin): void {
    const before = this.attempts.current;
    this.attempts.onProgress(event);
    if (this.attempts.current !== before) this.#carryOver(event.step);
    this.#earlyCount = 0;
    this.totalSteps = event.total ?? this.totalSteps;
    // A total that a line gave, and that later steps pass without giving it, was one epoch's.
    if (event.total === undefined && this.plannedSteps === null && event.step > (this.totalSteps ?? Infinity))
      this.totalSteps = this.attempts.current.totalSteps = null;
    this.#noteStep(this.attempts.current, event.total);
    addProgress(this.attempts.current, event);
  }

  /** Some trainers log a step's values before the line that ends it, which may then show a restart. */
  #carryOver(step: number): void {
    const { records } = this.attempts.current;
    // Their timers have been counted.
    for (const record of this.#early.slice(0, this.#earlyCount))
      if (record.step === step) records.add({ ...record, times: undefined }, this.#lastIndex, null);
  }

  #addRecord(event: AnyRecord, index: number): void {
    const { step, epoch, timeMs } = event;
    if (timeMs !== null) this.attempts.onTime(timeMs);
    if (step === null) this.attempts.onUnnumbered(event);
    else if (epoch?.value && event.source?.kind === "metrics") this.stepsPerEpoch = step / epoch.value;
    const attempt: Attempt = this.attempts.current;
    attempt.records.add(event, index, attempt.ticks.lastStep ?? (attempt.barTotal ? 0 : null));
    addTimers(attempt, event);
    this.#lastIndex = index;
    if (step !== null && this.#earlyCount < MAX_EARLY_RECORDS) this.#early[this.#earlyCount++] = event;
    if (step !== null || event.role === "eval" || attempt.ticks.length > 0 || attempt.barTotal) return;
    // With no bar, the record is the only sign of progress.
    this.#noteStep(attempt, undefined);
    outliveTroubles(attempt, event);
  }
}
