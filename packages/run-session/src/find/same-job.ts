import type { LaunchName } from "./file-names.js";
import type { Outline } from "./skim.js";

/** The files that one launch wrote for certain, such as a job's `.out` and `.err`, or one metrics file. */
export interface Launch extends Outline {
  paths: string[];
  name: LaunchName;
  /** When its first file was made, where the file system tells, and when any was last written. */
  createdMs: number | undefined;
  writtenMs: number;
  /** The step from which its part of the job ran. A log with no steps gets that of the log that it belongs with. */
  fromStep: number;
}

const [SECOND_MS, MINUTE_MS, HOUR_MS] = [1000, 60_000, 3_600_000];

/** How long after the end of one the other began: 0 or less if they overlap, and undefined if nothing tells. */
export function gapMs(a: Launch, b: Launch): number | undefined {
  if (a.printed && b.printed)
    return Math.max(a.printed.fromMs - b.printed.toMs, b.printed.fromMs - a.printed.toMs);
  if (a.createdMs === undefined || b.createdMs === undefined) return undefined;
  return Math.max(a.createdMs - b.writtenMs, b.createdMs - a.writtenMs);
}

const overlapInPrint = (a: Launch, b: Launch): boolean =>
  Boolean(a.printed && b.printed) && (gapMs(a, b) ?? 0) <= 0;
const isWithin = ({ printed: a }: Launch, { printed: b }: Launch): boolean =>
  a !== undefined && b !== undefined && a.fromMs >= b.fromMs && a.toMs <= b.toMs;
const differ = <T>(a: T | null | undefined, b: T | null | undefined): boolean =>
  a != null && b != null && a !== b;
const knownTrainer = ({ trainer }: Outline): string | null => (trainer === "generic" ? null : trainer);
const haveOtherIds = (a: Launch, b: Launch): boolean => differ(a.name.jobId, b.name.jobId);

function contradict(a: Outline, b: Outline): boolean {
  return differ(knownTrainer(a), knownTrainer(b)) || differ(a.steps?.total, b.steps?.total);
}

/** Whether two curves agree, within the rounding of a printed value; undefined if they share no step. */
export function curvesAgree({ curve: a }: Outline, { curve: b }: Outline): boolean | undefined {
  if (!a || a.name !== b?.name) return undefined;
  let shared = 0;
  for (const [step, value] of a.values) {
    const other = b.values.get(step);
    if (other === undefined) continue;
    const decimals = Math.min(...[value, other].map((each) => String(each).split(".")[1]?.length ?? 0));
    const slack = Math.min(0.6 * 10 ** -decimals, 0.02 * Math.abs(value) + 1e-4);
    if (!(Math.abs(value - other) <= slack || Object.is(value, other))) return false;
    shared++;
  }
  return shared > 0 ? true : undefined;
}

/** Two nodes that print the same steps, or one output that was saved twice. */
function areCopies(a: Launch, b: Launch, together: boolean): boolean {
  if (
    !a.steps ||
    !b.steps ||
    haveOtherIds(a, b) ||
    (gapMs(a, b) ?? 0) > (a.printed && b.printed ? 5 * SECOND_MS : HOUR_MS)
  )
    return false;
  // With the same seed, another run has the same losses, and in a sweep the same times too.
  const areNamedAlike =
    a.name.shape === b.name.shape && (a.name.dir === b.name.dir || (a.printed && b.printed));
  const isSchedulersCopy = (a.name.jobId === undefined) !== (b.name.jobId === undefined);
  const endedAlike = a.status !== "unknown" && a.status === b.status && (isWithin(a, b) || isWithin(b, a));
  // Two runs of one script would both print the times of their steps, or neither.
  const isStampedCopy = a.name.dir === b.name.dir && a.hasTimedSteps !== b.hasTimedSteps;
  if (!together && !areNamedAlike && !isSchedulersCopy && !isStampedCopy && !endedAlike) return false;
  const areRunning = a.status === "unknown" && b.status === "unknown";
  const endAlike = areRunning
    ? a.steps.last === b.steps.last || Math.abs(a.writtenMs - b.writtenMs) < MINUTE_MS
    : Math.abs(a.steps.last - b.steps.last) <= a.steps.stride &&
      (a.status === b.status || a.status === "unknown" || b.status === "unknown");
  return endAlike && curvesAgree(a, b) === true;
}

/** A launcher's own log lies above the folder of its workers' logs. */
function launches(a: Launch, b: Launch): boolean {
  const isAbove = a.name.dir === "." || `${b.name.dir}/`.startsWith(`${a.name.dir}/`);
  return b.name.isTorchrunFolder && !a.name.isTorchrunFolder && isAbove;
}

/** Whether two launches are ranks, nodes or helpers of one job, or attempts that are named as such. */
export function belongTogether(a: Launch, b: Launch, together: boolean): boolean {
  if (contradict(a, b) || (haveOtherIds(a, b) && a.name.attempts !== b.name.attempts)) return false;
  if (areCopies(a, b, together)) return true;
  const [gap, oneHasNoSteps] = [gapMs(a, b) ?? 0, !a.steps || !b.steps];
  // Every launch of torchrun gets a folder like the others.
  if (a.name.isTorchrunFolder && b.name.isTorchrunFolder)
    return a.name.ranks === b.name.ranks && gap <= 0 && (oneHasNoSteps || overlapInPrint(a, b));
  // A rank's file may be left over from an earlier job that had more ranks.
  if (a.name.ranks === b.name.ranks) return gap < HOUR_MS;
  if (a.name.attempts === b.name.attempts) return true;
  if (a.name.jobId !== undefined && a.name.jobId === b.name.jobId) return true;
  if (launches(a, b) || launches(b, a)) return gap < MINUTE_MS && curvesAgree(a, b) !== false;
  if (!oneHasNoSteps || a.name.dir !== b.name.dir || gap > MINUTE_MS) return false;
  const [quiet, other] = a.steps ? [b, a] : [a, b];
  if (quiet.name.isHelper || other.name.isHelper) return true;
  // Ranks die together.
  const endTogether =
    overlapInPrint(a, b) && Math.abs((a.printed?.toMs ?? 0) - (b.printed?.toMs ?? 0)) < MINUTE_MS;
  const namesOtherRank = (quiet.failure?.rank ?? 0) > 0 && quiet.failure?.rank !== other.failure?.rank;
  return a.name.shape === b.name.shape ? namesOtherRank || endTogether : namesOtherRank && endTogether;
}

/** How well `later` fits as a resume of `earlier`, where less is better; undefined if it cannot be one. */
export function resumeMisfit(earlier: Launch, later: Launch): number | undefined {
  const [before, after] = [earlier.steps, later.steps];
  if (!before || !after || after.from === 0 || differ(knownTrainer(earlier), knownTrainer(later)))
    return undefined;
  if (after.from < before.from || after.from > before.last + before.stride) return undefined;
  if (earlier.printed && later.printed && later.printed.fromMs < earlier.printed.toMs - MINUTE_MS)
    return undefined;
  // A job that has finished goes on only if it is given more steps.
  const isExtended = after.from >= before.last - before.stride && after.last > before.last;
  if (earlier.status === "succeeded" ? !isExtended : differ(before.total, after.total)) return undefined;

  const [step, value] = later.curve?.values.entries().next().value ?? [];
  const there = [...(earlier.curve?.values ?? [])].findLast(([each]) => each <= (step ?? 0))?.[1];
  const jump = Math.abs((value ?? Number.NaN) - (there ?? Number.NaN)) / Math.abs(there ?? 1);
  return (
    Number(earlier.name.dir !== later.name.dir) +
    Number(earlier.name.shape !== later.name.shape) +
    (Number.isNaN(jump) ? 1 : Math.min(jump, 1))
  );
}

/** For files that the user named as one job. */
export function arePlainlyDifferent(earlier: Launch, later: Launch): boolean {
  if (contradict(earlier, later)) return true;
  if (!earlier.steps || !later.steps) return haveOtherIds(earlier, later) && earlier.status === "succeeded";
  return overlapInPrint(earlier, later)
    ? haveOtherIds(earlier, later)
    : earlier.status === "succeeded" && later.steps.from === 0;
}

const IMPORT_ERROR = /^(?:ModuleNotFound|Import|Syntax|Indentation|Tab)Error\b/;

/** A log that shows only a crash has no values to compare, so the crash and the files' times must tell. */
function crashedApart(metrics: Launch, { failure, steps, createdMs, writtenMs }: Launch): boolean {
  if (steps || !failure) return false;
  const atTopLevel = failure.evidence.some(({ text }) => /line \d+(?:, in <module>)?$/.test(text));
  if (atTopLevel && IMPORT_ERROR.test(failure.message)) return true;
  if (createdMs === undefined) return false;
  const isBefore = (timeMs = Infinity): boolean => timeMs < createdMs - 2 * SECOND_MS;
  return (
    isBefore(metrics.writtenMs) ||
    (isBefore(metrics.createdMs) && metrics.writtenMs > writtenMs + 2 * SECOND_MS)
  );
}

/** Whether a metrics file is this log's own, and not left over from another job in the same folder. */
export function metricsFit(metrics: Launch, log: Launch): boolean {
  const agree = curvesAgree(metrics, log);
  if (log.isOtherWork || agree === false || differ(metrics.steps?.total, log.steps?.total)) return false;
  if (crashedApart(metrics, log)) return false;
  // A job may wait a long time between its last step and the error of a hang.
  const silenceMs =
    log.failure && log.failure.kind !== "exception" && log.failure.kind !== "cuda_oom"
      ? HOUR_MS
      : 10 * MINUTE_MS;
  const { fromMs = 0, toMs = 0 } = log.printed ?? {};
  const earliestMs = Math.max((log.createdMs ?? 0) - MINUTE_MS, log.writtenMs - (toMs - fromMs) - silenceMs);
  const isOlder = metrics.writtenMs < earliestMs;
  const hasEnded = log.status !== "unknown";
  const isNewer = hasEnded && metrics.writtenMs > log.writtenMs + HOUR_MS;
  if (!metrics.steps || !log.steps) return !isOlder && !isNewer;
  // With the same seed, another run of the script has the same losses.
  const goesFurther =
    metrics.steps.last > log.steps.last + 2 * Math.max(log.steps.stride, metrics.steps.stride);
  // A log that ran to its end is not the start of a run that planned more steps.
  if (goesFurther && log.status === "succeeded" && metrics.steps.total !== null) return false;
  if (goesFurther && (isOlder || (hasEnded && (agree || isNewer)))) return false;
  return agree === true || (!isOlder && !isNewer);
}
