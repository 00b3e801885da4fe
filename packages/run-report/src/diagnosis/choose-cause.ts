import { isSchedulersNotice, type Trouble } from "../attempts/attempt.js";
import { STEPS_TO_SURVIVE } from "../attempts/troubles.js";
import { chainOf, isSymptom } from "./evidence-of.js";

/** A line this far after another, by the clock or failing that in lines, is not its consequence. */
const SOON = { ms: 120_000, lines: 400 };

/** These say how a job was ended, and explain it only when nothing else does. */
const isLastResort = ({ kind }: Trouble): boolean => kind === "collective_timeout" || kind === "killed";

const isNamed = (trouble: Trouble): boolean => trouble.kind !== "exception" && !isLastResort(trouble);
const explains = ({ weight }: Trouble): boolean => weight === "cause" || weight === "sign";

/** A launcher does not name a rank that it killed itself. */
const isCancelling = ({ kind, signal, localRank }: Trouble): boolean =>
  kind === "killed" && (signal !== "SIGKILL" || localRank === null);

const isPeersFault = ({ role }: Trouble): boolean => role === "peer";

/** The first of a named kind, unless it only stands for one that follows. */
function firstNamed(troubles: readonly Trouble[]): Trouble | undefined {
  const [first, ...later] = troubles.filter((trouble) => isNamed(trouble) && explains(trouble));
  if (first && isPeersFault(first))
    return later.find((other) => other.kind === "hardware" && !isPeersFault(other)) ?? first;
  if (first?.role === "eviction")
    return later.find(({ kind }) => kind === "host_oom" || kind === "disk_full") ?? first;
  return first;
}

function soonAfter(later: Trouble, earlier: Trouble): boolean {
  if (later.timeMs !== null && earlier.timeMs !== null) {
    // One file can mix time zones, so the clock alone does not rule it out.
    if (Math.abs(later.timeMs - earlier.timeMs) <= SOON.ms) return true;
  }
  return later.at.file === earlier.at.file && later.at.line - earlier.at.line <= SOON.lines;
}

/** The exceptions that did not follow from a signal or a timeout, nor from one another after it. */
function ownExceptions(troubles: readonly Trouble[], endings: readonly Trouble[]): Trouble[] {
  let aftermath: Trouble | undefined;
  return troubles.filter((trouble) => {
    if (endings.includes(trouble) || (aftermath && soonAfter(trouble, aftermath))) aftermath = trouble;
    return aftermath !== trouble && trouble.kind === "exception" && trouble.weight === "cause";
  });
}

/** The first that is known to have ended a process, or the error of its chain that says most. */
function firstFatal(exceptions: readonly Trouble[], troubles: readonly Trouble[]): Trouble | undefined {
  const fatal = exceptions.find(({ fatal, frame }) => fatal || !frame);
  // A launcher's own traceback, or a crash report, comes after the error that it stands for.
  const first = fatal?.fatal ? fatal : exceptions[0];
  if (!first) return undefined;
  const chain = chainOf(first, troubles).filter((trouble) => exceptions.includes(trouble));
  // A library catches its own errors to raise a plainer one. What follows an error of the user's is mostly clean-up.
  const tells = (trouble: Trouble): boolean =>
    trouble.specific === true || (trouble.ownFrame === true && !isSymptom(trouble));
  const innermost = chain.find((trouble) => !isSymptom(trouble));
  return (
    chain.find((trouble) => tells(trouble) && (trouble.specific || trouble === innermost)) ??
    innermost ??
    chain[0]
  );
}

/** The known error near a symptom, such as the kernel's assertion before "device-side assert triggered". */
function reasonFor(symptom: Trouble, troubles: readonly Trouble[]): Trouble | undefined {
  if (!isSymptom(symptom) && symptom.role !== "crash" && symptom.weight !== "echo") return undefined;
  const at = troubles.indexOf(symptom);
  return troubles.find(
    (trouble, index) =>
      trouble.kind === "exception" &&
      trouble.specific &&
      // Of ranks that print into one another, only some are read to the line that decides.
      (trouble.weight === "sign" || (trouble.weight === "cause" && trouble.related && isSymptom(symptom))) &&
      (index < at ? soonAfter(symptom, trouble) : soonAfter(trouble, symptom)),
  );
}

function chooseAmong(troubles: readonly Trouble[]): Trouble | undefined {
  const firstExit = troubles.findIndex(({ weight, exitCode }) => weight === "echo" && exitCode);
  // Once a task has failed, the launcher or the scheduler cancels the rest.
  const endings = troubles.filter(
    (trouble, at) =>
      isLastResort(trouble) &&
      explains(trouble) &&
      !(firstExit >= 0 && at > firstExit && isCancelling(trouble)),
  );
  const named = firstNamed(troubles);
  if (named) return named;

  const all = ownExceptions(troubles, endings);
  // A child's or a pipe's error yields to whatever else is known to have ended a process.
  const otherEnd =
    endings.length > 0 || all.some(({ role, fatal, frame }) => role !== "child" && (fatal || !frame));
  const exceptions = otherEnd ? all.filter(({ role }) => role !== "child") : all;
  const own = exceptions.filter((trouble) => !isPeersFault(trouble));
  const peerDied =
    own.some(({ fatal, signal }) => fatal || signal) ||
    endings.some((ending) => ending.signal === "SIGKILL" && !isCancelling(ending));
  const exception = firstFatal(peerDied ? own : exceptions, troubles);
  const ending = endings.find(({ weight }) => weight === "cause");
  const first = exception ?? ending ?? troubles.find(({ weight }) => weight === "echo");
  // A warning is the cause if the job died right after it, of nothing but a failed collective or a crash.
  const vague =
    first &&
    (first !== exception || isSymptom(first) || !(first.frame || first.specific) || first.role === "crash");
  const warning =
    first && vague && (first.kind !== "killed" || first.signal === "SIGKILL")
      ? troubles.findLast(
          (trouble) =>
            isNamed(trouble) &&
            (first.kind !== "killed" || trouble.kind === "host_oom") &&
            (trouble.kind === "hardware" || soonAfter(first, trouble)),
        )
      : undefined;
  const reason = first && reasonFor(first, troubles);
  const sign = troubles.find(
    ({ weight, specific, kind }) => weight === "sign" && !(specific && kind === "exception"),
  );
  return warning ?? reason ?? exception ?? ending ?? sign;
}

/**
 * An error that was only printed, as a Ray actor's or an engine's is, and that the job died soon after. Of those
 * after the echo, which are mostly the noise of shutting down, a known one may be the cause arriving late.
 */
function caughtError(troubles: readonly Trouble[], echo: Trouble | undefined): Trouble | undefined {
  const isCaught = (trouble: Trouble): boolean =>
    trouble.weight === "hint" && trouble.kind === "exception" && (!echo || soonAfter(echo, trouble));
  const at = echo ? troubles.indexOf(echo) : troubles.length;
  const after = troubles.slice(at).filter(isCaught);
  const last = troubles.slice(0, at).findLast(isCaught);
  const known = [...(last ? chainOf(last, troubles) : []), ...after].find(({ specific }) => specific);
  return known ?? last ?? after.at(-1);
}

/** The earliest specific trouble, and not the last or the most repeated, which are usually its echoes. */
export function chooseCause(troubles: readonly Trouble[]): Trouble | undefined {
  const cause = chooseRecent(troubles.filter(({ stepsSince }) => stepsSince < STEPS_TO_SURVIVE));
  // A notice that the job trained on after explains a signal and its echoes, but no error of the job's own.
  const isOwn =
    cause?.weight === "cause" && !isLastResort(cause) && !isPeersFault(cause) && cause.role !== "child";
  return isOwn ? cause : (troubles.find(isSchedulersNotice) ?? cause);
}

function chooseRecent(troubles: readonly Trouble[]): Trouble | undefined {
  const fresh = troubles.filter((trouble) => trouble.stepsSince === 0 || isSchedulersNotice(trouble));
  const echoes = fresh.filter(({ weight }) => weight === "echo");
  const firstEcho = echoes[0];
  return (
    chooseAmong(fresh) ??
    // A step's line can arrive after the error that followed the step.
    chooseAmong(troubles.filter(({ stepsSince, weight }) => stepsSince > 0 && weight === "cause")) ??
    caughtError(fresh, firstEcho) ??
    fresh.find(({ weight, kind }) => weight === "hint" && kind === "collective_timeout") ??
    echoes.find(({ frame, role }) => frame && role !== "wrapper") ??
    echoes.find(({ exitCode, signal }) => exitCode ?? signal) ??
    firstEcho
  );
}
