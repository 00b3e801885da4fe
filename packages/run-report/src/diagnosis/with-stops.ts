import type { Stop, Trouble } from "../attempts/attempt.js";
import type { SettledAttempt } from "../attempts/settle-attempts.js";
import type { RunState } from "../run/run-state.js";
import type { SettledRun } from "../sources/settled-run.js";

/** The ranks are looked at just before a hung job is ended. */
const LOOK_MS = 60_000;

const ADVICE: Record<string, string> = {
  hang: "If the job was only slow, as in a save or a compile that prints nothing, raise --kill-after.",
  "no-learning": "The finding no-learning says what to check.",
  "would-overwrite":
    "Make the job resume: pass --resume-with '--resume_from_checkpoint {checkpoint}', or whatever its flag is, or have it read XTRAIN_CHECKPOINT.",
};

function troubleOfStop({ reason, message, at, timeMs }: Stop, run: RunState): Trouble {
  const isJustBefore = (ms: number | null) =>
    (ms ?? 0) <= (timeMs ?? 0) && (ms ?? 0) >= (timeMs ?? 0) - LOOK_MS;
  const look = run.observations.findLast((each) => each.of === "stall" && isJustBefore(each.timeMs));
  const { oddRank = null, groups = [] } = reason === "hang" && look?.of === "stall" ? look : {};
  const where = groups[0] ? `Find out what held it: ${groups[0]}. ` : "";
  return {
    type: "trouble",
    kind: "killed",
    id: `xtrain/${reason}`,
    restartHelps: reason === "hang",
    weight: "cause",
    message,
    advice: where + (ADVICE[reason] ?? "A flag of xtrain run asked for this."),
    rank: oddRank,
    localRank: null,
    at,
    timeMs,
    speaker: "",
    stepsSince: 0,
    repeats: 0,
  };
}

/** A traceback that ended no process, as from a bad sample that was skipped. */
const isHarmless = ({ kind, frame, fatal, wasCaught }: Trouble): boolean =>
  kind === "exception" && frame !== undefined && (!fatal || wasCaught === true);

/**
 * Where xtrain ended an attempt, that is its ending, and what its signals stirred up is not. An uncaught error
 * that the job hung after is still the cause.
 */
export function withStops({ run, attempts }: SettledRun): SettledAttempt[] {
  const stops = run.observations.filter((each) => each.of === "stop");
  return attempts.map((attempt, index) => {
    const { raw } = attempt;
    const [fromMs, toMs] = [index > 0 ? raw.startMs : null, attempts[index + 1]?.raw.startMs];
    const stop = stops.find(
      ({ timeMs }) =>
        (timeMs ?? 0) >= (fromMs ?? 0) && (timeMs ?? 0) < (toMs ?? (toMs === null ? 0 : Infinity)),
    );
    if (!stop) return attempt;
    const isBefore = ({ timeMs }: { timeMs: number | null }) => (timeMs ?? 0) < (stop.timeMs ?? 0);
    const earlier =
      stop.reason === "hang" ? raw.troubles.filter((each) => isBefore(each) && !isHarmless(each)) : [];
    return {
      ...attempt,
      raw: {
        ...raw,
        stop,
        troubles: [...earlier, troubleOfStop(stop, run)],
        exits: raw.exits.filter(isBefore),
        finish: raw.finish && isBefore(raw.finish) ? raw.finish : undefined,
      },
    };
  });
}
