import type { AttemptEnd } from "@x/run-recorder";
import type { Failure, Report } from "@x/run-report";

/** Why not. */
export type Obstacle =
  | "succeeded"
  | "told-to-stop"
  | "stopped-by-flag"
  | "stopped-from-outside"
  | "unknown-cause"
  | "would-fail-again";

const STOP_SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM"];
/** A scheduler's warning of its time limit, or a closed terminal. */
const WARNING_SIGNALS = ["SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU", "SIGHUP"];
const SOMEBODYS_WISH = ["signals/interrupted", "signals/hangup", "slurm/cancelled"];

/** SIGTERM to one rank is an accident, as from earlyoom. To the whole job, it is somebody's wish. */
const isWished = ({ id = "", rank }: Failure): boolean =>
  SOMEBODYS_WISH.includes(id) || (id === "signals/stopped" && rank === null);

/** What keeps the same job, started again, from helping; undefined if nothing does. */
export function obstacleToRestart(
  { failure }: Pick<Report, "failure">,
  { exit, stop, signals }: Pick<AttemptEnd, "exit" | "stop" | "signals">,
): Obstacle | undefined {
  if (signals.some((signal) => STOP_SIGNALS.includes(signal))) return "told-to-stop";
  if (stop && stop.reason !== "hang") return "stopped-by-flag";
  if (exit.code === 0 && !stop) return "succeeded";
  if (!failure || failure.restartHelps === undefined) return "unknown-cause";
  const wasWarned =
    !stop && failure.kind === "killed" && signals.some((signal) => WARNING_SIGNALS.includes(signal));
  if (isWished(failure) || wasWarned) return "stopped-from-outside";
  return failure.restartHelps ? undefined : "would-fail-again";
}

/** The code to exit with in place of the job's status, so that `retryCode` always and only means "try again". */
export function exitCodeFor(
  retryCode: number,
  report: Pick<Report, "failure">,
  end: Pick<AttemptEnd, "exit" | "stop" | "signals">,
): number | undefined {
  if (obstacleToRestart(report, end) === undefined) return retryCode;
  if (end.exit.code !== retryCode) return undefined;
  return retryCode === 1 ? 2 : 1;
}
