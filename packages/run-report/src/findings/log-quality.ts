import type { FindingDoc, Rule } from "./rule.js";

export const skippedRecords: Rule = ({ run: { skipped } }) =>
  skipped && {
    id: "skipped-records",
    severity: "info",
    summary: `${skipped.count} record${skipped.count === 1 ? " was" : "s were"} cut off or garbled, and left out.`,
    advice:
      "Ranks that share one pipe can write into each other's lines. torchrun's --log-dir gives each its own file.",
    evidence: [skipped.first],
  };

export const clockWentBack: Rule = ({ ledger }) => {
  const at = ledger?.plans.find(({ progress }) => progress.backwards)?.progress.backwards;
  return (
    at && {
      id: "clock-went-back",
      severity: "info",
      summary: "A timestamp is earlier than the one before it, so some steps are counted as taking no time.",
      advice: "Log in UTC on every node, or record the job with `xtrain run`.",
      evidence: [at],
    }
  );
};

export const outputLost: Rule = ({ run }) =>
  run.gaps.every(({ isWait }) => isWait)
    ? undefined
    : {
        id: "output-lost",
        severity: "info",
        summary: "Some of the job's output was not recorded, so steps and errors may be missing.",
        advice: "Put the run folder on a faster disk with more room: set XTRAIN_DIR.",
        evidence: [],
      };

export const recordingStopped: Rule = ({ run }) => {
  const stopped = run.observations.find(({ of }) => of === "recording-stopped");
  return (
    stopped && {
      id: "recording-stopped",
      severity: "warning",
      summary: "Recording stopped early: `xtrain run` was killed or crashed, or its node went down.",
      advice:
        "A job outlives xtrain, and its later output is where it was being sent. If that is a file, give it to `xtrain report`.",
      evidence: [stopped.at],
    }
  );
};

export const docs = (): FindingDoc[] => [
  {
    id: "recording-stopped",
    topic: "The log",
    says: "The record ends before the job did.",
    when: "`xtrain run` died without seeing the job end.",
    severity: "`warning`.",
  },
  {
    id: "skipped-records",
    topic: "The log",
    says: "Some records were left out.",
    when: "A line of metrics was cut off or garbled.",
    severity: "`info`.",
  },
  {
    id: "clock-went-back",
    topic: "The log",
    says: "Some steps are counted as taking no time.",
    when: "A timestamp is earlier than the one before it.",
    severity: "`info`.",
  },
  {
    id: "output-lost",
    topic: "The log",
    says: "Steps and errors may be missing.",
    when: "Some of the job's output was not recorded.",
    severity: "`info`.",
  },
];
