import { type FailureKind, type TroubleEvent, troubleOfKind } from "@x/train-logs";
import { type Attempt, hasSteps, type Trouble } from "../attempts/attempt.js";
import { formatDuration } from "../format-duration.js";
import type { Failure } from "../report.js";
import type { RunState } from "../run/run-state.js";
import { extentOf } from "./extent.js";
import type { LateRank } from "./late-rank.js";

/** Setting up a model takes a few hundred collectives at most. A log with no steps and more of them is an excerpt. */
const START_UP_COLLECTIVES = 1000;

type Row = Pick<TroubleEvent, "kind" | "id" | "restartHelps" | "advice" | "adviceByTrainer">;

export const nameOf = ({ kind, id, restartHelps }: Row): Pick<Failure, "kind" | "id" | "restartHelps"> =>
  id === undefined ? { kind } : { kind, id, restartHelps };

/** What the catalogue says to do, with the flags of the trainer that ran. */
const fixOf = ({ advice, adviceByTrainer }: Row, { trainer }: RunState): string =>
  (trainer && adviceByTrainer?.[trainer]) ?? advice;

/** The name and the advice of a failure that no line tells, such as a NaN in a curve. */
export function failureOfKind(kind: FailureKind, run: RunState): Pick<Failure, "kind" | "advice"> {
  const row = troubleOfKind(kind, "");
  return { ...nameOf(row), advice: fixOf(row, run) };
}

interface Situation {
  attempt: Attempt;
  run: RunState;
  late: LateRank | undefined;
  /** An error that came before the scheduler ended the job. */
  earlier: Trouble | undefined;
  /** An error that may be that of a later run in the same file. */
  later: Trouble | undefined;
}

const WHERE_TO_LOOK = {
  process: "Check that its stderr goes to this log, and look at the kernel log (`dmesg -T`).",
  node: "Look at the output of the other ranks, and at the kernel log (`dmesg -T`).",
  nodes: "Look at the output of the other ranks and nodes, and at the kernel log (`dmesg -T`).",
};

const WORK = {
  checkpoint_save: "A save",
  checkpoint_load: "A checkpoint's load",
  eval: "An evaluation",
  other: "",
};

function adviseOnWaiting({ timeoutMs, collective }: Trouble, { attempt, late }: Situation): string {
  const who = late ? `rank ${late.rank}, ${late.because}` : "the rank that reported no timeout";
  const since = timeoutMs ? formatDuration(timeoutMs / 1000) : "one timeout";
  const look = `Look at ${who}: the others were waiting for it, and the stall began ${since} earlier.`;
  const work = WORK[[...attempt.open.values()].at(-1)?.kind ?? "other"];
  if (work) return `${look} ${work} had begun and not ended: check that every rank takes part in it.`;
  if (hasSteps(attempt) || (collective ?? 0) > START_UP_COLLECTIVES) return look;
  return `${look} No step had run, so it was probably still tokenizing the dataset or loading the model: prepare and cache those before the job.`;
}

/** What to change, in this job's situation. */
export function advise(cause: Trouble, situation: Situation): string {
  const { attempt, run, earlier, later } = situation;
  const { role, weight, id } = cause;
  return [
    earlier &&
      `No step followed the error at line ${earlier.at.line}, so the job may have hung from then on: look at that first.`,
    role === "waiting" && adviseOnWaiting(cause, situation),
    fixOf(cause, run),
    later && `If several runs were appended to this file, the last one's error is at line ${later.at.line}.`,
    weight === "echo" && id === undefined && WHERE_TO_LOOK[extentOf(attempt, run)],
  ]
    .filter(Boolean)
    .join(" ");
}
