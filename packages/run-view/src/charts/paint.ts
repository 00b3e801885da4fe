import uPlot from "uplot";
import type { ChartMark, Hatch } from "./chart-spec.js";

export interface Theme {
  font: string;
  color(name: string): string;
}

export function themeOf(element: Element): Theme {
  const style = getComputedStyle(element);
  return { font: style.fontFamily, color: (name) => style.getPropertyValue(`--${name}`).trim() };
}

/** The lines of one tile, from 0 to 1. They match the patterns in theme.css. */
const STROKES: Record<Hatch, [x1: number, y1: number, x2: number, y2: number][]> = {
  solid: [],
  up: [[0, 1, 1, 0]],
  down: [[0, 0, 1, 1]],
  cross: [
    [0, 1, 1, 0],
    [0, 0, 1, 1],
  ],
  dots: [[0.4, 0.5, 0.65, 0.5]],
  rows: [[0, 0.5, 1, 0.5]],
  columns: [[0.5, 0, 0.5, 1]],
};

export function hatched(color: string, hatch: Hatch, ink: string): CanvasPattern | string {
  const size = Math.round(8 * devicePixelRatio);
  const tile = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const context = tile.getContext("2d");
  if (!context) return color;
  Object.assign(context, { fillStyle: color, strokeStyle: ink, lineWidth: 1.5 * devicePixelRatio });
  context.fillRect(0, 0, size, size);
  for (const [x1, y1, x2, y2] of STROKES[hatch]) {
    context.moveTo(x1 * size, y1 * size);
    context.lineTo(x2 * size, y2 * size);
  }
  context.stroke();
  return context.createPattern(tile, "repeat") ?? color;
}

export const MARK_COLORS: Record<ChartMark["kind"], string> = {
  fault: "bad",
  finding: "warn",
  restart: "muted",
  save: "purple",
  eval: "teal",
};
/** Saves and evaluations are many, and get a notch on the axis. The rest get a labelled line. */
const NOTCHED: readonly ChartMark["kind"][] = ["save", "eval"];
const URGENCY: readonly ChartMark["kind"][] = ["fault", "finding", "restart", "save", "eval"];

/** A label that would cover a more urgent one is left out. */
export function drawMarks(plot: uPlot, marks: readonly ChartMark[], theme: Theme): void {
  const { ctx, bbox } = plot;
  const unit = uPlot.pxRatio;
  const bottom = bbox.top + bbox.height;
  const labelled: [left: number, right: number][] = [];
  ctx.save();
  Object.assign(ctx, {
    font: `${11 * unit}px ${theme.font}`,
    textAlign: "left",
    textBaseline: "bottom",
    lineWidth: unit,
  });
  for (const { x, label, kind, color } of marks.toSorted(
    (a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind),
  )) {
    const at = Math.round(plot.valToPos(x, "x", true));
    if (at < bbox.left - 1 || at > bbox.left + bbox.width + 1) continue;
    ctx.fillStyle = ctx.strokeStyle = theme.color(color ?? MARK_COLORS[kind]);
    if (NOTCHED.includes(kind)) {
      ctx.fillRect(at - unit, kind === "save" ? bottom - 5 * unit : bottom, 2 * unit, 4 * unit);
      continue;
    }
    ctx.setLineDash(kind === "fault" ? [] : [4 * unit, 3 * unit]);
    ctx.beginPath();
    ctx.moveTo(at, bbox.top);
    ctx.lineTo(at, bottom);
    ctx.stroke();
    const { width } = ctx.measureText(label);
    const left = Math.max(0, Math.min(at - width / 2, ctx.canvas.width - width));
    if (labelled.some(([from, to]) => left < to && left + width > from)) continue;
    ctx.fillText(label, left, bbox.top - 2 * unit);
    labelled.push([left - 6 * unit, left + width + 6 * unit]);
  }
  ctx.restore();
}

const DOT_SPACE_PIXELS = 12;

/** Dots on a line whose points are far apart, and on a point with no neighbour, which a line would not show. */
export function drawDots(
  plot: uPlot,
  xs: readonly number[],
  ys: readonly (number | null)[],
  color: string,
): void {
  const { ctx, bbox } = plot;
  const unit = uPlot.pxRatio;
  const across = (at: number): number => plot.valToPos(xs[at] as number, "x", true);
  const isSparse = across(xs.length - 1) - across(0) >= (xs.length - 1) * DOT_SPACE_PIXELS * unit;
  ctx.fillStyle = color;
  for (const [at, y] of ys.entries()) {
    if (y === null || !(isSparse || (ys[at - 1] == null && ys[at + 1] == null))) continue;
    if (across(at) < bbox.left - 1 || across(at) > bbox.left + bbox.width + 1) continue;
    ctx.beginPath();
    ctx.arc(across(at), plot.valToPos(y, "y", true), 2.2 * unit, 0, 2 * Math.PI);
    ctx.fill();
  }
}
