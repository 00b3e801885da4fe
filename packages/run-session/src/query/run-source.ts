import type { Series } from "@x/run-report";
import type { RunSession } from "../run-session.js";
import type { RunLog } from "./log/run-log.js";
import { metricsOf, seriesNamed } from "./series-of.js";
import { outlineOf, type RunOutline, summarizeRun } from "./summarize-run.js";
import type { Metric, RunNotes, RunSummary, Update } from "./types.js";

export const OVERVIEW_POINTS = 4000;

/** One run as it is now. A cache may answer, and reads the logs only for what it lacks. */
export interface OpenRun {
  summary(): RunSummary;
  metrics(): Metric[];
  outline(): RunOutline;
  /** Given steps, it may leave out what lies past them, but for one point before. It is never empty. */
  series(name: string, fromStep?: number, toStep?: number): Promise<Series | undefined>;
  /** A long series thinned to `OVERVIEW_POINTS`, if one is at hand. Thinning that further gives the same extremes. */
  overview?(name: string): { series: Series; count: number } | undefined;
  clock(): Promise<Series>;
  session(): Promise<RunSession>;
}

/** Where the queries get their runs: run folders and logs, or a server's store. Each throws a `QueryError`. */
export interface RunSource {
  /** The latest first, with all their settings. */
  list(): Promise<RunSummary[]>;
  open(run: string): Promise<OpenRun>;
  log(run: string): Promise<RunLog>;
  /** `change` gets the notes as they are. */
  editNotes(run: string, change: (notes: RunNotes) => RunNotes): Promise<RunNotes>;
  /** For each run, some text that changes when anything about the run does. It is asked for twice a second. */
  versions(): Promise<{ versions: ReadonlyMap<string, string> } & Pick<Update, "writable">>;
}

export type RunIdentity = Pick<RunSummary, "id" | "name" | "updatedAt" | keyof RunNotes>;

export function openSession(session: RunSession, identity: RunIdentity): OpenRun {
  const result = session.result();
  return {
    summary: () => ({ ...identity, ...summarizeRun(session) }),
    metrics: () => metricsOf(result),
    outline: () => outlineOf(result),
    series: async (name) => seriesNamed(result, name),
    clock: async () => result.steps.clock,
    session: async () => session,
  };
}
