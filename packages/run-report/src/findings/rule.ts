import type { InsideLog } from "../inside/inside-log.js";
import type { Finding, Report } from "../report.js";
import type { RunState } from "../run/run-state.js";
import type { SeriesMap } from "../series/series-map.js";
import type { Diagnosed, Ledger } from "../time/build-ledger.js";

/** What a rule may look at. Its series have every point, and know their lines. */
export interface Facts {
  report: Omit<Report, "findings">;
  run: RunState;
  inside: InsideLog;
  attempts: readonly Diagnosed[];
  ledger: Ledger | undefined;
  series: SeriesMap;
  /** Seconds per step, by timer. */
  timers: SeriesMap;
}

/** Looks for one thing worth knowing. It gives nothing for a healthy run. */
export type Rule = (facts: Facts) => Finding | undefined;

/**
 * A finding's entry in docs/reference/findings.md. Each rule's file exports its own as `docs`, with the thresholds
 * filled in from the rule's constants. Only `npm run surface` calls those, so they are in no bundle.
 */
export interface FindingDoc {
  id: string;
  topic: "Time" | "Curves" | "Ranks, GPUs and disks" | "The log";
  says: string;
  when: string;
  severity: string;
  /** What `costSeconds` counts. */
  cost?: string;
}

/** For a figure that several rules ask for: it is worked out once for each report. */
export function once<T>(workOut: (facts: Facts) => T): (facts: Facts) => T {
  const known = new WeakMap<Facts, T>();
  return (facts) => {
    if (!known.has(facts)) known.set(facts, workOut(facts));
    return known.get(facts) as T;
  };
}
