import type { RunSummary } from "../types.js";

/** These differ between any two runs, or only repeat other settings. */
const INCIDENTAL = /^(?:argv|slurm\.job_id)$|(?:_dir|run_name)$/;

export const isIncidental = (setting: string): boolean => INCIDENTAL.test(setting);

/**
 * The names of the settings that differ among the runs that recorded any, with the telling ones first: those
 * that most runs have, and not paths or job ids.
 */
export function differingSettings(runs: readonly Pick<RunSummary, "settings">[]): string[] {
  const seen = new Map<string, { first: unknown; count: number; differs: boolean }>();
  let recorded = 0;
  for (const { settings } of runs) {
    const names = Object.keys(settings);
    if (names.length > 0) recorded++;
    for (const name of names) {
      const known = seen.get(name) ?? { first: settings[name], count: 0, differs: false };
      if (known.count++ === 0) seen.set(name, known);
      known.differs ||= known.first !== settings[name];
    }
  }
  return [...seen]
    .filter(([, { count, differs }]) => differs || count < recorded)
    .sort(
      ([a, x], [b, y]) =>
        Number(isIncidental(a)) - Number(isIncidental(b)) ||
        Number(y.differs) - Number(x.differs) ||
        y.count - x.count ||
        (a < b ? -1 : 1),
    )
    .map(([name]) => name);
}

/** The runs with only these of their settings. */
export function withSettings<Run extends RunSummary>(runs: readonly Run[], names: readonly string[]): Run[] {
  return runs.map((run) => ({
    ...run,
    settings: Object.fromEntries(
      names.filter((name) => Object.hasOwn(run.settings, name)).map((name) => [name, run.settings[name]]),
    ),
  }));
}
