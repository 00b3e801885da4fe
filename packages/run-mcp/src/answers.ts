// The budgets of one answer's parts add up to 19,000 bytes at most.
import {
  differingSettings,
  groupFailures,
  isIncidental,
  type LogQuery,
  labelOf,
  type PageLine,
  type RunQueries,
  type RunSummary,
  type RunsQuery,
  type SeriesQuery,
} from "@x/run-session/query-client";
import { bytesOf, firstWithin, shortened, within } from "./within.js";

export const DEFAULTS = { runs: 20, points: 200, lines: 20 } as const;
const MAX_LINE_CHARS = 500;
const SERIES_BYTES = 18_500;
const MAX_SETTINGS = 12;

const rounded = (value: number | null): number | null => value && Number(value.toPrecision(4));

/** Without what is unknown or empty. */
function rowOf(run: RunSummary): object {
  const {
    id,
    name,
    verdict,
    cause,
    finding,
    step,
    totalSteps,
    values,
    gpuHours,
    restarts,
    tags,
    note,
    settings,
  } = run;
  const row = {
    id,
    name: name === id ? null : name,
    status: verdict,
    cause,
    finding,
    step,
    totalSteps,
    values: Object.fromEntries(Object.entries(values).map(([key, { last, best }]) => [key, { last, best }])),
    goodput: rounded(run.goodput),
    stepSeconds: rounded(run.stepSeconds),
    durationSeconds: run.durationSeconds,
    gpuHours,
    restarts: restarts || null,
    startedAt: run.startedAt,
    tags,
    note,
    settings,
  };
  const isEmpty = (value: unknown): boolean =>
    value === null || ['""', "[]", "{}"].includes(JSON.stringify(value));
  return Object.fromEntries(Object.entries(row).filter(([, value]) => !isEmpty(value)));
}

export async function listRuns(
  queries: RunQueries,
  { limit = DEFAULTS.runs, ...query }: RunsQuery,
): Promise<object> {
  const all = await queries.listRuns(query);
  const names = differingSettings(all)
    .filter((name) => !isIncidental(name))
    .slice(0, MAX_SETTINGS);
  const rows = all.slice(0, limit).map((run) => {
    const settings = Object.fromEntries(
      Object.entries(run.settings).filter(([name]) => names.includes(name)),
    );
    return within(2500, rowOf({ ...run, settings }));
  });
  const runs = firstWithin(15_500, rows);
  const failures = groupFailures(all).map(({ runs: ids, ...group }) => ({ ...group, count: ids.length }));
  const hint =
    all.length === 0
      ? "No recorded run matches. The other tools also take the path of any log."
      : "Filter or sort to see the others.";
  return {
    total: all.length,
    failures: within(3000, failures),
    runs,
    ...((runs.length < all.length || all.length === 0) && { hint }),
  };
}

export async function getReport(queries: RunQueries, run: string): Promise<object> {
  const detail = await queries.getRun(run);
  const report = await queries.getReport(run, { series: "none" });
  const { status, stall, trainer, exit, steps, failure, findings, attempts, ranks, gpus, refit, otherJobs } =
    report;
  const { timeline: _, byStep: __, ...time } = report.time;
  const slowestFirst = ranks?.toSorted((a, b) => (b.stepSeconds ?? 0) - (a.stepSeconds ?? 0));
  const restarts = attempts.map(({ failure: ended, ...attempt }, at) => ({
    attempt: at + 1,
    ...attempt,
    failure: ended && { kind: ended.kind, id: ended.id, message: ended.message },
  }));
  return {
    run: within(700, { id: detail.id, name: detail.name, tags: detail.tags, note: detail.note }),
    status,
    stall,
    trainer,
    exit: within(100, exit),
    steps,
    failure: within(3500, failure),
    findings: within(
      5000,
      findings.map((each) => ({ ...each, evidence: each.evidence.slice(0, 2) })),
    ),
    values: within(1300, detail.values),
    time: within(1500, time),
    attempts: attempts.length > 1 ? within(1200, restarts.reverse()) : undefined,
    ranks: within(1200, slowestFirst),
    gpus: within(500, gpus),
    refit: within(500, refit ?? undefined),
    otherJobs: within(
      400,
      otherJobs?.map(({ at, status, lastStep }) => ({ file: at.file, line: at.line, status, lastStep })),
    ),
    metrics: within(
      1200,
      detail.metrics.map(({ name }) => name),
    ),
    settings: within(1500, report.config),
  };
}

export async function getSeries(queries: RunQueries, run: string, query: SeriesQuery): Promise<object> {
  const { points: wanted = DEFAULTS.points } = query;
  if (query.points === undefined && (query.from ?? query.to) !== undefined) {
    const page = await queries.getSeries(run, query);
    if (page.exact && bytesOf(page) <= SERIES_BYTES) return page;
  }
  // No point takes fewer than 6 bytes.
  for (let points = Math.min(wanted, 3000); ; ) {
    const page = await queries.getSeries(run, { ...query, points });
    const hint = "Thinned, with its spikes kept. Narrow from and to for every point.";
    if (bytesOf(page) <= SERIES_BYTES) return { ...page, ...(!page.exact && { hint }) };
    points = Math.floor(0.8 * page.points.length);
  }
}

/** Of a long line, the part around the match. */
function excerptOf({ file, line, text, match }: PageLine, isSearch: boolean): object {
  const from = Math.max(0, Math.min((match?.[0] ?? 0) - MAX_LINE_CHARS / 4, text.length - MAX_LINE_CHARS));
  const shown = (from > 0 ? "…" : "") + shortened(text.slice(from), MAX_LINE_CHARS);
  return {
    file: shortened(file, MAX_LINE_CHARS),
    line,
    text: shown,
    ...(isSearch && !match && { isContext: true }),
  };
}

export async function searchLog(
  queries: RunQueries,
  run: string,
  { limit = DEFAULTS.lines, ...query }: LogQuery,
  signal: AbortSignal,
): Promise<object> {
  // Fewer are asked for until they fit, so that the line which was asked about stays among them.
  for (let most = Math.min(limit, 400); ; most = Math.floor(most / 2)) {
    const page = await queries.getLog(run, { ...query, limit: most }, signal);
    const isSearch = page.more !== undefined;
    const isTail = (query.file ?? query.line ?? query.from ?? query.to ?? query.step) === undefined;
    const found = [...page.lines, ...(isTail ? page.unfinished : [])].map((line) =>
      excerptOf(line, isSearch),
    );
    const lines = firstWithin(18_000, found);
    if (lines.length < found.length && most > 1) continue;
    const more = page.more ?? (most < limit && page.lines.length >= most);
    const hint = "There are more. Ask again with file, and from or to.";
    return { at: within(700, page.at), lines, more, ...(more && { hint }) };
  }
}

export async function compareRuns(queries: RunQueries, ids: string[]): Promise<object> {
  const { headline, runs, differences, metrics, pair } = await queries.compareRuns(ids);
  const byLabel = (values: readonly unknown[]): object =>
    Object.fromEntries(values.map((value, at) => [labelOf(at), value]));
  const rows = runs.map((run, at) => {
    const row = { label: labelOf(at), ...rowOf({ ...run, settings: {} }) };
    const { id, verdict: status, cause, step } = run;
    const room = Math.floor(7000 / runs.length);
    return within(
      room,
      bytesOf(row) <= 2 * room && runs.length <= 8
        ? row
        : { label: row.label, id, status, cause: cause?.title, step },
    );
  });
  const { stepSeconds, phases, buckets, findings, caveats } = pair ?? {};
  const ofFindings = (side: "onlyA" | "onlyB") =>
    findings?.[side].map(({ id, summary }) => ({ id, summary }));
  return {
    headline: within(1000, headline),
    runs: rows,
    differences: within(
      4000,
      differences.map(({ name, values }) => ({ name, ...byLabel(values) })),
    ),
    metrics: within(
      3500,
      metrics.map(({ values, ...metric }) => ({ ...metric, ...byLabel(values) })),
    ),
    pair: within(
      3300,
      pair && {
        stepSeconds,
        phases,
        buckets,
        onlyA: ofFindings("onlyA"),
        onlyB: ofFindings("onlyB"),
        caveats,
      },
    ),
  };
}
