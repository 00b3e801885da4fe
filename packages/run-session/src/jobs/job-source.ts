import type { Evidence, Point, Report } from "@x/run-report";
import type { RunEvent } from "@x/train-logs";
import type { LogLine } from "../query/log-line.js";
import type { LogPage, LogQuery, RunDetail, SeriesPage, SeriesQuery } from "../query/types.js";
import type { Source } from "../sources/source.js";

/** Where jobs come from. All of its text is made safe before it is shown. */
export interface JobSource {
  title: string;
  /** Polling stops after this long without a key press, for a service where watching costs something. */
  idleAfterMs?: number;
  /** `listJobs` gives no more than this many, and the list says so when it is full. */
  maxJobs?: number;
  listJobs(signal: AbortSignal): Promise<Job[]>;
  /** Adds what only a job's log can tell, such as its `step`. The list asks for one job at a time. */
  summarizeJob?(job: Job, signal: AbortSignal): Promise<Job>;
  /** Contacts nothing yet. Each call starts from the beginning. */
  openJob(id: string): JobFeed;
}

export interface Job {
  id: string;
  /** The source's own word. Empty when only the log can tell. */
  status: string;
  /** `ended` is over in some other way, or in one that the source does not know. */
  state: "live" | "succeeded" | "failed" | "ended";
  name?: string;
  createdAtMs?: number;
  /** The list's last column. */
  kind?: string;
  /** What the job runs, on one line. */
  config?: string;
  /** Why it is in this state. */
  reason?: string;
  /** For the list: how far it is, its latest loss, and why it failed in a few words. */
  step?: number;
  totalSteps?: number;
  loss?: Point[1];
  cause?: string;
  /** The names of its logs, if they are known before their lines. */
  files?: string[];
}

export type { LogLine };

export interface JobEvent {
  kind: string;
  text: string;
  timeMs?: number;
  evidence?: Evidence;
}

export interface JobUpdate {
  job?: Job;
  lines?: LogLine[];
  events?: JobEvent[];
  /** What the source cannot give, shown above the events. An empty text takes it back. */
  eventsNote?: string;
  /** With `diagnosis: "events"`. */
  runEvents?: RunEvent[];
  /** With `diagnosis: "report"`. */
  report?: Report;
  /** When the log was last written, for a feed that is not `stamped`. It dates a silence that began before watching. */
  writtenAtMs?: number;
  /** The share of a long backlog that has been read, from 0 to 1. */
  progress?: number;
}

/** Awaiting it lets the screen be drawn, so tell a long backlog in pieces. */
export type Tell = (update: JobUpdate) => Promise<void>;

export interface JobFeed {
  /** What the diagnosis is made from. Default `lines`. */
  diagnosis?: "lines" | "events" | "report";
  /** Its events bear the time of a real clock, and not a time in some zone that the job printed. */
  stamped?: boolean;
  /** How late output may arrive, so that a shorter silence is no stall. */
  lagMs?: number;
  /**
   * Tells what is new. Resolves to the milliseconds until the next poll, to `done`, or to `reopen` when the
   * log was replaced. After a `JobSourceError` it is called again, and goes on where it was.
   */
  poll(tell: Tell, signal: AbortSignal): Promise<number | "done" | "reopen">;
  /** The lines around one that this feed has not told. */
  linesAround?(at: Evidence, signal: AbortSignal): Promise<LogLine[]>;
}

/** What only our own feeds have, and so no part of the public types. */
export interface OwnFeed extends JobFeed {
  /** Its logs, if they can be read again, so that no copy of their lines is needed. */
  files?(): readonly Source[];
  /** The queries of a server that has the run. */
  served?: {
    getLog(query: LogQuery, signal: AbortSignal): Promise<LogPage>;
    getSeries(query: SeriesQuery, signal: AbortSignal): Promise<SeriesPage>;
  };
}

/** What only our own feeds tell, and so no part of the public types. */
export interface SourcesUpdate extends JobUpdate {
  /** All of the job's logs, which are then read to their present end. */
  sources?: Source[];
  /** With a server's report. */
  outline?: Pick<RunDetail, "metrics" | "marks">;
}

export const withSources = (sources: Source[], update: JobUpdate = {}): SourcesUpdate => ({
  ...update,
  sources,
});
