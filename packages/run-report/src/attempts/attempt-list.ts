import type { EventOrigin, ProgressEvent, StartEvent, WorkerExitEvent } from "@x/train-logs";
import type { Storage } from "../series/storage.js";
import { type Attempt, differ, hasDied, hasSteps, isOwnCrash, newAttempt, noSteps } from "./attempt.js";
import type { AnyRecord } from "./record-log.js";
import { Voices } from "./voices.js";

const MAX_EXITS = 10_000;
const RANKS_APART_MS = 2000;

/** Whether each of the latest records has an epoch of its own, so that one told twice is a step done twice. */
function epochsDiffer({ records: { unnumbered } }: Attempt): boolean {
  const latest = unnumbered.training(Math.max(0, unnumbered.length - 8));
  return latest.every(
    (index) => !(latest.epoch(index + 1) - latest.epoch(index) <= 2.5 * latest.tolerance(index)),
  );
}

/** A step that was printed before the attempt's latest, and about when it did that step, waited in a rank's buffer. */
function isLateCopy({ ticks, totalSteps }: Attempt, { step, timeMs }: ProgressEvent & EventOrigin): boolean {
  if (timeMs === null || timeMs >= (ticks.lastMs ?? -Infinity)) return false;
  // Whole logs of a sweep, put one after another, look the same.
  if (step === ticks.firstStep && ticks.lastStep === totalSteps) return false;
  const index = ticks.steps.view().lastIndexOf(step);
  return index >= 0 && Math.abs(timeMs - ticks.timesMs.get(index)) <= RANKS_APART_MS;
}

/**
 * The summary of a launcher that gave up before a step, if another was then started on the same log. A second node's
 * launcher also ends later, but of a lost connection or a timeout and not of an error of its own.
 */
function summaryBeforeRelaunch(attempt: Attempt, { at, speaker }: EventOrigin): EventOrigin | undefined {
  const last = attempt.exits.findLast((exit) => exit.at.file === at.file);
  if (hasSteps(attempt) || !last?.summary || last.speaker !== speaker) return undefined;
  const hasOwnError = attempt.troubles.some(
    (trouble) => isOwnCrash(trouble) && trouble.at.file === at.file && trouble.at.line > last.at.line,
  );
  return hasOwnError ? last : undefined;
}

/**
 * Decides where one start of the job ends and the next begins. No line need say so: torchrun prints only
 * that a worker failed, and a requeued job just goes back some steps.
 */
export class AttemptList {
  readonly all: Attempt[] = [];
  #voices = new Voices();
  #files = new Set<string>();
  /** A start that counts only if the steps after it show a restart. */
  #banner: (StartEvent & EventOrigin) | undefined;
  /** The first time since that start, whose own line may have none. */
  #bannerMs: number | null = null;

  /** The first time in each file. */
  readonly #fileStartMs = new Map<string, number>();

  readonly #storage: Storage;

  constructor(storage: Storage, first: Attempt = newAttempt(storage, null)) {
    this.#storage = storage;
    this.all.push(first);
  }

  get current(): Attempt {
    return this.all[this.all.length - 1] as Attempt;
  }

  onClock({ at }: EventOrigin, timeMs: number): void {
    if (!this.#fileStartMs.has(at.file)) this.#fileStartMs.set(at.file, timeMs);
  }

  /** A line had a time, which dates a start that had none. */
  onTime(timeMs: number): void {
    if (this.#banner) this.#bannerMs ??= timeMs;
    else if (this.all.length > 1 && !hasSteps(this.current)) this.current.startMs ??= timeMs;
  }

  #announce(event: StartEvent & EventOrigin): void {
    if (!this.#banner) this.#bannerMs = event.timeMs;
    this.#banner = event;
  }

  onStart(event: StartEvent & EventOrigin): void {
    const { current } = this;
    if (event.attempt !== undefined) {
      if ((current.launcherIndex ?? event.attempt) !== event.attempt) this.open(event);
      this.current.launcherIndex = event.attempt;
    } else if (!this.#follows(event)) {
      if (current.launcherIndex === undefined) this.#announce(event);
      return;
    } else if (hasDied(current) && (current.exits.length > 0 || hasSteps(current))) {
      this.open(event);
    } else if (hasSteps(current) && event.stage === "process") {
      this.#announce(event);
    } else if (current.ticks.tentative && current.records.unnumbered.length === 0) {
      this.discardSteps();
    } else if (hasSteps(current)) {
      this.open(event);
    }
    this.#apply(event);
  }

  onProgress(event: ProgressEvent & EventOrigin): void {
    const { at, speaker } = event;
    if (this.#restartsAt(event, this.#voices.of(at.file, speaker).step)) this.open(event);
    this.#voices.of(at.file, speaker).step = event.step;
    if (at.file !== this.current.stepFile) this.#files.add(at.file);
    if (event.step > (this.current.ticks.lastStep ?? -Infinity)) this.#banner = undefined;
  }

  /** A process that announced itself, or follows one that exited, and then loads a checkpoint has started again. */
  onLoad(event: EventOrigin): void {
    const { current } = this;
    if ((this.#banner || current.exits.length > 0) && hasSteps(current) && this.#follows(event))
      this.open(event);
  }

  /** A record with no step stands in for progress where there is no bar. */
  onUnnumbered(event: AnyRecord): void {
    const { current } = this;
    // Bars are written at once and records may wait in a buffer, until after the crash that followed them.
    const barBefore = this.all.at(-2)?.lastBar?.file === event.at.file;
    if (barBefore && !current.loopStart && current.ticks.length === 0) this.#fold();
    if (this.current.ticks.length > 0 || this.current.barTotal || event.role === "eval") return;
    const advance = (event.epoch?.value ?? Infinity) - (current.records.unnumbered.lastEpoch ?? -Infinity);
    const again = advance === 0 && (this.#banner !== undefined || hasDied(current)) && epochsDiffer(current);
    if (advance < 0 || ((again || current.exits.length > 0) && this.#follows(event))) this.open(event);
    else if (advance > 0 && current.records.unnumbered.length > 0) this.#banner = undefined;
    this.#files.add(event.at.file);
    this.current.stepFile = event.at.file;
  }

  onWorkerExit(event: WorkerExitEvent & EventOrigin): void {
    const { current } = this;
    if (event.summary) {
      // The summary is of the attempt that the launcher last saw fail, so what came since was late output.
      const failedBefore = this.all.at(-2)?.exits.some(({ pid }) => pid === event.pid);
      if (failedBefore && current.exits.every(({ summary }) => summary) && current.ticks.length === 0)
        this.#fold();
    } else {
      // A launcher reports one failed worker per attempt.
      const earlier = current.exits.find(
        ({ summary, speaker, at }) => !summary && speaker === event.speaker && at.file === event.at.file,
      );
      const relaunch = earlier && summaryBeforeRelaunch(current, event);
      if (earlier && earlier.pid !== event.pid && (earlier.launcher === event.launcher || relaunch)) {
        const { at } =
          relaunch ??
          current.exits.findLast(
            (exit) => exit.at.file === event.at.file && exit.launcher === event.launcher,
          ) ??
          earlier;
        const since = current.troubles.filter(
          (trouble) => trouble.at.file === at.file && trouble.at.line > at.line,
        );
        current.troubles = current.troubles.filter((trouble) => !since.includes(trouble));
        this.open(since[0] ?? event);
        this.current.troubles = since;
      }
    }
    if (this.current.exits.length < MAX_EXITS) this.current.exits.push(event);
  }

  /** What was taken for this attempt's steps was something else. */
  discardSteps(): void {
    Object.assign(this.current, noSteps(this.#storage), { totalSteps: null });
    this.#voices = new Voices();
  }

  /** Hands the latest attempt over to a new list, as the first of another job. */
  splitOff(): AttemptList {
    const next = new AttemptList(this.#storage, this.all.pop());
    [next.#voices, next.#files] = [this.#voices, this.#files];
    this.#voices = new Voices();
    this.#files = new Set([this.current.stepFile ?? ""]);
    return next;
  }

  /** Whether an event is known to come after the attempt's steps: of two files with no clock, neither does. */
  #follows({ at, timeMs }: EventOrigin): boolean {
    return this.#files.size === 0 || this.#files.has(at.file) || timeMs !== null;
  }

  #restartsAt(event: ProgressEvent & EventOrigin, ownLast: number | undefined): boolean {
    const { current } = this;
    const { ticks } = current;
    const { lastStep } = ticks;
    // A bar that starts again says so itself, and its last drawing can follow the crash.
    const exited = current.exits.length > 0 && !event.bar && this.#follows(event);
    if (lastStep === null || exited) return exited;
    const sameFile = event.at.file === current.stepFile;
    // A line that counts to another total, and is not simply the next, is of another start.
    const isOtherTotal = differ(event.total, current.totalSteps);
    if (isOtherTotal && sameFile && !event.bar && !current.lastBar && event.step !== lastStep + ticks.stride)
      return true;
    const newFile = !sameFile && !this.#files.has(event.at.file) && current.launcherIndex === undefined;
    const announced = this.#banner !== undefined;
    if (event.step > lastStep)
      return newFile ? announced || hasDied(current) : announced && ownLast === undefined;
    if (newFile && (event.timeMs === null || ticks.lastMs === null)) return true;
    if (sameFile && !announced && isLateCopy(current, event)) return false;
    const { stride } = ticks;
    // Ranks that share a prefix may print a step out of turn.
    if (ownLast !== undefined) return ownLast - event.step > (announced || hasDied(current) ? 0 : stride);
    if (current.launcherIndex !== undefined) return false;
    // Another rank's first line can be as late as its buffer makes it.
    if (event.step === ticks.firstStep && !newFile) return announced && hasDied(current);
    return lastStep - event.step > 2 * stride || (newFile && hasDied(current));
  }

  /** Begins the next attempt. */
  open({ at, timeMs }: EventOrigin): void {
    const banner = this.#banner;
    const { launcherIndex } = this.current;
    // A file that begins after the attempt before had made its last step is the new attempt's own.
    const fileMs = this.#files.has(at.file) ? -Infinity : (this.#fileStartMs.get(at.file) ?? -Infinity);
    const { unnumbered } = this.current.records;
    const lastMs = this.current.ticks.lastMs ?? unnumbered.timesMs.known(unnumbered.length - 1) ?? Infinity;
    const startMs = fileMs > lastMs ? fileMs : ((banner && this.#bannerMs) ?? timeMs);
    this.all.push({ ...newAttempt(this.#storage, startMs), launcherIndex });
    this.#voices = new Voices();
    this.#files = new Set();
    this.#banner = undefined;
    if (banner) this.#apply(banner);
  }

  /** Begins an attempt that xtrain started. Its launcher counts anew. */
  onRestart(event: EventOrigin): void {
    this.#banner = undefined;
    this.open(event);
    Object.assign(this.current, { isRestart: true, startMs: event.timeMs, launcherIndex: undefined });
  }

  #apply(event: StartEvent & EventOrigin): void {
    const { current } = this;
    // A bar has no timestamp, but the line that announced the loop just before it may have one.
    if (event.stage === "loop")
      current.loopStart = { ...event, timeMs: event.timeMs ?? current.loopStart?.timeMs ?? null };
    current.barTotal = event.bar?.total ?? current.barTotal;
    current.resumedFrom = event.resumedFrom ?? current.resumedFrom;
  }

  /** The current attempt was only late output of the one before. */
  #fold(): void {
    if (this.current.isRestart) return;
    const late = this.all.pop() as Attempt;
    this.current.records.append(late.records);
    this.current.troubles.push(...late.troubles);
    this.current.exits.push(...late.exits);
  }
}
