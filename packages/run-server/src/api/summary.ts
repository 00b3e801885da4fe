import type { RunSession } from "@x/run-session";
import { type RunFacts, summarizeRun } from "@x/run-session/query";

/** What the list of runs and `/metrics` need of a report. It is cached in the store. */
export interface Summary {
  facts: RunFacts;
  progressMs: number | null;
  /** Of the last step: `step`, and each phase. */
  lastStepSeconds: Record<string, number>;
  bucketSeconds: Record<string, number>;
  /** The slowest rank's, as the median over the cycles. */
  refitStageSeconds: Record<string, number>;
}

export function summarize(session: RunSession): Summary {
  const { report, timers } = session.result();
  const { time, refit } = report;
  return {
    facts: summarizeRun(session),
    progressMs: session.progressMs ?? null,
    lastStepSeconds: Object.fromEntries(
      [...timers].flatMap(([name, { values }]) =>
        values.length > 0 ? [[name, values.at(-1) as number]] : [],
      ),
    ),
    bucketSeconds: Object.fromEntries(
      Object.entries(time.buckets).map(([name, { seconds }]) => [name, seconds]),
    ),
    refitStageSeconds: Object.fromEntries(
      refit?.summary.stages.map(({ stage, maxMs }) => [stage, maxMs / 1000]) ?? [],
    ),
  };
}
