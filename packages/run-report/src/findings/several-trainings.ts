import type { OtherJob } from "../report.js";
import type { FindingDoc, Rule } from "./rule.js";

const MAX_NAMED = 3;

function describe({ trainer, status, failure, lastStep, totalSteps, at }: OtherJob): string {
  const name = trainer && trainer !== "generic" ? `${trainer} job` : "job";
  const end = {
    succeeded: "succeeded",
    failed: `failed (${failure?.kind})`,
    running: "is running",
    unknown: "stopped",
  }[status];
  const step =
    lastStep === null ? "" : ` at step ${lastStep}${totalSteps === null ? "" : ` of ${totalSteps}`}`;
  return `the ${name} at line ${at.line} ${end}${step}`;
}

/** A log that was appended to or shared, or the stages of a pipeline. */
export const severalTrainings: Rule = ({ report: { otherJobs = [] } }) => {
  if (otherJobs.length === 0) return undefined;
  const named = otherJobs.slice(-MAX_NAMED);
  const more =
    otherJobs.length > named.length ? `, and there were ${otherJobs.length - named.length} more` : "";
  return {
    id: "several-trainings",
    severity: otherJobs.some(({ status }) => status === "failed") ? "warning" : "info",
    summary: `This log holds ${otherJobs.length + 1} jobs, and this report is of the last. Besides it, ${named.map(describe).join("; ")}${more}.`,
    advice: "Give each job a log of its own, or record each with `xtrain run`.",
    evidence: named.map(({ failure, at }) => failure?.evidence[0] ?? at),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "several-trainings",
    topic: "The log",
    says: "The report is of the last job in the log. This names the others.",
    when: "The log holds [several jobs](report.md#several-jobs-in-one-log).",
    severity: "`warning` if one of the others failed, else `info`.",
  },
];
