import type { RunResult } from "@x/run-report";

/** One loss that is not finite may be a batch of padding, or a step that fp16 skips. */
const LASTING_STEPS = 3;
/** Ending a job takes more evidence than a warning does. */
const [SURE_NAN_RECORDS, SURE_RECORDS] = [5, 10];
const SAID_LIVE = new Set(["no-learning", "no-trainable-parameters"]);

export interface FoundWaste {
  /** `nan`, or a finding's. */
  id: string;
  summary: string;
  /** Sure enough to end the job for. */
  isSure: boolean;
}

/** What makes a running job worthless. */
export function findWaste({ report: { status, failure, steps, findings }, series }: RunResult): FoundWaste[] {
  if (status !== "running") return [];
  const most = (names: string[], count: (values: Float64Array) => number) =>
    Math.max(...names.map((name) => count(series.get(name)?.values ?? new Float64Array())));
  const found = findings
    .filter(({ id }) => SAID_LIVE.has(id))
    .map(({ id, summary }) => ({
      id,
      summary,
      isSure: most(["loss", "grad_norm", "reward"], ({ length }) => length) >= SURE_RECORDS,
    }));
  const isLasting = (steps.last ?? 0) - (failure?.lastStep ?? Infinity) >= LASTING_STEPS - 1;
  if (failure?.kind !== "nan_loss") return found;
  const bad = most(
    ["loss", "loss_estimate", "grad_norm"],
    (values) => values.length - 1 - values.findLastIndex(Number.isFinite),
  );
  const isSure = bad >= SURE_NAN_RECORDS;
  return isLasting || isSure ? [{ id: "nan", summary: failure.message, isSure }, ...found] : found;
}
