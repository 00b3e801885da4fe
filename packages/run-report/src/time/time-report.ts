import type { Phase } from "@x/train-logs";
import type { SettledAttempt } from "../attempts/settle-attempts.js";
import type { Timer } from "../attempts/timer-log.js";
import type { Bucket, Interval, TimeReport } from "../report.js";
import { toReportSeries } from "../series/report-series.js";
import { round, sum } from "../statistics.js";
import type { Ledger } from "./build-ledger.js";
import type { StepTimes } from "./step-times.js";

const MAX_INTERVALS = 5000;
/** A bucket with more than this share estimated is called an estimate. */
const ESTIMATED_SHARE = 0.05;

const msOf = ({ fromSeconds, toSeconds }: Interval): number =>
  Math.round(toSeconds * 1000) - Math.round(fromSeconds * 1000);

function bucketsOf(intervals: readonly Interval[]): TimeReport["buckets"] {
  const totals = new Map<Bucket, { ms: number; estimatedMs: number }>();
  for (const interval of intervals) {
    const total = totals.get(interval.bucket) ?? { ms: 0, estimatedMs: 0 };
    total.ms += msOf(interval);
    total.estimatedMs += interval.basis === "estimated" ? msOf(interval) : 0;
    totals.set(interval.bucket, total);
  }
  const entries = [...totals].map(([bucket, { ms, estimatedMs }]) => [
    bucket,
    {
      seconds: ms / 1000,
      basis: estimatedMs > ESTIMATED_SHARE * ms ? "estimated" : "measured",
    },
  ]);
  return Object.fromEntries(entries);
}

function timersOf(
  attempts: readonly SettledAttempt[],
  { byTimer, medianSeconds }: StepTimes,
): Pick<TimeReport, "stepSeconds" | "medianStepSeconds" | "phases" | "otherSeconds" | "byStep"> {
  const totals = new Map<Timer, number>();
  let outside = 0;
  for (const [timer, { totalSeconds, outsideSeconds }] of attempts.flatMap(({ timers }) => [
    ...timers.byName,
  ])) {
    totals.set(timer, (totals.get(timer) ?? 0) + totalSeconds);
    outside += outsideSeconds;
  }
  const { step = null, ...phases } = Object.fromEntries(
    [...totals].map(([timer, seconds]) => [timer, round(seconds, 3)]),
  );
  const inside = sum(Object.values(phases)) - outside;
  return {
    stepSeconds: step,
    medianStepSeconds: medianSeconds > 0 ? round(medianSeconds, 6) : null,
    otherSeconds: step === null || inside <= 0 ? null : round(Math.max(0, step - inside), 3),
    phases: phases as Partial<Record<Phase, number>>,
    byStep: toReportSeries(byTimer, () => true),
  };
}

export function timeReport(
  ledger: Ledger | undefined,
  attempts: readonly SettledAttempt[],
  stepTimes: StepTimes,
): TimeReport {
  const intervals = ledger?.intervals.filter((interval) => msOf(interval) > 0) ?? [];
  const wallSeconds = intervals.length > 0 ? round(intervals.at(-1)?.toSeconds ?? 0, 3) : null;
  const buckets = bucketsOf(intervals);
  const seconds = (...names: Bucket[]): number =>
    names.reduce((total, name) => total + (buckets[name]?.seconds ?? 0), 0);
  // With no step in sight, time that is unknown may have been productive.
  const canTell =
    wallSeconds !== null && (seconds("productive", "lost_work") > 0 || seconds("unknown") === 0);
  const share = (part: number, less = 0): number | null =>
    canTell && wallSeconds > less ? part / (wallSeconds - less) : null;
  const longest = new Set(
    intervals.length > MAX_INTERVALS
      ? intervals.toSorted((a, b) => msOf(b) - msOf(a)).slice(0, MAX_INTERVALS)
      : intervals,
  );
  return {
    wallSeconds,
    covers: wallSeconds === null ? null : (ledger?.covers ?? null),
    startedAtMs: wallSeconds === null ? null : (ledger?.startedAtMs ?? null),
    goodput: share(seconds("productive")),
    runtimeGoodput: share(seconds("productive"), seconds("down")),
    goodputAtMost: share(seconds("productive", "unknown", "stall", "warmup")),
    buckets,
    timeline: intervals
      .filter((interval) => longest.has(interval))
      .map((interval) => ({
        ...interval,
        fromSeconds: round(interval.fromSeconds, 3),
        toSeconds: round(interval.toSeconds, 3),
      })),
    ...timersOf(attempts, stepTimes),
  };
}
