/** One for each run of an overlay. The first ten are furthest apart. Each is a variable in theme.css. */
export const RUN_COLORS = [
  "blue",
  "orange",
  "green",
  "purple",
  "red",
  "teal",
  "amber",
  "pink",
  "brown",
  "grey",
  "sky",
  "lime",
  "indigo",
  "coral",
  "olive",
  "magenta",
  "mint",
  "wine",
  "slate",
  "sand",
] as const;

export type Color = (typeof RUN_COLORS)[number] | "ink";

/** Fills differ in pattern as well as in colour, for print and for colour-blind readers. */
export type Hatch = "solid" | "up" | "down" | "cross" | "dots" | "rows" | "columns";

export interface Fill {
  color: Color;
  hatch: Hatch;
}

export interface ChartSeries {
  label: string;
  color: Color;
  /** Makes it a layer of a stack; without it, it is a line. */
  hatch?: Hatch;
  dashed?: boolean;
  /** In rising order. */
  x: number[];
  /** A value that is not finite is spelt out. */
  y: (number | string)[];
  /** Each point's step, where x is a time. */
  steps?: number[];
  /** What smoothing starts from, where the points are the extremes of many: the mean around each. */
  means?: (number | null)[];
}

export interface ChartMark {
  x: number;
  label: string;
  kind: "restart" | "fault" | "finding" | "save" | "eval";
  /** What the tooltip says in place of the label. */
  detail?: string;
  /** Of its run, in an overlay. */
  color?: Color;
}

/** All that one chart draws. */
export interface ChartSpec {
  xName: "step" | "record" | "second";
  unit?: "seconds" | "bytes";
  series: ChartSeries[];
  marks: ChartMark[];
}

export type Range = [from: number, to: number];

/** How the reader has chosen to see it. */
export interface ChartView {
  range?: Range | undefined;
  log?: boolean;
  /** From 0, for none, to below 1. */
  smoothing?: number;
  /** The label of a line that is drawn over the others. */
  highlight?: string | undefined;
  /** An x that stays marked. */
  pin?: number | undefined;
}

/** How the run at `index` of an overlay is drawn. */
export const runStyle = (index: number): { color: Color; dashed: boolean } => ({
  color: RUN_COLORS[index % RUN_COLORS.length] as Color,
  dashed: index >= RUN_COLORS.length,
});
