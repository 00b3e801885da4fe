// What the queries take and give. The schemas in ./schemas say what each field means, for OpenAPI and MCP.
import type { Comparison, FailureKind, Finding, Point, Report, Stall, Status, StepMark } from "@x/run-report";

export type Value = Point[1];
export type Setting = string | number | boolean;
export type Verdict = Status | "stalled";

export interface Cause {
  kind: FailureKind;
  /** The catalogue's id or, for an error that it does not know, null. */
  id: string | null;
  /** A few words, such as "CUDA out of memory". */
  title: string;
  message: string;
  rank: number | null;
  step: number | null;
}

export interface SeriesSummary {
  last: Value;
  /** Null for a series that goes by time. */
  lastStep: number | null;
  firstStep?: number;
  /** The lowest loss or the highest reward. Absent where neither direction is better, or no value is finite. */
  best?: number;
  bestStep?: number;
}

export interface RunNotes {
  tags: string[];
  note: string;
}

export interface RunSummary extends RunNotes {
  id: string;
  name: string;
  status: Status;
  stalled: boolean;
  /** `status`, but `stalled` for a running job that makes no progress. */
  verdict: Verdict;
  cause: Cause | null;
  /** With no failure, the finding that matters most. */
  finding: Pick<Finding, "id" | "severity" | "summary"> | null;
  trainer: string | null;
  step: number | null;
  totalSteps: number | null;
  /** By shared name: `loss`, `eval_loss`, `reward` and so on. */
  values: Record<string, SeriesSummary>;
  goodput: number | null;
  stepSeconds: number | null;
  durationSeconds: number | null;
  gpuHours: number | null;
  restarts: number;
  settings: Record<string, Setting>;
  startedAt: string | null;
  updatedAt: string;
}

export interface RunsQuery {
  /** Only these ids. */
  run?: string[] | undefined;
  /** Words that must all be in a run's name, id, verdict, cause, tags, note or settings (as `name=value`). */
  q?: string | undefined;
  status?: Verdict[] | undefined;
  tag?: string[] | undefined;
  /** A catalogue id, its first part, or a kind of failure. */
  cause?: string | undefined;
  /** Conditions such as `loss<0.5` and `args.lr=1e-5`. */
  where?: string[] | undefined;
  /** A column; `-` before it reverses the order. Default: the latest first. */
  sort?: string | undefined;
  limit?: number | undefined;
  /** Default: `differing`, among the runs that are listed. */
  settings?: "differing" | "all" | "none" | undefined;
}

export interface FailureGroup {
  /** The catalogue's id, or the kind for errors that it does not know. */
  id: string;
  title: string;
  /** Of the group's first run. */
  message: string;
  runs: string[];
}

export interface Place {
  file: string;
  line: number;
}

export interface Metric {
  name: string;
  /** `time`: its x is seconds, as for the host's and the GPUs' curves. */
  x: "step" | "time";
}

export interface RunDetail extends RunSummary {
  metrics: Metric[];
  /** Whether its steps have times, so that `x: "time"` works for every metric. */
  hasClock: boolean;
  marks: StepMark[];
}

export interface ServedReport extends Report {
  /** While a running job has stopped making progress. */
  stall?: Stall;
}

export interface SeriesWindow {
  /** Both inclusive, in the unit of x. */
  from?: number | undefined;
  to?: number | undefined;
  /** Default 2,000. */
  points?: number | undefined;
  x?: "step" | "time" | undefined;
  means?: boolean | undefined;
}

export interface SeriesQuery extends SeriesWindow {
  name: string;
}

export interface SeriesPage {
  points: Point[];
  exact: boolean;
  x: "step" | "time";
  /** How many points the window holds. */
  count: number;
  /** Each point's step, for a metric by step that was asked for by time. */
  steps?: number[];
  /** If asked for, of a thinned window: the mean of the values around each point. */
  means?: (number | null)[];
}

export interface ManySeriesQuery extends SeriesWindow {
  run: string[];
  name: string[];
}

export interface NamedSeries extends SeriesPage {
  run: string;
  name: string;
}

export interface LogQuery {
  /** Text to search for. */
  q?: string | undefined;
  regex?: boolean | undefined;
  matchCase?: boolean | undefined;
  rank?: number | undefined;
  /** Lines to give before and after each match. */
  context?: number | undefined;
  /** Give the last matches, and not the first. */
  backward?: boolean | undefined;
  file?: string | undefined;
  /** With `file`: the lines around this one. */
  line?: number | undefined;
  /** With `file`: line numbers, both inclusive. `to` alone gives the lines that end there. */
  from?: number | undefined;
  to?: number | undefined;
  /** The lines around this step's. */
  step?: number | undefined;
  cursor?: string | undefined;
  /** Default 200. */
  limit?: number | undefined;
}

export interface PageLine extends Place {
  text: string;
  timeMs: number | null;
  /** In a search: where the first match starts and ends in `text`. A line of context has none. */
  match?: [start: number, end: number];
}

export interface LogPage {
  lines: PageLine[];
  cursor: string;
  unfinished: PageLine[];
  /** In a search: whether there are matches past `limit`. */
  more?: boolean;
  /** For `step`: its line. */
  at?: Place;
}

export interface LogFile {
  file: string;
  /** 1, unless a size limit deleted its start. */
  firstLine: number;
  /** The number of its last line, finished or not. */
  lastLine: number;
  /** Set for a file that one rank wrote. */
  rank?: number;
}

export interface RunsComparison {
  /** What matters most: which runs died, and else which did best. Runs are called A, B, C and so on. */
  headline: string;
  /** In the order asked for, with only the settings that differ. */
  runs: RunSummary[];
  /** Each has one value for each run; null where a run has none. */
  differences: { name: string; values: (Setting | null)[] }[];
  /** Means over the same steps in every run, so that a longer run does not look better for having gone further. */
  metrics: { name: string; fromStep: number; toStep: number; values: (Value | null)[] }[];
  /** For two runs: step time, phases, the ledger and every curve. */
  pair?: Comparison;
}

/** One comes at least every 2 seconds, and is a heartbeat if it names no run. */
export interface Update {
  changed: string[];
  removed: string[];
  /** False while the store's disk is short of room. */
  writable: boolean;
}

/** The same questions, of local runs or of a server. They reject with a `QueryError`. */
export interface RunQueries {
  listRuns(query?: RunsQuery): Promise<RunSummary[]>;
  getRun(run: string): Promise<RunDetail>;
  /** With `series: "none"`, `series` and `time.byStep` are empty. */
  getReport(run: string, query?: { series?: "all" | "none" | undefined }): Promise<ServedReport>;
  getSeries(run: string, query: SeriesQuery): Promise<SeriesPage>;
  /** Leaves out a series that a run does not have, or cannot give by time. */
  getManySeries(query: ManySeriesQuery): Promise<NamedSeries[]>;
  getLog(run: string, query?: LogQuery, signal?: AbortSignal): Promise<LogPage>;
  listFiles(run: string): Promise<LogFile[]>;
  compareRuns(runs: string[]): Promise<RunsComparison>;
  /** Replaces the fields that are given. */
  setNotes(run: string, notes: Partial<RunNotes>): Promise<RunNotes>;
  /** The first comes at once. They end when `signal` aborts. */
  updates(signal: AbortSignal): AsyncIterable<Update>;
}
