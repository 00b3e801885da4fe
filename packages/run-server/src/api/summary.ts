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

/** What another build saved, if it has the shape of this build's. It stands in until the run is read again. */
export async function earlierSummary(json: string | undefined): Promise<Summary | undefined> {
  const saved = json && JSON.parse(json);
  if (!saved?.facts || !saved.lastStepSeconds || !saved.bucketSeconds || !saved.refitStageSeconds)
    return undefined;
  const { runSummary } = await import("@x/run-session/query-schemas");
  return runSummary.safeParse({ ...saved.facts, id: "", name: "", updatedAt: "", tags: [], note: "" }).success
    ? saved
    : undefined;
}
