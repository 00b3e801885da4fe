import type { Phase } from "@x/train-logs";
import type { Bucket, Failure, Finding, Point, Status } from "../report.js";

/** One figure in both runs. `null` means that a log cannot tell. */
export interface Change {
  a: number | null;
  b: number | null;
  /** b - a */
  delta: number | null;
  /** b / a, when a is above 0. */
  ratio: number | null;
}

export interface StepTimeChange extends Change {
  /** `same`: within the spread of the runs' own steps. `unknown`: the steps are too few or too uneven to say. */
  verdict: "slower" | "faster" | "same" | "unknown";
}

/** One series over the steps that both runs reached. */
export interface CurveChange {
  /** `a` and `b` are means over these steps: the last tenth of what the runs share. */
  fromStep: number;
  toStep: number;
  a: Point[1];
  b: Point[1];
  /** How many steps both runs logged. */
  sharedSteps: number;
  /** The first of those at which the values differ; null when none does. */
  firstDifferentStep: number | null;
}

/** A setting or a version that differs. `null` means that the run does not have it. */
export interface SettingChange {
  name: string;
  a: string | number | boolean | null;
  b: string | number | boolean | null;
}

/** How a run ended, or where it stands. */
export interface RunEnd {
  status: Status;
  failure: Failure | null;
  lastStep: number | null;
}

/** What changed from run A to run B. Later versions may add fields. */
export interface Comparison {
  schemaVersion: 1;
  ends: { a: RunEnd; b: RunEnd };
  /** Empty unless `xtrain run` recorded the settings of both. */
  settings: SettingChange[];
  /** The median seconds per step. */
  stepSeconds: StepTimeChange;
  /** Mean seconds per step, by the trainers' own timers. */
  phases: Partial<Record<Phase, Change>>;
  /** Seconds for a usual cycle, and for each stage on its slowest rank, which the others wait for. */
  refit: { cycleSeconds: Change; stages: Record<string, Change> } | null;
  /** The steps that each run made and kept. Totals of time compare only if these are alike. */
  steps: Change;
  wallSeconds: Change;
  goodput: Change;
  /** Seconds in each bucket of the ledger. */
  buckets: Partial<Record<Bucket, Change>>;
  /** The series that both runs have, where their steps overlap. */
  curves: Record<string, CurveChange>;
  /** Findings with an id that the other run does not have. */
  findings: { onlyA: Finding[]; onlyB: Finding[] };
  /** Why some figures are not comparable. */
  caveats: string[];
}
