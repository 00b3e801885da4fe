import type { Trouble } from "../attempts/attempt.js";
import type { SettledAttempt } from "../attempts/settle-attempts.js";
import type { Failure } from "../report.js";
import type { RunState } from "../run/run-state.js";
import { advise, nameOf } from "./advise.js";
import { errorAfter } from "./appended-runs.js";
import { blameRank, globalRanks } from "./blame-rank.js";
import { evidenceOf } from "./evidence-of.js";
import { findLateRank, type LateRank } from "./late-rank.js";
import { checkOomKill } from "./oom-kill.js";

/** The rank that stood apart in a stall that the attempt never came out of. */
function seenStuck({ lastStep, raw }: SettledAttempt, cause: Trouble, run: RunState): LateRank | undefined {
  const stall = run.observations.findLast(
    ({ of, timeMs }) =>
      of === "stall" && (timeMs ?? 0) >= (raw.startMs ?? 0) && (timeMs ?? 0) <= (cause.timeMs ?? 0),
  );
  return stall?.of === "stall" && stall.step === lastStep && stall.oddRank !== null
    ? { rank: stall.oddRank, because: "which was not where the others were during the stall" }
    : undefined;
}

/** For a NaN that an error reports, the step that was under way. */
function stepOf({ kind, step }: Trouble, { lastStep, raw }: SettledAttempt): number | null {
  if (kind !== "nan_loss") return lastStep;
  if (step !== undefined) return step;
  return lastStep !== null && raw.ticks.stride === 1 ? lastStep + 1 : lastStep;
}

/** An error that came before the scheduler ended a job, which may have hung on it until then. */
function errorBefore(cause: Trouble, troubles: readonly Trouble[]): Trouble | undefined {
  if (cause.kind !== "time_limit" && cause.kind !== "preempted") return undefined;
  return troubles
    .slice(0, troubles.indexOf(cause))
    .find(({ kind, weight, stepsSince }) => weight === "cause" && kind !== "killed" && stepsSince === 0);
}

/** The failure that a cause stands for: its rank, step, evidence and advice. */
export function describeFailure(cause: Trouble, attempt: SettledAttempt, run: RunState): Failure {
  const { raw } = attempt;
  const timeout = cause.kind === "collective_timeout";
  const late = timeout
    ? (findLateRank(raw, globalRanks(raw), run.worldSize) ?? seenStuck(attempt, cause, run))
    : undefined;
  const rank = timeout ? (late?.rank ?? null) : blameRank(cause, raw);
  const earlier = errorBefore(cause, raw.troubles);
  const later = errorAfter(cause, attempt, run);
  const unfinished = [...raw.open.values()].at(-1);
  const { exit } = run;
  const stated =
    exit?.reason && exit.at !== cause.at && raw.troubles.some(({ at }) => at === exit.at)
      ? exit.at
      : undefined;
  const { exitCode: code = null, signal = null } = cause;
  const isBare = code !== null || signal !== null || (cause.at === exit?.at && !exit.reason);
  const failure: Failure = {
    ...nameOf(cause),
    rank,
    lastStep: stepOf(cause, attempt),
    message: rank !== null && cause.ending ? `Rank ${rank} ${cause.ending}` : cause.message,
    evidence: [...evidenceOf(cause, raw.troubles), earlier?.at, later?.at, unfinished?.at, stated].filter(
      (at) => at !== undefined,
    ),
    advice: advise(cause, { attempt: raw, run, late, earlier, later }),
    ...(cause.kind === "exception" && isBare && { exit: { code, signal } }),
  };
  return checkOomKill(failure, cause, run);
}
