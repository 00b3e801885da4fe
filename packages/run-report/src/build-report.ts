import { countRedone } from "./attempts/count-redone.js";
import { joinAttempts, type SettledAttempt } from "./attempts/settle-attempts.js";
import { timeRecoveries } from "./attempts/time-recoveries.js";
import { diagnose } from "./diagnosis/diagnose.js";
import { withStops } from "./diagnosis/with-stops.js";
import { findAll } from "./findings/findings.js";
import type { InsideLog } from "./inside/inside-log.js";
import { maskAll } from "./mask-all.js";
import type { OtherJob, Report } from "./report.js";
import type { RunState } from "./run/run-state.js";
import { toReportSeries } from "./series/report-series.js";
import type { Series } from "./series/series.js";
import type { TimedSeries } from "./series/timed-series.js";
import type { SettledRun } from "./sources/settled-run.js";
import { StepIndex } from "./steps/step-index.js";
import { buildLedger, type Diagnosed } from "./time/build-ledger.js";
import { stepTimesOf } from "./time/step-times.js";
import { timeReport } from "./time/time-report.js";

export interface RunResult {
  report: Report;
  /** Each is read from the columns when it is asked for, so go through them one at a time. */
  series: ReadonlyMap<string, Series>;
  /** Every point of `report.time.byStep`. */
  timers: ReadonlyMap<string, Series>;
  steps: StepIndex;
}

export interface ReportOptions {
  /** For a source that is still being written: the time now, up to which the ledger then runs. */
  liveAtMs?: number;
}

function statusOf(run: RunState, { diagnosis }: Diagnosed, live: boolean): Report["status"] {
  // A launched job is running until it exits: it may yet restart. Of a bare log, only the lines can tell.
  if (live && !run.exit && (run.launchMs !== null || !(diagnosis.died || diagnosis.finished)))
    return "running";
  if (diagnosis.failure) return "failed";
  // A job can still fail after its last step, and nobody saw this one end.
  if (!run.exit && run.observations.some(({ of }) => of === "recording-stopped")) return "unknown";
  return diagnosis.finished || run.exit?.code === 0 ? "succeeded" : "unknown";
}

function stepsOf(run: RunState, attempts: readonly SettledAttempt[]): Report["steps"] {
  const last = attempts.findLast(({ lastStep }) => lastStep !== null);
  const bases = attempts.map(({ basis }) => basis);
  const bySummary = last?.raw.finish && last.basis === "derived" ? last.lastStep : null;
  const stepless = attempts.every(({ ticks, series }) => ticks.length === 0 && series.size === 0);
  return {
    last: last?.lastStep ?? null,
    total: (stepless && !attempts.at(-1)?.raw.barTotal ? run.plannedSteps : run.totalSteps) ?? bySummary,
    ...countRedone(attempts),
    basis:
      stepless || bases.includes("ordinal") ? "ordinal" : bases.includes("derived") ? "derived" : "printed",
  };
}

const diagnoseAll = ({ run, attempts }: SettledRun): Diagnosed[] =>
  attempts.map((attempt) => ({
    attempt,
    diagnosis: diagnose(attempt, attempts, run),
  }));

function describeOther(job: SettledRun): OtherJob[] {
  const last = diagnoseAll(job).at(-1) as Diagnosed;
  const { failure } = last.diagnosis;
  const at = job.attempts.find(({ ticks }) => ticks.length > 0)?.ticks.evidence(0) ?? failure?.evidence[0];
  const { last: lastStep, total: totalSteps } = stepsOf(job.run, job.attempts);
  return at
    ? [
        {
          at,
          trainer: job.run.trainer,
          status: statusOf(job.run, last, false),
          failure,
          lastStep,
          totalSteps,
        },
      ]
    : [];
}

export function buildResult(
  job: SettledRun,
  others: readonly SettledRun[],
  { timed, inside }: { timed: TimedSeries; inside: InsideLog },
  { liveAtMs }: ReportOptions,
): RunResult {
  const { run } = job;
  const settled = withStops(job);
  const attempts = diagnoseAll({ run, attempts: settled });
  const last = attempts.at(-1) as Diagnosed;
  const status = statusOf(run, last, liveAtMs !== undefined);
  const ledger = buildLedger(run, attempts, status === "running" ? liveAtMs : undefined);
  const stepTimes = stepTimesOf(settled, ledger);
  const series = joinAttempts(settled, (attempt) => attempt.series);
  const { all, byTime } = timed.after(series);
  const otherJobs = others.flatMap(describeOther);
  const time = timeReport(ledger, settled, stepTimes);
  const recoveries = timeRecoveries(run, attempts, ledger);
  const report: Omit<Report, "findings"> = {
    schemaVersion: 1,
    trainer: run.trainer,
    status,
    failure: last.diagnosis.failure,
    attempts: attempts.map(
      ({ attempt: { resumedFrom, lastStep, slack }, diagnosis: { failure, finished } }, index) => ({
        failure,
        resumedFrom: resumedFrom === null ? null : Math.max(0, resumedFrom),
        firstStep: resumedFrom === null || lastStep === null ? null : Math.min(resumedFrom + 1, lastStep),
        lastStep,
        ...(slack.resumedFrom > 0 && { resumedAtMost: (resumedFrom ?? 0) + slack.resumedFrom }),
        ...recoveries[index],
        ...(finished && !failure && index < attempts.length - 1 && { finished }),
      }),
    ),
    ...(otherJobs.length > 0 && { otherJobs }),
    exit: run.exit ? { code: run.exit.code, signal: run.exit.signal } : null,
    steps: stepsOf(run, settled),
    time,
    series: toReportSeries(all),
    ...inside.report(time),
    refit: run.refits.report(),
    metrics: run.metrics.report(),
  };
  const findings = findAll({ report, run, inside, attempts, ledger, series, timers: stepTimes.byTimer });
  // Those two parts hold only numbers, and names that were masked when they were first stored.
  const masked = maskAll({ ...report, time: null, series: null, findings });
  const result = {
    report: { ...masked, time, series: report.series, ...(byTime.length > 0 && { seriesByTime: byTime }) },
    series: all,
  };
  return { ...result, timers: stepTimes.byTimer, steps: new StepIndex(result, settled, ledger) };
}
