import type { Bucket, Finding, RefitReport, Report, TimeReport } from "../report.js";
import { fromReportSeries } from "../series/report-series.js";
import { NO_POINTS } from "../series/series.js";
import { SeriesMap } from "../series/series-map.js";
import { sum } from "../statistics.js";
import { change, changesByKey } from "./change.js";
import { compareCurves } from "./compare-curves.js";
import { compareSettings } from "./compare-settings.js";
import { comparePhases, compareStepTime } from "./compare-step-time.js";
import type { Comparison, RunEnd } from "./comparison.js";
import { judgedSeries } from "./judged-series.js";

const HIDDEN_SHARE = 0.1;

function cycleSeconds(refit: RefitReport | null): number | null {
  const ms = refit?.summary[refit.summary.basis]?.cycleMs?.medianMs;
  return ms === undefined ? null : ms / 1000;
}

const stageSeconds = (refit: RefitReport | null): Map<string, number> =>
  new Map(refit?.summary.stages.map(({ stage, maxMs }) => [stage, maxMs / 1000]));

/** A ledger accounts for all of its time, so a bucket that it lacks is empty, unless its unknown time may be that. */
function compareBuckets(a: TimeReport, b: TimeReport): Comparison["buckets"] {
  const names = Object.keys({ ...a.buckets, ...b.buckets }) as Bucket[];
  const seconds = ({ buckets, covers }: TimeReport, other: TimeReport, name: Bucket): number | null => {
    const unseen = covers === null || (covers === "steps" && ["startup", "down", "shutdown"].includes(name));
    const mayHide =
      !["down", "lost_work"].includes(name) &&
      (buckets.unknown?.seconds ?? 0) >
        HIDDEN_SHARE *
          Math.min(
            other.buckets[name]?.seconds ?? 0,
            sum(Object.values(buckets).map((each) => each.seconds)),
          );
    return buckets[name]?.seconds ?? (unseen || mayHide ? null : 0);
  };
  return Object.fromEntries(names.map((name) => [name, change(seconds(a, b, name), seconds(b, a, name))]));
}

const keptSteps = ({ steps, attempts }: Report): number | null =>
  steps.last === null
    ? null
    : steps.last - Math.min(...attempts.map(({ resumedFrom }) => resumedFrom ?? steps.last ?? 0));

function curvesByStep({ series, seriesByTime = [], failure }: Report): SeriesMap {
  const all = fromReportSeries(series).series;
  const names = [...all.keys()].filter((name) => !seriesByTime.includes(name));
  return new SeriesMap(names, (name) => judgedSeries(name, all.get(name) ?? NO_POINTS, failure));
}

const endOf = ({ status, failure, steps }: Report): RunEnd => ({ status, failure, lastStep: steps.last });

const onlyIn = (run: Report, other: Report): Finding[] =>
  run.findings.filter(({ id }) => !other.findings.some((finding) => finding.id === id));

function caveatsOf(a: Report, b: Report): string[] {
  const differ = (read: (report: Report) => unknown): boolean =>
    read(a) !== null && read(b) !== null && read(a) !== read(b);
  return [
    differ(({ trainer }) => trainer) &&
      `The trainers differ (${a.trainer} and ${b.trainer}), so a step may not be the same work.`,
    differ(({ time }) => (time.byStep.step ? time.stepSeconds === null : null)) &&
      "One run's step time is from the trainer's timer and the other's from the clock.",
    [a.series, b.series].some((series) => fromReportSeries(series).isThinned) &&
      "A report was saved with its long curves thinned, so their means are estimates. Compare the logs instead.",
    differ(({ time }) => time.covers) &&
      "The logs' clocks cover different parts of the runs, so time and goodput are not comparable.",
    differ(({ refit }) => refit?.summary.basis ?? null) &&
      `The refit figures are of ${a.refit?.summary.basis} cycles in A and ${b.refit?.summary.basis} ones in B.`,
    differ(({ steps, series }) => (Object.keys(series).length > 0 ? steps.basis === "ordinal" : null)) &&
      "One log has no steps, so its curves count records and may not line up with the other's.",
  ].filter((caveat) => caveat !== false);
}

/**
 * What changed from run `a` to run `b`. Every point counts, unless a report has been through JSON or a copy.
 *
 * @example
 * const { stepSeconds } = compareReports(baseline, candidate);
 * if (stepSeconds.verdict === "slower") console.log(`steps take ${stepSeconds.ratio} times as long`);
 */
export function compareReports(a: Report, b: Report): Comparison {
  return {
    schemaVersion: 1,
    ends: { a: endOf(a), b: endOf(b) },
    settings: compareSettings(a, b),
    stepSeconds: compareStepTime(a.time, b.time),
    phases: comparePhases(a, b),
    refit:
      a.refit || b.refit
        ? {
            cycleSeconds: change(cycleSeconds(a.refit), cycleSeconds(b.refit)),
            stages: changesByKey(stageSeconds(a.refit), stageSeconds(b.refit)),
          }
        : null,
    steps: change(keptSteps(a), keptSteps(b)),
    wallSeconds: change(a.time.wallSeconds, b.time.wallSeconds),
    goodput: change(a.time.goodput, b.time.goodput),
    buckets: compareBuckets(a.time, b.time),
    curves: compareCurves(curvesByStep(a), curvesByStep(b)),
    findings: { onlyA: onlyIn(a, b), onlyB: onlyIn(b, a) },
    caveats: caveatsOf(a, b),
  };
}
