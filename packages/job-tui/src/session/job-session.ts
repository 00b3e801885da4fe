import { setImmediate } from "node:timers/promises";
import type { Report, RunResult, Stall, StepMark } from "@x/run-report";
import { LogBuffer, RunSession, type SafeLine } from "@x/run-session";
import type { Job, JobEvent, JobSource, OwnFeed, SourcesUpdate } from "@x/run-session/jobs";
import {
  type LogQuery,
  type Metric,
  outlineOf,
  type PageLine,
  type Place,
  type SeriesPage,
  type SeriesQuery,
  seriesOf,
} from "@x/run-session/query";
import { describeStall } from "@x/run-view";
import type { KnownError } from "@x/train-logs";
import { printable } from "@x/user-text";
import { FeedSources } from "./feed-sources.js";
import { JobLogs } from "./job-logs.js";
import { type Clock, Poller } from "./poller.js";
import { WatchNotes } from "./watch-notes.js";

export interface SessionOptions {
  clock: Clock;
  knownErrors?: readonly KnownError[] | undefined;
  /** Keeps a copy of lines that cannot be read again, for `getLog`. */
  isSearched?: boolean;
  onChange(): void;
  /** Sees what arrives, and holds up the feed until it resolves. */
  onOutput?(lines: readonly SafeLine[], events: readonly JobEvent[]): Promise<void>;
}

const MAX_EVENTS = 1000;
const MIN_REPORT_GAP_MS = 500;
/** A report of a long run is costly, so reports get at most this share of the time. */
const REPORT_SHARE = 0.05;
const NEARBY_LINES = 500;
const PAGE_LINES = 2000;
const LONG_BACKLOG_BYTES = 4 * 2 ** 20;

/** All that is known of one job, kept up to date. */
export class JobSession {
  readonly #source: JobSource;
  readonly #options: SessionOptions;
  #feed!: OwnFeed;
  #whole!: JobLogs;
  #result: RunResult | undefined;
  #sources!: FeedSources;
  #run!: RunSession;
  /** Of the backlog. Unset once that has been read. */
  #readBytes: number | undefined;
  #reportDueMs = 0;
  #hasNews = true;
  readonly poller: Poller;
  readonly logs: Map<string, LogBuffer> = new Map();
  readonly events: JobEvent[] = [];
  notes: WatchNotes = new WatchNotes();
  stall: Stall | undefined;
  job: Job;
  report: Report | undefined;
  metrics: readonly Metric[] = [];
  marks: readonly StepMark[] = [];
  eventsNote = "";
  /** Set while a backlog is being read. */
  progress: number | undefined;

  constructor(source: JobSource, id: string, options: SessionOptions) {
    this.#source = source;
    this.#options = options;
    this.job = { id, status: "", state: "live" };
    this.#open();
    this.poller = new Poller({
      ...options,
      idleAfterMs: source.idleAfterMs,
      poll: (signal) => this.#poll(signal),
    });
  }

  get isStamped(): boolean {
    return this.#feed.stamped === true || this.#run.isStamped;
  }

  get isLive(): boolean {
    return this.#run.isLive;
  }

  /** When a log that is a plain file was last written. */
  get writtenAtMs(): number | undefined {
    return this.#sources.areFiles && !this.isStamped ? this.#run.updatedMs : this.#sources.writtenAtMs;
  }

  get searchNote(): string {
    return this.#whole.note;
  }

  /** Brings the report up to date, whatever it costs. */
  refreshReport(): void {
    if (this.#feed.diagnosis === "report") return;
    const { clock } = this.#options;
    const startedMs = clock.now();
    this.#hasNews = false;
    this.#result = this.#run.result();
    this.report = this.#result.report;
    ({ metrics: this.metrics, marks: this.marks } = outlineOf(this.#result));
    this.#reportDueMs = clock.now() + Math.max(MIN_REPORT_GAP_MS, (clock.now() - startedMs) / REPORT_SHARE);
  }

  async getSeries(query: SeriesQuery, signal: AbortSignal): Promise<SeriesPage> {
    return this.#feed.served?.getSeries(query, signal) ?? seriesOf(this.#result ?? this.#run.result(), query);
  }

  /** A page of one whole log, or a search in it. */
  async getLog(
    query: LogQuery,
    signal: AbortSignal,
  ): Promise<{ lines: SafeLine[]; more?: boolean | undefined }> {
    const { served } = this.#feed;
    const { lines, more } = await (served ? served.getLog(query, signal) : this.#whole.page(query, signal));
    const safe = ({ file, line, text }: PageLine): SafeLine => ({
      file,
      line,
      text: printable(text),
      isSafe: true,
    });
    return { lines: lines.map(safe), more };
  }

  /** All that a query gives, from the log's start to its line `to`. */
  async *pagesOf(query: LogQuery & { to: number }, signal: AbortSignal): AsyncGenerator<SafeLine[]> {
    for (let from = 1; from <= query.to; ) {
      const { lines } = await this.getLog({ ...query, from, limit: PAGE_LINES }, signal);
      signal.throwIfAborted();
      yield lines;
      from = (lines.at(-1)?.line ?? Infinity) + 1;
    }
  }

  async lineOfStep(step: number, signal: AbortSignal): Promise<Place | undefined> {
    const { served } = this.#feed;
    if (served) return (await served.getLog({ step, limit: 1 }, signal)).at;
    return this.#result?.steps.lineOf(step, (file) => this.logs.has(file));
  }

  /** Lines of a log that include this one: from memory, or else from the whole log or the source. */
  async linesAround(at: Place & { text: string }, signal: AbortSignal): Promise<SafeLine[]> {
    const kept = this.logs.get(at.file)?.lines ?? [];
    const index = kept.findIndex(({ line, remark }) => line >= at.line && !remark);
    // Numbers also skip where records were joined, but then no remark says that lines are missing.
    if (kept[index]?.line === at.line || (index > 0 && !kept[index - 1]?.remark)) return [...kept];
    const { lines } = await this.getLog({ file: at.file, line: at.line, limit: NEARBY_LINES }, signal);
    if (!this.#feed.linesAround || (lines[0] && lines[0].line <= at.line)) return lines;
    const buffer = new LogBuffer();
    for (const line of await this.#feed.linesAround(at, signal)) buffer.add(line);
    return buffer.lines;
  }

  async #poll(signal: AbortSignal): Promise<number | "done"> {
    const next = await this.#feed.poll(async (update) => {
      await this.#apply(update);
      await setImmediate();
      signal.throwIfAborted();
    }, signal);
    if (next === "reopen") return this.#open();
    const { state } = this.job;
    if (next === "done")
      await this.#run.finish(state === "succeeded" || state === "failed" ? { state } : undefined);
    else if (!this.#sources.areTold) await this.#read();
    const nowMs = this.#options.clock.now();
    this.notes.catchUp(nowMs);
    this.#readBytes = undefined;
    const stall = this.#run.newStall();
    this.stall = this.#run.stall();
    if (stall) await this.#apply({ events: [{ kind: "stall", text: describeStall(stall), timeMs: nowMs }] });
    const isRunning = this.report?.status === "running";
    const wasBehind = this.progress !== undefined;
    this.progress = undefined;
    // The ledger of a running job grows even while it prints nothing.
    const isDue = (this.#hasNews || isRunning) && nowMs >= this.#reportDueMs;
    if (next === "done" || wasBehind || stall || isDue) this.refreshReport();
    return next;
  }

  #open(): number {
    this.#feed = this.#source.openJob(this.job.id);
    this.#sources = new FeedSources(this.#feed);
    this.#whole = new JobLogs(
      () => this.#feed.files?.() ?? [],
      () => this.poller.signal,
    );
    this.#run = new RunSession({
      sources: () => this.#sources.all,
      now: this.#options.clock.now,
      knownErrors: this.#options.knownErrors,
      isLive: () => (this.#sources.areFiles ? undefined : this.job.state === "live"),
      onReading: () => this.notes.restart(),
      onBytes: (count) => this.#onBytes(count),
    });
    this.notes = new WatchNotes();
    this.logs.clear();
    this.events.length = 0;
    this.job = { ...this.job, status: "" };
    [this.#reportDueMs, this.#readBytes, this.#hasNews] = [0, 0, true];
    return 0;
  }

  async #read(): Promise<void> {
    if (await this.#run.refresh()) this.#hasNews = true;
  }

  #onBytes(count: number): void {
    this.poller.signal.throwIfAborted();
    if (this.#readBytes === undefined) return;
    this.#readBytes += count;
    const { sizeBytes } = this.#sources;
    if (sizeBytes <= LONG_BACKLOG_BYTES) return;
    this.progress = Math.min(this.#readBytes / sizeBytes, 0.99);
    if (this.#options.clock.now() >= this.#reportDueMs) this.refreshReport();
    this.#options.onChange();
  }

  #log(file: string): LogBuffer {
    const log = this.logs.get(file) ?? new LogBuffer();
    this.logs.set(file, log);
    return log;
  }

  async #apply({ job, lines = [], events = [], ...update }: SourcesUpdate): Promise<void> {
    const nowMs = this.#options.clock.now();
    const told = [...events];
    this.#hasNews ||= (job ?? this.job).state !== this.job.state;
    if (job) {
      if (this.job.status && job.status && job.status !== this.job.status) {
        const text = `${this.job.status}→${job.status}${job.reason ? `: ${job.reason}` : ""}`;
        told.push({ kind: "status", text, timeMs: nowMs });
      }
      this.job = job;
      for (const file of job.files ?? []) this.#log(file);
    }
    const split = lines.flatMap((line) =>
      line.text.includes("\n")
        ? line.text
            .replace(/\n$/, "")
            .split("\n")
            .map((text) => ({ ...line, text }))
        : line,
    );
    const kept = split.flatMap((line) => this.#log(line.file).add(line));
    if (kept.length > 0) for (const log of this.logs.values()) log.trim(this.logs.size);
    if (this.#options.isSearched && !this.#feed.files && !this.#feed.served) this.#whole.spool(kept);
    this.#sources.add({ ...update, lines: split });
    for (const event of told) if (this.events.push(event) > MAX_EVENTS) this.events.shift();
    this.eventsNote = update.eventsNote ?? this.eventsNote;
    this.report = update.report ?? this.report;
    ({ metrics: this.metrics, marks: this.marks } = update.outline ?? this);
    this.progress = update.progress ?? this.progress;
    this.#options.onChange();
    await this.#options.onOutput?.(kept, told);
    if (update.sources) await this.#read();
    else if (update.progress && !this.#sources.areTold) await this.#run.refresh({ isBehind: true });
  }
}
