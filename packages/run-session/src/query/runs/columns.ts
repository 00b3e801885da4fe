import type { RunSummary, Setting } from "../types.js";

const FIELDS: Record<string, (run: RunSummary) => Setting | null> = {
  id: (run) => run.id,
  name: (run) => run.name,
  status: (run) => run.verdict,
  cause: ({ cause }) => cause && (cause.id ?? cause.kind),
  trainer: (run) => run.trainer,
  step: (run) => run.step,
  goodput: (run) => run.goodput,
  step_seconds: (run) => run.stepSeconds,
  duration: (run) => run.durationSeconds,
  gpu_hours: (run) => run.gpuHours,
  restarts: (run) => run.restarts,
  started: (run) => run.startedAt,
  updated: (run) => run.updatedAt,
};

export const FIELD_NAMES: readonly string[] = Object.keys(FIELDS);

const own = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/**
 * One cell of the table of runs: a field, a metric's last value (`loss`), its best (`best_loss`) or a setting
 * (`args.lr`, or `lr` for short). Null where the run has none.
 */
export function cellOf(run: RunSummary, column: string): Setting | null {
  const field = own(FIELDS, column);
  if (field) return field(run);
  const value = own(run.values, column);
  if (value) return Number(value.last);
  const best = column.startsWith("best_") ? own(run.values, column.slice(5))?.best : undefined;
  const name = Object.hasOwn(run.settings, column)
    ? column
    : Object.keys(run.settings).find((each) => each.endsWith(`.${column}`));
  return best ?? (name === undefined ? null : (run.settings[name] ?? null));
}

/** Every column that some run has. */
export function columnsOf(runs: readonly RunSummary[]): string[] {
  const names = new Set(FIELD_NAMES);
  for (const { values, settings } of runs) {
    for (const [name, { best }] of Object.entries(values)) {
      names.add(name);
      if (best !== undefined) names.add(`best_${name}`);
    }
    for (const name of Object.keys(settings)) names.add(name);
  }
  return [...names];
}
