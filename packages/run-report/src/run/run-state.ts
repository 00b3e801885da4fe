import type { EventOrigin, Evidence, ObservationEvent, Trainer } from "@x/train-logs";
import type { MetricLog } from "./metric-log.js";
import type { RankTimeLog } from "./rank-time-log.js";
import type { RefitLog } from "./refit-log.js";
import type { RunClock, Span } from "./run-clock.js";

/** What is known of a job as a whole, apart from its attempts. */
export interface RunState {
  readonly clock: Pick<RunClock, "window" | "metricWindow" | "timedFromStart">;
  readonly refits: RefitLog;
  readonly metrics: MetricLog;
  readonly rankTimes: RankTimeLog;
  trainer: Trainer | null;
  totalSteps: number | null;
  /** The total as a line stated it, apart from any bar's. */
  plannedSteps: number | null;
  worldSize: number | null;
  launchMs: number | null;
  exit: ({ code: number | null; signal: string | null; reason?: string } & EventOrigin) | undefined;
  /** When output was lost. */
  readonly gaps: (Span & { isWait?: boolean | undefined })[];
  readonly observations: (ObservationEvent & EventOrigin)[];
  skipped: { count: number; first: Evidence } | undefined;
}
