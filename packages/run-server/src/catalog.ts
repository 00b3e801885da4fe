import { setImmediate } from "node:timers/promises";
import type { Report } from "@x/run-report";
import { LIVE_FOR_MS, type RunSession } from "@x/run-session";
import { buildTag } from "@x/run-session/query";
import type { KnownError } from "@x/train-logs";
import type { Alerts } from "./alerts/alerts.js";
import { earlierSummary, type Summary, summarize } from "./api/summary.js";
import type { Context } from "./context.js";
import type { Derived } from "./forward/derived.js";
import { reasonOf } from "./server-error.js";
import { isStoreUnavailable } from "./store/database.js";
import type { RunRow } from "./store/run-table.js";
import { StoredRun } from "./store/stored-run.js";

export interface CatalogOptions {
  stallAfterMs: number | undefined;
  knownErrors?: readonly KnownError[] | undefined;
  alerts: Alerts;
  /** Gives what exports a run, when there is a backend. */
  derive: ((row: RunRow) => Derived) | undefined;
}

interface Entry {
  run: StoredRun;
  derived: Derived | undefined;
  usedMs: number;
  /** Its summary and alerts are behind its report. */
  isDue: boolean;
  checkedMs: number;
  /** The CPU time that its latest report took. */
  costMs: number;
  report?: Report;
  /** Points cost less to read back in large batches, so a costly run is read less often. */
  nextReadMs: number;
  status: Report["status"];
  isStalled?: boolean;
  listed?: { summary: Summary; revision: number; untilMs: number } | undefined;
}

const MIN_CHECK_GAP_MS = 500;
const IDLE_CHECK_GAP_MS = 30_000;
/** A report is made again only after this many times its cost. */
const REST = 50;
const MAX_READ_GAP_MS = 3000;
const COSTLY_MS = 200;
const KEEP_MS = 60_000;
const MAX_RESTING = 8;
/** Of the JSON of the summaries that are kept in memory. */
const MAX_HELD_CHARS = 16 * 2 ** 20;
/** A shorter run is read again sooner than its series are written. */
const CACHED_POINTS = 1000;
/** After an upgrade, a list waits for this many runs to be read again. */
const MAX_AWAITED = 50;

/** Every run's report. Running jobs stay in memory; the others are read from the store when asked for. */
export class Catalog {
  readonly #context: Context;
  readonly #options: CatalogOptions;
  readonly #entries = new Map<string, Entry>();
  readonly #build: string;
  readonly #held = new Map<string, { tag: string; summary: Summary; chars: number }>();
  #heldChars = 0;
  /** The runs that this build has yet to read. */
  readonly #unread = new Set<string>();
  /** Runs are attended to one at a time, for the tick and for a list alike. */
  #turn: Promise<unknown> = Promise.resolve();
  /** When the runs that had not changed were last looked at. */
  #roundMs = -Infinity;

  constructor(context: Context, options: CatalogOptions) {
    this.#context = context;
    this.#options = options;
    this.#build = buildTag(options.knownErrors);
    const { runs } = context.store;
    for (const row of runs.list()) if (!runs.summary(row.id, this.tagOf(row))) this.#unread.add(row.id);
    for (const id of this.#unread) runs.changed.add(id);
  }

  /** What a cache of the run, as it is now, is saved under. */
  tagOf({ revision }: RunRow): string {
    return `${this.#build}:${revision}`;
  }

  /** Changes when the run's row in a list may have. */
  versionOf({ id, revision }: RunRow): string {
    if (this.#unread.has(id)) return `${revision} unread`;
    const entry = this.#entries.get(id);
    if (!entry || entry.checkedMs === -Infinity || entry.status !== "running") return String(revision);
    const { session } = entry.run;
    return [
      revision,
      session.isSettled,
      entry.isStalled,
      this.#context.now() < (entry.listed?.untilMs ?? 0) && entry.listed?.revision !== revision,
    ].join();
  }

  async session(id: string): Promise<RunSession | undefined> {
    const isNew = !this.#entries.has(id);
    const entry = await this.#fresh(id);
    if (entry) entry.usedMs = this.#context.now();
    if (isNew) await this.#evict();
    return entry?.run.session;
  }

  /** The summary of a run that has ended, and has not changed since. */
  saved(row: RunRow): Summary | undefined {
    const [tag, held] = [this.tagOf(row), this.#held.get(row.id)];
    if (held?.tag === tag) return held.summary;
    const json = this.#context.store.runs.summary(row.id, tag);
    const summary = json && JSON.parse(json);
    this.#release(row.id);
    if (json && this.#heldChars + json.length <= MAX_HELD_CHARS) {
      this.#held.set(row.id, { tag, summary, chars: json.length });
      this.#heldChars += json.length;
    }
    return summary;
  }

  /** The latest first. A run that cannot be read is left out, and hides no other. */
  async list(limit: number = Infinity): Promise<(RunRow & { summary: Summary })[]> {
    const { runs } = this.#context.store;
    const listed = [];
    const isBehind = this.#unread.size > MAX_AWAITED;
    for (const row of runs.list().slice(0, limit)) {
      const isUnread = (): boolean => !this.#entries.has(row.id) && !this.saved(row);
      const earlier = isBehind && this.#unread.has(row.id) && (await earlierSummary(runs.anySummary(row)));
      // A full disk stops a summary from being saved, but not from being listed.
      if (!earlier && isUnread())
        await this.#inTurn(async () => isUnread() && this.#visit(row.id, false)).catch((error) => {
          if (!isStoreUnavailable(error)) throw error;
        });
      const summary =
        earlier || (this.saved(row) ?? (await this.#guarded(row.id, () => this.#summary(row.id))));
      if (summary) listed.push(Object.assign(row, { summary }));
    }
    return listed;
  }

  /** Keeps up with the store, raises alerts and exports. With `isLast`, nothing waits for its turn. */
  async tick(isLast: boolean): Promise<void> {
    const { changed } = this.#context.store.runs;
    const nowMs = this.#context.now();
    const isRound = isLast || nowMs - this.#roundMs >= MIN_CHECK_GAP_MS;
    if (isRound) this.#roundMs = nowMs;
    for (const id of new Set([...(isRound ? this.#entries.keys() : []), ...changed])) {
      const known = this.#entries.get(id);
      if (known && !isLast && performance.now() < known.nextReadMs) continue;
      // A list may have read it meanwhile.
      await this.#inTurn(async () => (this.#entries.has(id) || changed.has(id)) && this.#visit(id, isLast));
    }
    if (isRound) await this.#evict();
  }

  /** For runs whose rows were deleted. */
  async forget(ids: readonly string[] = [...this.#entries.keys()]): Promise<void> {
    for (const id of ids) this.#release(id);
    await this.#close(ids);
  }

  async #close(ids: readonly string[]): Promise<void> {
    for (const id of ids) {
      const entry = this.#entries.get(id);
      this.#entries.delete(id);
      entry?.run.close();
      await entry?.derived?.close();
    }
  }

  #release(id: string): void {
    this.#heldChars -= this.#held.get(id)?.chars ?? 0;
    this.#held.delete(id);
  }

  #inTurn(work: () => Promise<unknown>): Promise<unknown> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #visit(id: string, isLast: boolean): Promise<void> {
    const isNew = !this.#entries.has(id);
    await this.#guarded(id, async () => {
      const entry = await this.#fresh(id);
      // Half of a backlog would look like a run that had stopped.
      if (entry && !entry.run.isBehind) await this.#attend(entry, isLast);
      // A store of many old runs is read one run at a time.
      if (isNew) await this.#evict();
    });
    this.#context.store.runs.changed.delete(id);
    this.#unread.delete(id);
    // Requests and heartbeats get their turn between two runs.
    if (isNew) await setImmediate();
  }

  async #guarded<T>(id: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (isStoreUnavailable(error)) throw error;
      this.#context.warn(`run ${id}`, `cannot explain the run ${id}: ${reasonOf(error)}`);
      await this.forget([id]);
      return undefined;
    }
  }

  /** A list is asked for every second or so, and does not get a new report of a large run that often. */
  async #summary(id: string): Promise<Summary | undefined> {
    const nowMs = this.#context.now();
    const listed = this.#entries.get(id)?.listed;
    if (listed && nowMs < listed.untilMs) return listed.summary;
    const entry = await this.#fresh(id);
    if (!entry) return undefined;
    this.#report(entry);
    const summary = summarize(entry.run.session);
    const { revision } = entry.run.row;
    entry.listed =
      entry.costMs > COSTLY_MS ? { summary, revision, untilMs: nowMs + 10 * entry.costMs } : undefined;
    return summary;
  }

  #report(entry: Entry): Report {
    const before = process.cpuUsage();
    const report = entry.run.session.report();
    if (report !== entry.report) {
      [entry.report, entry.costMs] = [report, process.cpuUsage(before).user / 1000];
      this.#context.metrics.took("report", entry.costMs);
    }
    return report;
  }

  async #fresh(id: string): Promise<Entry | undefined> {
    let entry = this.#entries.get(id);
    const row = this.#context.store.runs.get(id);
    if (!row) return void (await this.forget([id]));
    if (!entry) {
      const { stallAfterMs, knownErrors, derive } = this.#options;
      const derived = derive?.(row);
      const run = new StoredRun(this.#context, row, {
        stallAfterMs,
        knownErrors,
        onReading: derived && (() => derived.restart()),
      });
      entry = {
        run,
        derived,
        usedMs: -Infinity,
        isDue: true,
        checkedMs: -Infinity,
        costMs: 0,
        nextReadMs: 0,
        status: "running",
      };
      this.#entries.set(id, entry);
    }
    const startMs = performance.now();
    if (await entry.run.refresh()) {
      const tookMs = performance.now() - startMs;
      this.#context.metrics.took("analyse", tookMs);
      [entry.isDue, entry.nextReadMs] = [true, startMs + Math.min(10 * tookMs, MAX_READ_GAP_MS)];
    }
    return entry;
  }

  async #attend(entry: Entry, isLast: boolean): Promise<void> {
    const { run, derived } = entry;
    const { store, now } = this.#context;
    const { session } = run;
    const { alerts } = this.#options;
    const isOpen = entry.status === "running";
    const gapMs = Math.max(entry.isDue ? MIN_CHECK_GAP_MS : IDLE_CHECK_GAP_MS, REST * entry.costMs);
    if (isLast || ((entry.isDue || isOpen) && now() - entry.checkedMs >= gapMs)) {
      const report = this.#report(entry);
      entry.checkedMs = now();
      entry.isDue = !alerts.checkFailures(run.row, report, isLast);
      entry.status = report.status;
    }
    if (entry.status === "running" && run.row.live === null) store.runs.markLive(run.row.id);
    // While the store takes no data, silence says nothing about the job.
    const stall = entry.status === "running" && store.writable ? session.newStall() : undefined;
    if (stall) {
      alerts.raiseStall(run.row, session.report(), stall);
      derived?.stall(stall);
    }
    entry.isStalled = entry.status === "running" && session.stall() !== undefined;
    const isExported = (await derived?.poll(run, entry.status, isLast)) ?? true;
    // A job that was killed leaves a log that is stalled for good, which need not stay in memory.
    const isAbandoned = now() - run.row.updatedMs > LIVE_FOR_MS && entry.isStalled;
    const isOver = entry.status !== "running" && session.isSettled && isExported;
    if ((isOver || isAbandoned) && !entry.isDue && !this.saved(run.row)) this.#save(run);
  }

  #save({ row, session }: StoredRun): void {
    const { store } = this.#context;
    const [tag, result, summary] = [this.tagOf(row), session.result(), summarize(session)];
    const isLong = (result.series.values().next().value?.length ?? 0) >= CACHED_POINTS;
    const hasRoom = isLong && store.writable;
    store.db.transaction(() => {
      store.runs.saveSummary(row.id, tag, JSON.stringify(summary));
      if (hasRoom) store.cache.save(row.id, tag, result);
    });
  }

  async #evict(): Promise<void> {
    const { now } = this.#context;
    const resting = [...this.#entries.values()]
      .filter(({ run }) => this.saved(run.row))
      .map(({ run: { row }, usedMs }) => ({ id: row.id, lastMs: Math.max(usedMs, row.updatedMs) }))
      .sort((a, b) => b.lastMs - a.lastMs);
    await this.#close(
      resting.filter(({ lastMs }, at) => at >= MAX_RESTING || now() - lastMs > KEEP_MS).map(({ id }) => id),
    );
  }
}
