import uPlot from "uplot";
import { formatCount } from "../format.js";
import { axesOf, valueRange } from "./axes.js";
import type { ChartSpec, ChartView } from "./chart-spec.js";
import { type Layout, sliceOf } from "./layers.js";
import { drawDots, drawMarks, hatched, themeOf } from "./paint.js";

const FAINT = 0.22;

/** Draws a still picture into `box`. Each series keeps its own x, so runs need no steps in common. */
export function createPlot(
  box: HTMLElement,
  spec: ChartSpec,
  layout: Layout,
  view: ChartView,
  onDrawn: () => void,
): uPlot {
  const theme = themeOf(box);
  const hasHighlight = spec.series.some(({ label }) => label === view.highlight);
  const lines = spec.series.length;
  const strokes = [
    // Under the smoothed lines, the values as they were logged.
    ...layout.layers.flatMap(({ series, heights, smoothed }) =>
      smoothed ? { series, heights, alpha: lines > 4 ? FAINT / 2 : FAINT } : [],
    ),
    ...layout.layers.map(({ series, heights, smoothed = heights }) => ({
      series,
      heights: smoothed,
      alpha: hasHighlight && series.label !== view.highlight ? FAINT : 1,
    })),
  ].flatMap(({ series, heights, alpha }) => {
    const slice = sliceOf(series.x, layout.shown);
    const xs = series.x.slice(...slice);
    return xs.length > 0 ? { series, alpha, xs, ys: heights.slice(...slice) } : [];
  });
  const facets = [
    { scale: "x", auto: false },
    { scale: "y", auto: false },
  ];
  const styles = strokes.map(
    ({ series: { label, color, hatch, dashed }, alpha, xs }): uPlot.Series =>
      hatch
        ? {
            facets,
            fill: hatched(theme.color(color), hatch, theme.color("hatch")),
            width: 0,
            paths: uPlot.paths.bars?.({ size: [xs.length > 100 ? 1 : 0.85, 80] }),
          }
        : {
            facets,
            alpha,
            pxAlign: 0,
            stroke: theme.color(color),
            // A line of one pixel is many times quicker to draw, and a crowded chart is clearer for it.
            width:
              xs.length * lines > (view.smoothing && alpha === 1 ? 10 : 1) * box.clientWidth &&
              label !== view.highlight
                ? 1 / uPlot.pxRatio
                : 1.5,
            dash: dashed ? [7, 4].map((part) => part * uPlot.pxRatio) : undefined,
            paths: uPlot.paths.linear?.(),
          },
  );
  const draw = (plot: uPlot): void => {
    for (const { series, alpha, xs, ys } of strokes)
      if (!series.hatch && alpha === 1) drawDots(plot, xs, ys, theme.color(series.color));
    drawMarks(plot, spec.marks, theme);
    onDrawn();
  };
  const options: uPlot.Options = {
    mode: 2,
    width: box.clientWidth,
    height: box.clientHeight,
    // Half of the last step's label lies beyond the axis.
    padding: [16, Math.max(14, 4 * formatCount(Math.round(layout.shown[1])).length), 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: layout.shown },
      y: { distr: layout.log ? 3 : 1, range: valueRange(layout, spec) },
    },
    axes: axesOf(spec, layout, theme),
    // uPlot takes its x scale from the first series, so there must be one.
    series: [{}, ...(styles.length > 0 ? styles : [{ facets }])],
    hooks: { draw: [draw] },
  };
  const data = [null, ...(strokes.length > 0 ? strokes.map(({ xs, ys }) => [xs, ys]) : [[[], []]])];
  return new uPlot(options, data as unknown as uPlot.AlignedData, box);
}
