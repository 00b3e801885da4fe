import type { RunFacts } from "../query/summarize-run.js";
import type { Job } from "./job-source.js";

const STATES: Record<string, Job["state"]> = { running: "live", succeeded: "succeeded", failed: "failed" };

export const stateOf = (status: string): Job["state"] => STATES[status] ?? "ended";

/** A job's row in the list, with what the queries' summary of its run says. */
export function summarizedJob(job: Job, { status, verdict, step, totalSteps, values, cause }: RunFacts): Job {
  // An exception's own words tell runs apart, and its kind does not.
  const words = cause?.kind === "exception" ? cause.message : cause?.title;
  return {
    ...job,
    status: verdict,
    state: stateOf(status),
    step: step ?? undefined,
    totalSteps: totalSteps ?? undefined,
    loss: values.loss?.last,
    cause: words,
    reason: cause?.message ?? job.reason,
  };
}
