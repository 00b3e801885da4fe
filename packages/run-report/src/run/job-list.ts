import type { EventOrigin, ProgressEvent, RunEvent, Trainer } from "@x/train-logs";
import { type Attempt, differ, hasDied, hasSteps } from "../attempts/attempt.js";
import type { Storage } from "../series/storage.js";
import { Job } from "./job.js";

type Progress = ProgressEvent & EventOrigin;

/** So many jobs may write to one file at a time. */
const MAX_SIDE_BY_SIDE = 8;

const isFinished = ({ finish, ticks, totalSteps }: Attempt): boolean =>
  finish !== undefined || (ticks.lastStep !== null && ticks.lastStep === totalSteps && !ticks.tentative);

/** Whether a step is the attempt's next one, or nearly. */
function goesOn(attempt: Attempt, { step, total, at }: Progress): boolean {
  const ahead = step - (attempt.ticks.lastStep ?? Infinity);
  // One line shows no interval, but the first is at most that far from the start.
  const stride = attempt.ticks.length > 1 ? attempt.ticks.stride : Math.max(1, attempt.ticks.lastStep ?? 1);
  const isNext = ahead > 0 && (ahead <= 2 * stride || attempt.ticks.length === 1);
  return isNext && at.file === attempt.stepFile && !differ(total, attempt.totalSteps);
}

/** What looked like a restart was another job's first line, if the attempt before it goes on. */
function earlierGoesOn({ attempts: { all, current } }: Job, event: Progress): boolean {
  const earlier = all[all.length - 2];
  const { lastStep, stride } = current.ticks;
  if (!earlier || current.isRestart || lastStep === null || current.resumedFrom !== undefined) return false;
  if (!goesOn(earlier, event) || hasDied(earlier) || isFinished(earlier)) return false;
  if (differ(event.total, current.totalSteps)) return true;
  // A real restart may catch up with a jump, as a bar skips drawings, or a job logs by the clock.
  const isExact = event.step === (earlier.ticks.lastStep ?? 0) + earlier.ticks.stride;
  return (
    !event.bar && Math.abs(event.step - lastStep) > (isExact ? 2 : 4) * Math.max(stride, earlier.ticks.stride)
  );
}

/** Whether the latest attempt began afresh, after one that had finished or that ran something else. */
function beginsAfresh({ attempts: { all, current } }: Job): boolean {
  const earlier = all.findLast((attempt) => attempt !== current && hasSteps(attempt));
  if (!earlier || current.resumedFrom || current.isRestart) return false;
  const sameFile = current.stepFile === earlier.stepFile;
  const isOther =
    differ(current.totalSteps, earlier.totalSteps) || (sameFile && differ(current.trainer, earlier.trainer));
  // Of two files with no clock, the second may be another rank's.
  if (!sameFile && current.startMs === null && !isOther) return false;

  const placeOf = ({ ticks, records: { unnumbered } }: Attempt, first: boolean): number =>
    current.ticks.length > 0
      ? ticks.steps.get(first ? 0 : ticks.length - 1)
      : unnumbered.epochs.get(first ? 0 : unnumbered.length - 1);
  const [began, earlierBegan] = [placeOf(current, true), placeOf(all.find(hasSteps) ?? earlier, true)];
  const fromStart = began <= earlierBegan || current.ticks.firstStep === 1;
  return isFinished(earlier) ? fromStart || began <= placeOf(earlier, false) / 2 : isOther && fromStart;
}

/** Tells apart the jobs in one stream of events: one after another, as in a log that is appended to, or at once. */
export class JobList {
  readonly all: Job[];
  /** The job that printed a step last. Lines that name no step are taken for its own. */
  current: Job;
  /** Jobs before this index can print no more. */
  #firstOpen = 0;
  #judged: Attempt | undefined;
  readonly #trainers = new Map<string, Trainer>();
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
    this.current = new Job(storage);
    this.all = [this.current];
  }

  /** The job that a report is about. While several are running, that is the newest, and not each in turn. */
  last(isLive: boolean): Job {
    const newest = this.all[this.all.length - 1] as Job;
    return isLive && this.#others().includes(newest) ? newest : this.current;
  }

  add(event: RunEvent, recordIndex: number): void {
    const { type } = event;
    if (type === "new-job") this.#onNewJob();
    else if (type === "trainer") this.#onTrainer(event);
    else if (type === "progress" && (this.all.length > 1 || this.current.attempts.all.length > 1))
      this.current = this.#jobOf(event);
    const isRecord = (type === "row" || type === "record") && this.all.length > 1;
    (isRecord ? this.#jobAt(event.step) : this.current).add(event, recordIndex);

    const { all, current } = this.current.attempts;
    if (all.length === 1 || current === this.#judged) return;
    // A bar that has logged nothing may be an evaluation's or an upload's.
    if (!hasSteps(current) || (current.ticks.tentative && current.records.isEmpty)) return;
    this.#judged = current;
    if (beginsAfresh(this.current)) this.current = this.#splitOff(this.current, event);
  }

  #onNewJob(): void {
    this.#firstOpen = this.all.length;
    this.#trainers.clear();
    this.current = new Job(this.#storage);
    this.all.push(this.current);
  }

  #onTrainer(event: Extract<RunEvent, { type: "trainer" }>): void {
    const { trainer, replaces, at } = event;
    const before = this.#trainers.get(at.file);
    this.#trainers.set(at.file, trainer);
    if (replaces || before === undefined || before === trainer) return;
    const known = this.#others().findLast((job) => job.trainer === trainer);
    if (known) this.current = known;
    // A trainer's first lines may be read as a plain loop's.
    else if (before !== "generic" && this.current.attempts.all.some(hasSteps)) {
      if (hasSteps(this.current.attempts.current)) this.current.attempts.open(event);
      this.current = this.#splitOff(this.current, event);
      this.current.trainer = trainer;
    }
  }

  /** The other jobs that may still be running. */
  #others(): Job[] {
    return this.all
      .slice(Math.max(this.#firstOpen, this.all.length - MAX_SIDE_BY_SIDE))
      .filter(
        (job) => job !== this.current && !isFinished(job.attempts.current) && !hasDied(job.attempts.current),
      );
  }

  #jobOf(event: Progress): Job {
    const { current } = this;
    const { ticks } = current.attempts.current;
    if (ticks.length === 0 || (ticks.length > 1 && goesOn(current.attempts.current, event))) return current;
    const jobs = [current, ...this.#others().filter(({ trainer }) => trainer === current.trainer)];
    for (const job of jobs) {
      if (!earlierGoesOn(job, event)) continue;
      this.#splitOff(job, event);
      return job;
    }
    // Of those that the step can follow, the nearest.
    const lastOf = (job: Job): number => job.attempts.current.ticks.lastStep ?? 0;
    const fitting = jobs.filter((job) => goesOn(job.attempts.current, event));
    const isRepeat = event.step === ticks.lastStep && !differ(event.total, current.totalSteps);
    const [nearest = current] = fitting.sort((a, b) => lastOf(b) - lastOf(a));
    return isRepeat && nearest.attempts.current.ticks.length === 1 ? current : nearest;
  }

  /** A format may hold a step's values back until after another job's line. */
  #jobAt(step: number | null): Job {
    const isAt = (job: Job): boolean => job.attempts.current.ticks.lastStep === step;
    return step === null || isAt(this.current) ? this.current : (this.#others().find(isAt) ?? this.current);
  }

  #splitOff(job: Job, origin: EventOrigin): Job {
    this.all.push(job.splitOff(origin));
    return this.all[this.all.length - 1] as Job;
  }
}
