import type { StepMark } from "@x/run-report";
import type { Cause, NamedSeries } from "@x/run-session/query-client";
import {
  type ChartMark,
  type ChartSpec,
  type Color,
  faultMarks,
  toColumns,
  withZerosAsNan,
} from "@x/run-view/browser";

/** A run, as the charts draw it. */
export interface Line {
  id: string;
  label: string;
  color: Color;
  dashed?: boolean;
  /** What the marks of an overlay call it. */
  letter?: string;
  marks: readonly StepMark[];
  cause: Cause | null;
}

const MARKS: Record<StepMark["kind"], Pick<ChartMark, "kind" | "label">> = {
  restart: { kind: "restart", label: "restart" },
  save: { kind: "save", label: "save" },
  eval: { kind: "eval", label: "evaluation" },
  finding: { kind: "finding", label: "finding" },
  failure: { kind: "fault", label: "failed" },
};

/** With more, an overlay marks only where its curves stop being finite. */
const MAX_OVERLAY_MARKS = 12;

const unitOf = (name: string): ChartSpec["unit"] =>
  /^(?:host|gpu)\/.*_bytes$/.test(name)
    ? "bytes"
    : /^(?:phase(?:_seconds)?\/|step_seconds$)/.test(name)
      ? "seconds"
      : undefined;

/** One metric of some runs. A curve by time never shares an axis with one by step: `x` wins, if any run has it. */
export function metricSpec(
  name: string,
  lines: readonly Line[],
  answers: readonly NamedSeries[],
  x: NamedSeries["x"],
): ChartSpec {
  const axis = answers.some((each) => each.x === x) ? x : (answers[0]?.x ?? x);
  const drawn = lines.flatMap((line) => {
    const answer = answers.find((each) => each.run === line.id && each.x === axis);
    return answer ? { line, ...answer, points: withZerosAsNan(name, answer.points, line.cause) } : [];
  });
  const marks = drawn.flatMap(({ line: { letter, color, marks }, points }) => {
    const prefix = letter ? `${letter} ` : "";
    const events = marks.flatMap(({ kind, step, seconds, label }): ChartMark | [] => {
      const at = axis === "time" ? seconds : step;
      // In an overlay, every run's saves and findings would bury the curves.
      if (at === null || (letter && kind !== "restart" && kind !== "failure")) return [];
      return { x: at, kind: MARKS[kind].kind, label: prefix + MARKS[kind].label, detail: prefix + label };
    });
    return [...faultMarks(points, prefix), ...events].map((mark) => (letter ? { ...mark, color } : mark));
  });
  return {
    xName: axis === "time" ? "second" : "step",
    unit: unitOf(name),
    series: drawn.map(({ line: { label, color, dashed }, points, steps, means }) => ({
      label,
      color,
      dashed,
      steps,
      means,
      ...toColumns(points),
    })),
    marks:
      drawn.length > 1 && marks.length > MAX_OVERLAY_MARKS ? marks.filter(({ detail }) => !detail) : marks,
  };
}
