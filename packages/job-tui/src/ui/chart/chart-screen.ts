import { formatDuration, type Point, type StepMark } from "@x/run-report";
import { formatValue, plural } from "@x/run-view";
import type { JobSession } from "../../session/job-session.js";
import { apart, type Box } from "../draw/layout.js";
import { columnOf, plot } from "../draw/plot.js";
import type { ChartPane } from "./chart-pane.js";

/** Where several share a column, the last of these shows. */
const MARKS: [kind: StepMark["kind"], sign: string][] = [
  ["eval", "e"],
  ["save", "s"],
  ["finding", "!"],
  ["restart", "R"],
  ["failure", "✗"],
];
const TICK_ROWS = 4;

const isNumber = (point: Point): point is [number, number] => typeof point[1] === "number";

/** The fewest digits that tell an axis's values apart. */
function labelsOf(values: readonly number[]): string[] {
  let labels = values.map(formatValue);
  for (let digits = 5; digits <= 12 && new Set(labels).size < new Set(values).size; digits++)
    labels = values.map((value) => String(Number(value.toPrecision(digits))));
  return labels;
}

/** One metric across the whole box: its value at the cursor, the curve, and the run's marks on the axis. */
export function chartScreen(pane: ChartPane, session: JobSession, { screen, width, height }: Box): string[] {
  const { metric, page, cursor, isLog, isZoomed } = pane;
  if (!metric) return [screen.paint(`  No metric is in the log${session.isLive ? " yet" : ""}.`, "dim")];
  const name = screen.paint(screen.fit(metric.name, Math.floor(width / 2), "end"), "bold");
  if (!page) return [name];
  if (!cursor) return [name, screen.paint("  It has no point here. 0 shows the whole run.", "dim")];

  const unit = session.report?.steps.basis === "ordinal" ? "record" : "step";
  const formatX = (x: number): string => (page.x === "time" ? formatDuration(x) : `${unit} ${x}`);
  const points = isLog
    ? page.points.flatMap((point): Point[] =>
        !isNumber(point) ? [point] : point[1] > 0 ? [[point[0], Math.log10(point[1])]] : [],
      )
    : page.points;
  const finite = points.filter(isNumber).map(([, value]) => value);
  const scale = {
    firstStep: page.points[0]?.[0] ?? 0,
    lastStep: page.points.at(-1)?.[0] ?? 0,
    low: finite.reduce((a, b) => Math.min(a, b), Infinity),
    high: finite.reduce((a, b) => Math.max(a, b), -Infinity),
  };

  const rows = Math.max(1, height - 3);
  const gaps = scale.high > scale.low ? Math.max(1, Math.floor((rows - 1) / TICK_ROWS)) : 0;
  const tickRows =
    gaps === 0
      ? [rows >> 1].slice(0, finite.length)
      : Array.from({ length: gaps + 1 }, (_, at) => Math.round((at * (rows - 1)) / gaps));
  const labels = labelsOf(
    tickRows.map((row) => {
      // The ends are the extremes, and the others the middle of their row.
      const share = row === 0 ? 0 : row === rows - 1 ? 1 : (row + 0.5) / rows;
      const value = scale.high * (1 - share) + scale.low * share;
      return isLog ? 10 ** value : value;
    }),
  );
  const margin = Math.max(0, ...labels.map((label) => label.length));
  const columns = Math.max(2, width - margin - 1);
  pane.columns = columns;
  const at = columnOf(cursor[0], scale, columns);
  const curve = plot(points, scale, columns, rows).map((cells, row) => {
    const label = labels[tickRows.indexOf(row)] ?? "";
    const under = cells[at] === " " ? screen.paint("┊", "dim") : screen.paint(cells[at] ?? "", "yellow");
    return (
      screen.paint(`${label.padStart(margin)}${label ? "┤" : "│"}`, "dim") +
      screen.paint(cells.slice(0, at), "cyan") +
      under +
      screen.paint(cells.slice(at + 1), "cyan")
    );
  });

  const axis = Array.from({ length: columns }, () => "─");
  let said = "";
  for (const [kind, sign] of MARKS)
    for (const mark of session.marks) {
      const x = page.x === "time" ? mark.seconds : mark.step;
      if (mark.kind !== kind || x === null || x < scale.firstStep || x > scale.lastStep) continue;
      const column = columnOf(x, scale, columns);
      axis[column] = sign;
      if (column === at) said = `${sign} at step ${mark.step}: ${mark.label}`;
    }

  const hidden = page.points.length - points.length;
  const notes = [
    isLog && `log scale${hidden > 0 ? ", without values ≤ 0" : ""}`,
    `${isZoomed ? "zoomed to " : ""}${plural(page.count, "point")}`,
  ];
  const value = typeof cursor[1] === "number" ? Number(cursor[1].toPrecision(10)) : cursor[1];
  const [first, last] = [formatX(scale.firstStep), formatX(scale.lastStep)];
  const room = columns - first.length - last.length - 4;
  const middle = room > 8 ? screen.fit(said, room) : "";
  const lead = first + " ".repeat(2 + Math.max(0, (room - middle.length) >> 1));
  return [
    apart(
      `${name}  ${value} at ${formatX(cursor[0])}`,
      screen.paint(notes.filter(Boolean).join(" · "), "dim"),
      width,
    ),
    ...curve,
    screen.paint(`${" ".repeat(margin)}└${axis.join("")}`, "dim"),
    screen.paint(
      " ".repeat(margin + 1) + apart((lead + middle).trimEnd(), first === last ? "" : last, columns),
      "dim",
    ),
  ].slice(0, height);
}
