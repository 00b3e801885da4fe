import type { AttemptReport } from "../report.js";
import type { RunState } from "../run/run-state.js";
import { round } from "../statistics.js";
import type { Diagnosed, Ledger } from "../time/build-ledger.js";

type Recovery = Pick<AttemptReport, "detectSeconds" | "recoverSeconds">;

const secondsBetween = (fromMs: number, toMs: number): number => round(Math.max(0, toMs - fromMs) / 1000, 3);

/** When the job stopped working: a timeout's error comes long after the stall that it tells of. */
function onsetOf({ diagnosis }: Diagnosed, index: number, ledger: Ledger | undefined): number | null {
  const last = ledger?.intervals.findLast(
    ({ attempt, bucket }) => attempt === index && bucket !== "down" && bucket !== "shutdown",
  );
  const isWait = diagnosis.failure?.kind === "collective_timeout" && last?.bucket === "stall";
  return isWait && ledger?.startedAtMs ? ledger.startedAtMs + 1000 * last.fromSeconds : diagnosis.diedAtMs;
}

/** For each attempt that xtrain saw fail: how long that took to show, and how long until training went on. */
export function timeRecoveries(
  run: RunState,
  attempts: readonly Diagnosed[],
  ledger: Ledger | undefined,
): Recovery[] {
  const exits = run.observations.filter(({ of }) => of === "attempt-exit");
  return attempts.map((each, index) => {
    const { startMs, stop } = each.attempt.raw;
    const next = attempts[index + 1]?.attempt.raw;
    const exitMs = exits.find(
      ({ timeMs }) => (timeMs ?? 0) >= (index > 0 ? (startMs ?? Infinity) : 0),
    )?.timeMs;
    const noticedMs = stop?.timeMs ?? exitMs;
    // A launcher's own restart ends an attempt that xtrain does not see end.
    if (!noticedMs || !each.diagnosis.died || (next && !next.isRestart)) return {};
    const onsetMs = stop ? null : onsetOf(each, index, ledger);
    const detectSeconds = onsetMs === null ? stop?.quietSeconds : secondsBetween(onsetMs, noticedMs);
    const steppedMs = ledger?.plans
      .slice(index + 1)
      .filter(({ attempt }) => attempt.raw.stop?.reason !== "would-overwrite")
      .flatMap(({ progress }) => progress.ticks.at(0)?.ms ?? [])[0];
    return {
      ...(detectSeconds !== undefined && { detectSeconds }),
      ...(steppedMs !== undefined && { recoverSeconds: secondsBetween(noticedMs, steppedMs) }),
    };
  });
}
