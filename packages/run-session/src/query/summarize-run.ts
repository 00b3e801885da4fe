import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import {
  countRestarts,
  type Failure,
  judgedSeries,
  type RunResult,
  type Series,
  toValue,
} from "@x/run-report";
import { describeCause } from "@x/run-view";
import { type KnownError, SHARED_SERIES } from "@x/train-logs";
import { clip } from "@x/user-text";
import type { RunSession } from "../run-session.js";
import { metricsOf } from "./series-of.js";
import type { RunDetail, RunNotes, RunSummary, SeriesSummary } from "./types.js";

/** The part of a run's row that its logs decide, and that can be cached. */
export type RunFacts = Omit<RunSummary, "id" | "name" | "updatedAt" | keyof RunNotes>;
export type RunOutline = Omit<RunDetail, keyof RunSummary>;

/** 1 where more is better. */
export const DIRECTIONS: Readonly<Record<string, 1 | -1>> = {
  eval_loss: -1,
  reward: 1,
  loss: -1,
  tokens_per_second: 1,
};
const MAX_MESSAGE_COLUMNS = 300;

/** Changes whenever xtrain is built or installed, or a team's errors change, so that a better reader improves old runs. */
export function buildTag(knownErrors: readonly KnownError[] = []): string {
  const errors = JSON.stringify(knownErrors, (_, value) => (value instanceof RegExp ? String(value) : value));
  return `${statSync(import.meta.filename).ctimeMs}-${createHash("sha256").update(errors).digest("hex").slice(0, 8)}`;
}

function summarizeSeries({ steps, values, length }: Series, direction: number | undefined): SeriesSummary {
  let best = -1;
  for (let at = 0; direction && at < length; at++) {
    const value = values[at] as number;
    if (Number.isFinite(value) && (best < 0 || direction * (value - (values[best] as number)) > 0)) best = at;
  }
  return {
    last: toValue(values[length - 1] as number),
    lastStep: steps[length - 1] as number,
    firstStep: steps[0],
    ...(best >= 0 && { best: values[best], bestStep: steps[best] }),
  };
}

/** "exception" would be the title of half of all failures. */
function titleOf(failure: Failure): string {
  const words = describeCause({ ...failure, rank: null }).replace(/, rank unknown$/, "");
  if (words !== "exception") return words;
  return failure.id ?? /^(?:\w+\.)*(\w{1,60})(?::|$)/.exec(failure.message)?.[1] ?? words;
}

const summaries = new WeakMap<RunResult, RunSummary["values"]>();

function valuesOf(result: RunResult): RunSummary["values"] {
  const { report, series } = result;
  const values =
    summaries.get(result) ??
    Object.fromEntries(
      SHARED_SERIES.flatMap((name) => {
        const points = series.get(name);
        if (!points?.length) return [];
        const summary = summarizeSeries(judgedSeries(name, points, report.failure), DIRECTIONS[name]);
        const isByTime = report.seriesByTime?.includes(name);
        return [[name, isByTime ? { last: summary.last, lastStep: null, best: summary.best } : summary]];
      }),
    );
  summaries.set(result, values);
  return values;
}

/** A run's row in a list, as of the session's last refresh. */
export function summarizeRun(session: RunSession): RunFacts {
  const result = session.result();
  const { report } = result;
  const { status, failure, steps, time } = report;
  const stalled = session.stall() !== undefined;
  const finding = failure ? undefined : report.findings.find(({ severity }) => severity !== "info");
  return {
    status,
    stalled,
    verdict: stalled ? "stalled" : status,
    cause: failure && {
      kind: failure.kind,
      id: failure.id ?? null,
      title: titleOf(failure),
      message: clip(failure.message, MAX_MESSAGE_COLUMNS),
      rank: failure.rank,
      step: failure.lastStep,
    },
    finding: finding ? { id: finding.id, severity: finding.severity, summary: finding.summary } : null,
    trainer: report.trainer,
    step: steps.last,
    totalSteps: steps.total,
    values: valuesOf(result),
    goodput: time.goodput,
    stepSeconds: time.medianStepSeconds,
    durationSeconds: time.wallSeconds,
    gpuHours: report.gpus?.hours ?? null,
    restarts: countRestarts(report),
    settings: report.config ?? {},
    startedAt:
      session.isStamped && time.startedAtMs !== null ? new Date(time.startedAtMs).toISOString() : null,
  };
}

const outlines = new WeakMap<RunResult, RunOutline>();

export function outlineOf(result: RunResult): RunOutline {
  const { steps } = result;
  const outline = outlines.get(result) ?? {
    metrics: metricsOf(result),
    hasClock: steps.clock.length > 0,
    marks: steps.marks(),
  };
  outlines.set(result, outline);
  return outline;
}
