import type { Point, Report } from "@x/run-report";
import type { ChartSeries } from "../charts/chart-spec.js";
import { describePhases, phaseShares } from "../phases.js";
import { chart, columnsOf, restartMarks } from "./chart.js";
import { PHASE_FILLS } from "./fills.js";
import { type Content, section } from "./markup.js";
import { shareTable } from "./share-table.js";

const MAX_COLUMNS = 2000;

/** Means over stretches of `width` steps. A phase that ran on few of a stretch's steps is spread over all. */
function averaged(timers: readonly Point[][], width: number): Point[][] {
  const totals = timers.map((points) => {
    const stretches = new Map<number, { sum: number; count: number }>();
    for (const [step, value] of points) {
      const from = Math.floor(step / width) * width;
      const { sum = 0, count = 0 } = stretches.get(from) ?? {};
      stretches.set(from, { sum: sum + Number(value), count: count + 1 });
    }
    return stretches;
  });
  const stepsIn = (from: number): number => Math.max(...totals.map((each) => each.get(from)?.count ?? 0));
  return totals.map((stretches) =>
    [...stretches].map(([from, { sum }]) => [from, Number((sum / stepsIn(from)).toPrecision(7))]),
  );
}

function phaseChart(report: Report): Content {
  const { byStep } = report.time;
  const layers = phaseShares(report).flatMap(({ phase, name }) =>
    phase !== "other" && byStep[phase]
      ? { style: { label: name, ...PHASE_FILLS[phase] }, points: byStep[phase] }
      : [],
  );
  const whole = byStep.step ? [{ style: { label: "step", color: "ink" } as const, points: byStep.step }] : [];
  const timers = [...layers, ...whole];
  const longest = timers.map(({ points }) => points).sort((a, b) => b.length - a.length)[0] ?? [];
  if (layers.length === 0 || longest.length < 2) return undefined;

  const span = (longest.at(-1)?.[0] ?? 0) - (longest[0]?.[0] ?? 0);
  const width = longest.length > MAX_COLUMNS ? Math.ceil(span / MAX_COLUMNS) : 1;
  const drawn = averaged(
    timers.map(({ points }) => points),
    width,
  );
  const series = timers.map(
    ({ style }, index): ChartSeries => ({ ...style, ...columnsOf(drawn[index] ?? []) }),
  );
  const summary = [width > 1 && `means of ${width} steps`, whole.length > 0 && "the line is the whole step"];
  return chart("phases per step", summary.filter(Boolean).join("; "), {
    xName: "step",
    unit: "seconds",
    series,
    marks: restartMarks(report),
  });
}

/** How the steps split into rollout, training, weight sync and the rest. */
export function phases(report: Report): Content {
  const rows = phaseShares(report).map((share) => ({ ...share, fill: PHASE_FILLS[share.phase] }));
  return rows.length > 0 && section("Phases", describePhases(report), phaseChart(report), shareTable(rows));
}
