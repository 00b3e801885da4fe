import { formatDuration, type Point, type Report } from "@x/run-report";
import { formatValue, type Style, sparkline } from "@x/run-view";
import { apart, type Box, beside, resized } from "./layout.js";
import { plot } from "./plot.js";

export interface Curve {
  name: string;
  points: readonly Point[];
}

const STEP_TIME = "step time";
const STYLES: Record<string, Style> = { loss: "cyan", reward: "green", [STEP_TIME]: "yellow" };
const MIN_CHART_COLUMNS = 24;
const GAP = "   ";

const formatOf =
  (name: string) =>
  (value: Point[1]): string =>
    name === STEP_TIME && value !== 0 ? formatDuration(Number(value)) : formatValue(value);

/** Loss, reward and step time. A job with neither of the first two shows other curves that it has. */
export function curvesOf({ series, seriesByTime = [] }: Report, stepTimes: readonly Point[]): Curve[] {
  const main = ["loss", "reward"].filter((name) => series[name]);
  const names =
    main.length > 0
      ? main
      : Object.keys(series)
          .filter((name) => (series[name]?.length ?? 0) > 1 && !seriesByTime.includes(name))
          .slice(0, 2);
  const curves = names.map((name): Curve => ({ name, points: series[name] ?? [] }));
  return [...curves, { name: STEP_TIME, points: stepTimes }].filter(({ points }) => points.length > 0);
}

function chart({ name, points }: Curve, axis: string, { screen, width, height }: Box): string[] {
  const format = formatOf(name);
  const finite = points.flatMap(([, value]) => (typeof value === "number" ? value : []));
  // Step times are drawn from zero, or their jitter would look like a trend.
  const [low, high] = [Math.min(name === STEP_TIME ? 0 : Infinity, ...finite), Math.max(...finite)];
  const [firstStep = 0, lastStep = 0] = [points[0]?.[0], points.at(-1)?.[0]];
  const labels = finite.length > 0 ? [format(high), format(low)] : ["", ""];
  const margin = Math.max(...labels.map((label) => label.length));
  const columns = Math.max(2, width - margin - 1);
  const rows = plot(points, { firstStep, lastStep, low, high }, columns, height - 2).map((row, at, all) => {
    const label = at === 0 ? labels[0] : at === all.length - 1 ? labels[1] : "";
    return (
      screen.paint(`${(label ?? "").padStart(margin)}${label ? "┤" : "│"}`, "dim") +
      screen.paint(row, STYLES[name] ?? "cyan")
    );
  });
  const latest = format(points.at(-1)?.[1] ?? 0);
  return [
    `${screen.paint(screen.fit(name, width - latest.length - 2), "bold")}  ${latest}`,
    ...rows,
    screen.paint(
      " ".repeat(margin + 1) +
        apart(`${axis} ${firstStep}`, lastStep > firstStep ? String(lastStep) : "", columns),
      "dim",
    ),
  ];
}

function sparkRow({ name, points }: Curve, { screen, width }: Box): string {
  const values = points.map(([, value]) => Number(value));
  const drawn = sparkline(values, Math.max(4, width - 22), name === STEP_TIME ? 0 : undefined);
  return `${screen.paint(screen.cell(name, 10), "bold")} ${drawn}  ${formatOf(name)(points.at(-1)?.[1] ?? 0)}`;
}

/** Charts side by side, with the first across the top of a tall box, or sparklines in a low one. */
export function charts(curves: readonly Curve[], axis: string, box: Box): string[] {
  if (box.height < 5) return curves.slice(0, box.height).map((curve) => sparkRow(curve, box));
  if (curves.length > 1 && box.height >= 16) {
    const top = Math.ceil(box.height * 0.55);
    return [
      ...charts(curves.slice(0, 1), axis, resized(box, { height: top })),
      ...charts(curves.slice(1), axis, resized(box, { height: box.height - top })),
    ];
  }
  const count = Math.max(
    1,
    Math.min(curves.length, Math.floor((box.width + GAP.length) / (MIN_CHART_COLUMNS + GAP.length - 1))),
  );
  const width = Math.floor((box.width - GAP.length * (count - 1)) / count);
  const rest = curves.slice(count, count + box.height - 4).map((curve) => sparkRow(curve, box));
  const each = resized(box, { width, height: box.height - rest.length });
  return [
    ...beside(
      curves.slice(0, count).map((curve) => ({ rows: chart(curve, axis, each), width })),
      GAP,
    ),
    ...rest,
  ];
}
