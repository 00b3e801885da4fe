import { compareReports, judgedSeries, lastTenth, meanOver, Series } from "@x/run-report";
import { describeComparison, formatValue } from "@x/run-view";
import { SHARED_SERIES } from "@x/train-logs";
import type { OpenRun } from "./run-source.js";
import { differingSettings, withSettings } from "./runs/differing-settings.js";
import { groupFailures } from "./runs/group-failures.js";
import { labelOf } from "./runs/label-of.js";
import { DIRECTIONS } from "./summarize-run.js";
import type { RunSummary, RunsComparison, Value } from "./types.js";

type Metrics = RunsComparison["metrics"];

const MAX_LABELS = 8;
const MAX_GROUPS = 4;
const LIST = new Intl.ListFormat("en-GB");

function labelsOf(places: readonly number[]): string {
  const more = places.length > MAX_LABELS ? [`${places.length - MAX_LABELS} more`] : [];
  return LIST.format([...places.slice(0, MAX_LABELS).map(labelOf), ...more]);
}

/** The last step at which to compare. A run that stopped early holds the others back only if too few are left. */
function commonStep(runs: readonly RunSummary[], name: string): number | undefined {
  const having = runs.filter(({ values }) => typeof values[name]?.lastStep === "number");
  const chosen = [
    having.filter(({ status }) => status === "succeeded"),
    having.filter(({ status }) => status !== "failed"),
    having,
  ].find(({ length }) => length >= 2);
  const ends = chosen?.map(({ values }) => values[name]?.lastStep ?? Infinity).sort((a, b) => a - b);
  // Nor does a short trial among full runs.
  const usual = ends?.[Math.floor((ends.length - 1) / 2)] ?? 0;
  return ends?.find((step) => step >= usual / 2);
}

/** A copy of the points from a step on, and of one before them. */
function tailOf(series: Series, fromStep: number): Series {
  const { steps, values } = series.slice(-series.between(fromStep, Infinity).length - 1);
  return new Series(steps.slice(), values.slice());
}

/** The runs are opened one at a time, so that many long ones need not be in memory together. */
async function compareMetrics(
  runs: readonly RunSummary[],
  open: (at: number) => Promise<OpenRun>,
): Promise<Metrics> {
  const curves = SHARED_SERIES.flatMap((name) => {
    const toStep = commonStep(runs, name);
    return toStep === undefined ? [] : { name, toStep, firstStep: 0, tails: [] as (Series | Value | null)[] };
  });
  for (const [at, { values, cause }] of runs.entries()) {
    const run = await open(at);
    for (const curve of curves) {
      const { name, toStep, tails } = curve;
      const { last = 0, firstStep = 0, lastStep } = values[name] ?? {};
      const whole = (lastStep ?? -1) >= toStep ? await run.series(name, lastTenth(0, toStep)) : undefined;
      const series = whole && judgedSeries(name, whole, cause).between(-Infinity, toStep);
      // A run that NaN ruined before that step would be NaN there too.
      tails.push(
        series?.length
          ? tailOf(series, lastTenth(0, toStep))
          : !whole && typeof last === "string"
            ? last
            : null,
      );
      if (series?.length) curve.firstStep = Math.max(curve.firstStep, firstStep);
    }
  }
  return curves.map(({ name, firstStep, toStep, tails }) => {
    const fromStep = lastTenth(firstStep, toStep);
    const values = tails.map((tail) => (tail instanceof Series ? meanOver(tail, fromStep, toStep) : tail));
    return { name, fromStep, toStep, values };
  });
}

function describeTrouble(runs: readonly RunSummary[]): string[] {
  const failed = runs
    .map((run, at) => ({ ...run, id: String(at) }))
    .filter(({ status }) => status === "failed");
  const groups = groupFailures(failed);
  const causes = groups
    .slice(0, MAX_GROUPS)
    .map(({ runs: ids, title }) => `${labelsOf(ids.map(Number))} (${title})`);
  if (groups.length > MAX_GROUPS) causes.push("and others");
  const stalled = runs.flatMap((run, at) => (run.stalled ? at : []));
  return [
    ...(failed.length > 0 ? [`${failed.length} of ${runs.length} runs failed: ${causes.join("; ")}.`] : []),
    ...(stalled.length > 0 ? [`${labelsOf(stalled)} ${stalled.length > 1 ? "have" : "has"} stalled.`] : []),
  ];
}

function describeBest(runs: readonly RunSummary[], metrics: Metrics): string[] {
  for (const [wanted, direction] of Object.entries(DIRECTIONS)) {
    const { values = [], fromStep, toStep } = metrics.find(({ name }) => name === wanted) ?? {};
    const sound = values.map((value, at) =>
      typeof value === "number" && runs[at]?.status !== "failed" ? value : undefined,
    );
    const numbers = sound.filter((value) => value !== undefined);
    if (numbers.length < 2) continue;
    const best = direction > 0 ? Math.max(...numbers) : Math.min(...numbers);
    const places = sound.flatMap((value, at) => (value === best ? at : []));
    const most = places.length === numbers.length ? "same" : direction > 0 ? "highest" : "lowest";
    const where = fromStep === toStep ? `at step ${toStep}` : `over steps ${fromStep}-${toStep}`;
    return [
      `${labelsOf(places)} ${places.length > 1 ? "have" : "has"} the ${most} ${wanted}: ${formatValue(best)} ${where}.`,
    ];
  }
  return [];
}

/** Compares `count` runs, in their order. */
export async function compareRuns(
  count: number,
  open: (at: number) => Promise<OpenRun>,
): Promise<RunsComparison> {
  const runs: RunSummary[] = [];
  for (let at = 0; at < count; at++) runs.push((await open(at)).summary());
  const metrics = await compareMetrics(runs, open);
  const reportOf = async (at: number) => (await (await open(at)).session()).report();
  const pair = count === 2 ? compareReports(await reportOf(0), await reportOf(1)) : undefined;
  const trouble = describeTrouble(runs);
  const hasFailed = runs.some(({ status }) => status === "failed");
  const sentences = pair
    ? hasFailed
      ? [describeComparison(pair), ...trouble.slice(1)]
      : [...trouble, ...describeBest(runs, metrics), describeComparison(pair)]
    : [...trouble, ...describeBest(runs, metrics)];
  const names = differingSettings(runs);
  return {
    headline: sentences.join(" ") || "No run failed, and they share no loss or reward to rank them by.",
    runs: withSettings(runs, names),
    differences: names.map((name) => ({ name, values: runs.map(({ settings }) => settings[name] ?? null) })),
    metrics,
    ...(pair && { pair }),
  };
}
