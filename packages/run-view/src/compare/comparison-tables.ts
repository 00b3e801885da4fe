import {
  type Change,
  type Comparison,
  type CurveChange,
  formatDuration,
  type Report,
  type Stall,
} from "@x/run-report";
import { formatValue, plural } from "../format.js";
import { mainSeries } from "../series.js";
import { BUCKET_NAMES, goodputPercent, PHASE_NAMES } from "../words.js";

/** A run, and what the user calls it. */
export interface NamedReport {
  name: string;
  report: Report;
  /** While it is running and makes no progress. */
  stall?: Stall | undefined;
}

export interface ChangeRow {
  name: string;
  a: string;
  b: string;
  change: string;
  /** Set only where the change is large, and its direction is plainly good or bad. */
  tone?: "better" | "worse";
}

export interface ChangeTable {
  title: string;
  note: string;
  rows: ChangeRow[];
}

const UNKNOWN = "-";
/** A part is marked when it moved by a tenth of itself and a fiftieth of the whole. */
const MARKED_SHARE = 0.1;
const MARKED_SHARE_OF_WHOLE = 0.02;

const WASTE = ["lost_work", "down", "stall"];
const SAME_SHARE = 0.01;
/** A bucket that holds less of both runs gets no row. */
const SHOWN_SHARE = 0.001;

const sign = (value: number): string => (value < 0 ? "-" : "+");

function describeRatio(ratio: number): string {
  if (ratio >= 2) return `${ratio.toFixed(1)}x`;
  return `${sign(ratio - 1)}${Math.round(Math.abs(ratio - 1) * 100)}%`;
}

/** Two lengths of time, with as many more digits as it takes to tell them apart. */
export function formatApart(a: number, b: number): [a: string, b: string] {
  const alike = formatDuration(a) === formatDuration(b) && Math.abs(b - a) > SAME_SHARE * a && a >= 1;
  return alike ? [`${a.toFixed(2)} s`, `${b.toFixed(2)} s`] : [formatDuration(a), formatDuration(b)];
}

/** With a `whole`, less time is better. */
function timeRow(name: string, { a, b, delta, ratio }: Change, whole?: number | null): ChangeRow {
  const show = (seconds: number | null): string =>
    seconds === null ? UNKNOWN : seconds === 0 ? "none" : formatDuration(seconds);
  const [first, second] = a && b ? formatApart(a, b) : [show(a), show(b)];
  const row = { name, a: first, b: second };
  if (delta === null) return { ...row, change: "" };
  if (Math.abs(delta) <= SAME_SHARE * (a ?? 0))
    return { ...row, change: row.a === row.b ? "same" : "about the same" };
  const least = Math.max(MARKED_SHARE * (a ?? 0), MARKED_SHARE_OF_WHOLE * (whole ?? Infinity));
  return {
    ...row,
    change: `${sign(delta)}${formatDuration(Math.abs(delta))}${ratio ? ` (${describeRatio(ratio)})` : ""}`,
    tone: Math.abs(delta) < least ? undefined : delta > 0 ? "worse" : "better",
  };
}

function stepRows({ stepSeconds, phases }: Comparison): ChangeRow[] {
  const tone = ({ slower: "worse", faster: "better" } as const)[stepSeconds.verdict as "slower" | "faster"];
  const whole = stepSeconds.a ?? Object.values(phases).reduce((total, { a }) => total + (a ?? 0), 0);
  const step = timeRow("median step", stepSeconds);
  const isNoise = stepSeconds.verdict === "same" && !step.change.endsWith("same");
  return [
    { ...step, tone, change: isNoise ? `${step.change}, within noise` : step.change },
    ...Object.entries(PHASE_NAMES).flatMap(([phase, name]) => {
      const part = phases[phase as keyof typeof phases];
      return part ? timeRow(name, part, whole) : [];
    }),
  ];
}

function refitRows({ refit }: Comparison): ChangeRow[] {
  if (!refit) return [];
  return [["cycle", refit.cycleSeconds] as const, ...Object.entries(refit.stages)].map(([name, part]) =>
    timeRow(name, part, refit.cycleSeconds.a),
  );
}

const areAsLong = ({ steps: { ratio } }: Comparison): boolean =>
  ratio !== null && Math.abs(ratio - 1) <= MARKED_SHARE;

function ledgerRows(comparison: Comparison, a: Report, b: Report): ChangeRow[] {
  const { wallSeconds, buckets, stepSeconds } = comparison;
  const [before, after] = [goodputPercent(a), goodputPercent(b)];
  const points = before === undefined || after === undefined ? undefined : after - before;
  const alike = a.time.covers === b.time.covers;
  // Slower steps raise goodput and faster ones lower it, which is neither good nor bad.
  const followsSteps = stepSeconds.verdict === ((points ?? 0) > 0 ? "slower" : "faster");
  const goodput: ChangeRow = {
    name: "goodput",
    a: before === undefined ? UNKNOWN : `${before}%`,
    b: after === undefined ? UNKNOWN : `${after}%`,
    change: points ? `${sign(points)}${plural(Math.abs(points), "pt")}` : points === 0 ? "same" : "",
    tone:
      alike && !followsSteps && points && Math.abs(points) >= 3
        ? points > 0
          ? "better"
          : "worse"
        : undefined,
  };
  const parts = Object.entries(BUCKET_NAMES).flatMap(([bucket, name]) => {
    const part = buckets[bucket as keyof typeof buckets];
    if (!part || Math.max(part.a ?? 0, part.b ?? 0) < SHOWN_SHARE * (wallSeconds.a ?? wallSeconds.b ?? 0))
      return [];
    // More training time may only mean more steps, and so may more of what goes with them.
    const judged =
      WASTE.includes(bucket) || (areAsLong(comparison) && bucket !== "productive" && bucket !== "unknown");
    const row = timeRow(name, part, alike && judged ? wallSeconds.a : undefined);
    const mark = ({ time }: Report): string =>
      bucket !== "unknown" && time.buckets[bucket as keyof typeof buckets]?.basis === "estimated" ? "~" : "";
    return { ...row, a: mark(a) + row.a, b: mark(b) + row.b };
  });
  return [goodput, timeRow("in all", wallSeconds), ...parts];
}

function curveRow(name: string, { a, b, sharedSteps, firstDifferentStep, toStep }: CurveChange): ChangeRow {
  const delta = Number(b) - Number(a);
  const moved = Number.isFinite(delta)
    ? `${sign(delta)}${formatValue(Number(Math.abs(delta).toPrecision(3)))} `
    : "";
  const same = sharedSteps > 0 && firstDifferentStep === null;
  return {
    name,
    a: formatValue(a),
    b: formatValue(b),
    change: `${same ? "identical up to" : `${moved}at`} step ${toStep}`,
    tone: typeof a === typeof b ? undefined : typeof b === "string" ? "worse" : "better",
  };
}

/** The figures of a comparison as rows of text, without those that neither run can tell. */
export function comparisonTables(comparison: Comparison, a: Report, b: Report): ChangeTable[] {
  const { curves, phases, steps } = comparison;
  const tables: ChangeTable[] = [
    {
      title: "Step time",
      note: Object.keys(phases).length > 0 ? "Phases are means per step." : "",
      rows: stepRows(comparison),
    },
    { title: "Refit", note: "Stages show the slowest rank.", rows: refitRows(comparison) },
    {
      title: "Time",
      note:
        steps.delta && !areAsLong(comparison)
          ? `A made ${plural(steps.a ?? 0, "step")} and B ${steps.b}, so the totals are not comparable.`
          : "",
      rows: ledgerRows(comparison, a, b),
    },
    {
      title: "Curves",
      note: "Means over the last 10% of the steps that both runs reached.",
      rows: mainSeries(Object.keys(curves)).map((name) => curveRow(name, curves[name] as CurveChange)),
    },
  ];
  return tables
    .map((table) => ({ ...table, rows: table.rows.filter((row) => row.a !== UNKNOWN || row.b !== UNKNOWN) }))
    .filter(({ rows }) => rows.length > 0);
}
