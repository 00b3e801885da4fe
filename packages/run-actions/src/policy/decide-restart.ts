import type { AttemptEnd } from "@x/run-recorder";
import type { Report } from "@x/run-report";
import { type Obstacle, obstacleToRestart } from "./can-restart-help.js";

const [FIRST_DELAY_MS, MAX_DELAY_MS] = [2000, 5 * 60_000];
/** After an attempt this long, the back-off starts over. */
const STABLE_SECONDS = 600;

export interface PastAttempt {
  lastStep: number | null;
  seconds: number;
}

export type Refusal =
  Obstacle | "no-reader" | "scheduler" | "several-nodes" | "trained" | "same-step" | "none-left";

export type RestartVerdict = { restart: true; delayMs: number } | { restart: false; because: Refusal };

export interface RestartFacts {
  report: Pick<Report, "failure" | "attempts" | "steps" | "config" | "ranks">;
  end: AttemptEnd;
  /** xtrain's earlier starts of the command. */
  earlier: readonly PastAttempt[];
  allowed: number;
  hasCheckpoint: boolean;
}

/** A script can hide the launcher's flags, but the probe sees how many of the ranks are here. */
function hasRanksElsewhere({ config, ranks = [], steps }: RestartFacts["report"]): boolean {
  return ranks.length > 0 && (steps.last ?? 0) > 2 && Number(config?.world_size) >= 2 * ranks.length;
}

function refusalOf({ report, end, earlier, allowed, hasCheckpoint }: RestartFacts): Refusal | undefined {
  const obstacle = obstacleToRestart(report, end);
  if (obstacle) return obstacle;
  if (end.hasLostReader) return "no-reader";
  // The allocation is going, so only the scheduler can start it again.
  if (report.failure?.kind === "time_limit" || report.failure?.kind === "preempted") return "scheduler";
  if (hasRanksElsewhere(report)) return "several-nodes";
  const lastStep = report.attempts.at(-1)?.lastStep ?? null;
  if (lastStep !== null && lastStep === report.steps.total && !hasCheckpoint) return "trained";
  if (lastStep !== null && earlier.some((each) => each.lastStep === lastStep)) return "same-step";
  return earlier.length >= allowed ? "none-left" : undefined;
}

export function decideRestart(facts: RestartFacts): RestartVerdict {
  const because = refusalOf(facts);
  if (because) return { restart: false, because };
  const all = [...facts.earlier, facts.end];
  const lastStable = all.findLastIndex(({ seconds }) => seconds >= STABLE_SECONDS);
  const quickFailures = all.length - 1 - Math.max(0, lastStable);
  return { restart: true, delayMs: Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** quickFailures) };
}
