import { hasSteps, isOwnCrash, type Trouble } from "../attempts/attempt.js";
import type { SettledAttempt } from "../attempts/settle-attempts.js";
import type { RunState } from "../run/run-state.js";
import { chainOf } from "./evidence-of.js";

const lastLineOf = ({ lastLine, at }: Trouble): number => lastLine ?? at.line;

const endsAlone = (trouble: Trouble): boolean =>
  isOwnCrash(trouble) && (trouble.rank ?? trouble.localRank) === null;

/** In a log with no steps and no launcher, the errors that each ended a process with no rank, in order. */
function endings({ raw }: SettledAttempt, run: RunState): Trouble[] {
  if (run.launchMs !== null || hasSteps(raw) || raw.exits.length > 0) return [];
  return raw.troubles.filter(endsAlone).sort((a, b) => lastLineOf(a) - lastLineOf(b));
}

/** The endings of other processes that wrote to the same place. */
function othersThan(ending: Trouble, all: readonly Trouble[], troubles: readonly Trouble[]): Trouble[] {
  const chain = chainOf(ending, troubles);
  return all.filter(
    (other) => other.at.file === ending.at.file && other.speaker === ending.speaker && !chain.includes(other),
  );
}

/** An attempt's troubles, without those of earlier runs of the same script that the file was appended to. */
export function troublesOfLastRun(attempt: SettledAttempt, run: RunState): readonly Trouble[] {
  const { troubles } = attempt.raw;
  const all = endings(attempt, run);
  const last = all.at(-1);
  // A launcher that tells of exits ran several ranks, whose first error is the cause.
  if (!last?.script || troubles.some(({ exitCode, signal }) => exitCode ?? signal)) return troubles;
  const before = othersThan(last, all, troubles).findLast(({ script }) => script === last.script);
  if (!before) return troubles;
  return troubles.filter((each) => each.at.file !== last.at.file || lastLineOf(each) > lastLineOf(before));
}

/** A later error of another script. It may follow from the cause, or be that of a later run. */
export function errorAfter(cause: Trouble, attempt: SettledAttempt, run: RunState): Trouble | undefined {
  const all = endings(attempt, run);
  if (!all.includes(cause)) return undefined;
  return othersThan(cause, all, attempt.raw.troubles).findLast(
    (other) => lastLineOf(other) > lastLineOf(cause) && other.message !== cause.message,
  );
}
