import { hasSteps, showsFailure, type Trouble } from "../attempts/attempt.js";
import type { SettledAttempt } from "../attempts/settle-attempts.js";
import type { Failure } from "../report.js";
import type { RunState } from "../run/run-state.js";
import { failureOfKind } from "./advise.js";
import { adviseOnResuming } from "./advise-on-resuming.js";
import { troublesOfLastRun } from "./appended-runs.js";
import { chooseCause } from "./choose-cause.js";
import { describeFailure } from "./describe-failure.js";
import { findNan } from "./find-nan.js";

export interface Diagnosis {
  failure: Failure | null;
  /** The error or signal that ended the attempt. */
  cause: Trouble | undefined;
  /** The failure's advice, without where to resume from. */
  remedy: string | undefined;
  /** Whether an error or a signal ended the attempt. A NaN alone does not. */
  died: boolean;
  /** The time of the first line that showed it. */
  diedAtMs: number | null;
  /** It reached its last step or said that it was done. */
  finished: boolean;
}

function hasFinished({ raw, lastStep, ticks }: SettledAttempt, total: number | null): boolean {
  // A trainer that stops itself may name a step that it did not log.
  if (raw.troubles.some(({ role, step }) => role === "planned" && step === total)) return true;
  return raw.finish !== undefined || (lastStep !== null && lastStep === total && !ticks.tentative);
}

/** A process is known to have ended, so the one step that came after it was only printed late. */
const isFinal = ({ weight, fatal, exitCode }: Trouble): boolean =>
  exitCode !== undefined || (weight === "cause" && fatal === true);

/**
 * After the last step come a save, an evaluation or an upload, which can fail too. Lost connections and
 * SIGTERM are then only the noise of shutting down.
 */
function failsAfterEnd({ kind, role, weight, exitCode, signal, fatal, frame }: Trouble): boolean {
  if (exitCode !== undefined) return true;
  if (weight === "echo") return role === "lost-worker" && (fatal === true || !frame);
  if (role === "planned" || role === "bystander") return false;
  if (role === "child") return fatal === true;
  if (kind !== "killed") return weight === "cause";
  return signal === "SIGKILL" || (signal === "SIGINT" && fatal === true);
}

function died({ raw, lastStep }: SettledAttempt, finished: boolean, run: RunState, isLast: boolean): boolean {
  const exit = isLast ? run.exit : undefined;
  if (raw.stop || raw.exits.length > 0 || (exit && exit.code !== 0)) return true;
  const shown = raw.troubles.filter((trouble) => showsFailure(trouble) || isFinal(trouble));
  if (!finished && shown.some(({ role }) => role === "planned")) return true;
  // A script can catch its error and exit 0. That counts only if it is known to have stopped short.
  if (exit) return shown.length > 0 && !finished && (lastStep ?? 0) < (run.totalSteps ?? 0);
  if (!finished) return shown.length > 0;
  // Once the job's processes have ended, a signal is the script's own clearing up.
  return shown.some(
    (trouble) => failsAfterEnd(trouble) && !(raw.finish?.isOver && trouble.kind === "killed"),
  );
}

/** The error of a log that is nothing else. */
function pastedError({ raw }: SettledAttempt, run: RunState): Trouble | undefined {
  const isPaste = !run.exit && run.launchMs === null && !raw.finish && !hasSteps(raw);
  return isPaste ? raw.troubles.find(({ pasted }) => pasted) : undefined;
}

function causeOf(
  attempt: SettledAttempt,
  finished: boolean,
  run: RunState,
  isLast: boolean,
): Trouble | undefined {
  return died(attempt, finished, run, isLast)
    ? chooseCause(troublesOfLastRun(attempt, run))
    : pastedError(attempt, run);
}

/** How an attempt ended, which is one of `attempts`. */
export function diagnose(
  attempt: SettledAttempt,
  attempts: readonly SettledAttempt[],
  run: RunState,
): Diagnosis {
  const earlier = attempts.slice(0, attempts.indexOf(attempt));
  const isLast = attempt === attempts.at(-1);
  const finished = hasFinished(attempt, run.totalSteps);
  const cause = causeOf(attempt, finished, run, isLast);
  const times = attempt.raw.troubles.flatMap((trouble) =>
    (trouble === cause || showsFailure(trouble)) && trouble.timeMs !== null ? trouble.timeMs : [],
  );
  const told = cause ? describeFailure(cause, attempt, run) : null;
  const nan = findNan(attempt);
  // The curve shows when a NaN began, and only an error tells on which rank.
  const failure = nan
    ? {
        ...nan,
        ...failureOfKind("nan_loss", run),
        rank: told?.kind === "nan_loss" ? told.rank : null,
      }
    : told;
  const resume =
    failure && !(finished && !nan) && failure.id !== "xtrain/no-learning"
      ? adviseOnResuming(failure, attempt, earlier)
      : undefined;
  return {
    failure: failure && resume ? { ...failure, advice: `${failure.advice} ${resume}` } : failure,
    cause,
    remedy: failure?.advice,
    died: cause !== undefined,
    diedAtMs: cause && times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : null,
    finished,
  };
}
