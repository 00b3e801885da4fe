import { plural } from "@x/user-text";
import { formatDuration } from "../format-duration.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { savesOf } from "./saves.js";
import { secondsAfter } from "./step-times.js";

const LOST_WARNING_SECONDS = 300;
const AT_RISK_SECONDS = 1800;

/** The latest step that a finished save is known to hold. */
function lastSavedStep(facts: Facts, lastStep: number): number | undefined {
  const { attempts, ledger } = facts;
  const open = [...(attempts.at(-1)?.attempt.raw.open.values() ?? [])];
  const unfinished = open
    .filter(({ kind }) => kind === "checkpoint_save")
    .map(({ step }) => step ?? lastStep);
  const period = ledger?.saves?.period;
  const steps = [
    ...attempts
      .flatMap(({ attempt }) => [...attempt.raw.savedSteps])
      .filter((step) => !unfinished.includes(step)),
    // A log that begins at a late step may be an excerpt, not a resumed run.
    ...attempts.map(({ attempt }, index) => (index === 0 ? attempt.raw : attempt).resumedFrom ?? 0),
    ...savesOf(facts).map(({ step }) => step),
    // Only a later step shows that a silent save came to its end.
    period ? Math.floor((lastStep - 1) / period) * period : 0,
  ];
  return (
    steps.reduce((latest, step) => (step <= lastStep + 1 ? Math.max(latest, step) : latest), 0) || undefined
  );
}

/** The steps since the last save, in a run that has not finished. */
export const workAtRisk: Rule = (facts) => {
  const { status, failure, steps } = facts.report;
  const ended = status === "succeeded" || failure?.kind === "nan_loss" || steps.last === steps.total;
  if (ended || steps.last === null || steps.basis === "ordinal") return undefined;
  const saved = lastSavedStep(facts, steps.last);
  const seconds = secondsAfter(facts, saved ?? -1);
  const isLost = status === "failed" && saved !== undefined;
  if ((saved ?? 0) >= steps.last || (!isLost && (seconds ?? 0) < AT_RISK_SECONDS)) return undefined;

  const time = seconds === undefined ? "" : ` (${formatDuration(seconds)})`;
  const since = `${plural(steps.last - (saved ?? 0), "step")}${time} since the save at step ${saved}`;
  const { ticks } = facts.attempts.findLast(({ attempt }) => attempt.ticks.length > 0)?.attempt ?? {};
  const save = savesOf(facts).findLast(({ step }) => step === saved);
  return {
    id: "work-at-risk",
    severity: isLost && (seconds ?? 0) >= LOST_WARNING_SECONDS ? "warning" : "info",
    summary:
      saved === undefined
        ? `The log shows no save in ${formatDuration(seconds ?? 0)} of training, up to step ${steps.last}.`
        : `${isLost ? "A restart will" : "A failure now would"} lose the ${since}.`,
    advice:
      saved === undefined
        ? "Check that the job writes checkpoints: some trainers print nothing when they save."
        : `${isLost ? `Resume from the checkpoint of step ${saved}. ` : ""}To lose less, save more often, and when the scheduler warns of a stop.`,
    evidence: [save?.evidence(), ticks?.evidence(-1)].filter((at) => at !== undefined),
    costSeconds: isLost ? seconds : undefined,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "work-at-risk",
    topic: "Time",
    says: "How many steps a restart loses.",
    when: `A failed run has steps after its last save, or an unfinished run has ${AT_RISK_SECONDS / 60} minutes of them.`,
    severity: `\`warning\` if a failure lost ${LOST_WARNING_SECONDS / 60} minutes, else \`info\`.`,
    cost: "The lost steps.",
  },
];
