import { plural } from "@x/user-text";
import type { Diagnosis } from "../diagnosis/diagnose.js";
import { formatDuration } from "../format-duration.js";
import type { Report } from "../report.js";
import type { FindingDoc, Rule } from "./rule.js";

/** The run has resumed already, so the advice is only about what stopped it. */
function adviseOn(diagnosis: Diagnosis | undefined, status: Report["status"]): string {
  const { cause, remedy } = diagnosis ?? {};
  if (!remedy) return "The log does not say why it stopped. Check the scheduler's record of the job.";
  if (cause?.role === "planned")
    return "The job saved and stopped itself, as it was set to. Nothing needs to change.";
  if (status !== "succeeded") return remedy;
  const isUnknown = cause?.id === undefined && cause?.weight !== "echo";
  return `The run recovered. ${isUnknown ? "If this error comes back, start from the line shown." : remedy}`;
}

/** Crashes that the run survived, which its exit status hides. */
export const restarts: Rule = ({ report, attempts }) => {
  const stopped = attempts.slice(0, -1).filter((_, index) => !report.attempts[index]?.finished);
  if (stopped.length === 0) return undefined;
  const { steps, time } = report;
  const failures = stopped.flatMap(({ diagnosis }) => diagnosis.failure ?? []);
  // A scheduler's stop leaves less to mend than a crash.
  const failure =
    failures.findLast(({ kind }) => kind !== "time_limit" && kind !== "preempted") ?? failures.at(-1);
  const again = time.timeline.filter(({ attempt, bucket }) => attempt > 0 && bucket === "startup");
  const costSeconds =
    (time.buckets.down?.seconds ?? 0) +
    (time.buckets.lost_work?.seconds ?? 0) +
    again.reduce((seconds, { fromSeconds, toSeconds }) => seconds + toSeconds - fromSeconds, 0);

  const times = ["once", "twice"][stopped.length - 1] ?? `${stopped.length} times`;
  const [least, most] = steps.redoneRange ?? [steps.redone, steps.redone];
  const from = least === most ? "" : least === 0 ? "up to " : `${least} to `;
  const redone = most ? ` and redid ${from}${plural(most, "step")}` : "";
  const cost =
    costSeconds > 0
      ? `, which cost ${time.covers === "steps" ? "at least " : ""}${formatDuration(costSeconds)}`
      : "";
  // A job that is cut to fit a scheduler's time limit, and saves before each stop, is working as planned.
  const isPlanned = failures.every(({ kind }) => kind === "time_limit") && least === 0;
  const causes = [...new Set([failure, ...failures])].flatMap((each) => each?.evidence.slice(0, 1) ?? []);
  const lastSteps = stopped.flatMap(({ attempt }) => attempt.ticks.evidence(-1) ?? []);
  return {
    id: "restarts",
    severity: isPlanned ? "info" : "warning",
    summary: `The run restarted ${times}${redone}${cost}.`,
    advice: adviseOn(
      stopped.find(({ diagnosis }) => diagnosis.failure === failure)?.diagnosis,
      report.status,
    ),
    evidence: (causes.length > 0 ? causes : lastSteps).slice(0, 3),
    costSeconds: costSeconds || undefined,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "restarts",
    topic: "Time",
    says: "How often the job restarted, why, and how many steps it redid.",
    when: "The job stopped before its end and started again.",
    severity:
      "`info` if no stop was a failure other than a time limit and no step need have been redone, else `warning`.",
    cost: "Down time, start-up and lost work.",
  },
];
