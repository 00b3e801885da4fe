import { createHash } from "node:crypto";
import type { Database } from "./database.js";
import { nodeOf } from "./node-job.js";

export interface RunName {
  id: string;
  name: string;
  /** Tells apart the jobs that share a name. */
  job?: string | null | undefined;
}

export interface RunRow extends RunName {
  updatedMs: number;
  /** Rises with every write to the run. */
  revision: number;
  /** 1 once it was seen running, and 0 once another job has taken its log. */
  live: 0 | 1 | null;
}

const SAFE_ID = /^\w[\w.-]{0,99}$/;
const MAX_NAME_CHARS = 500;
const COLUMNS = "id, name, job, updated_ms AS updatedMs, revision, live";
/** A job's own telemetry may arrive this long before that of the `xtrain run` around it. */
const JOIN_WITHIN_MS = 60_000;
/** How long torchrun waits for its nodes, and some more. */
const RENDEZVOUS_MS = 30 * 60_000;

/** A run's id is its name where that is safe in a URL. `key` tells apart runs that share a name. */
export function runNamed(name: string, key: string = name): RunName {
  if (key === name && SAFE_ID.test(name)) return { id: name, name };
  const slug = name.slice(-60).replace(/[^\w.]+/g, "-");
  const hash = createHash("sha256").update(key).digest("hex").slice(0, 8);
  return {
    id: `${slug}-${hash}`.replace(/^[.-]+/, "").replace("--", "-"),
    name: name.slice(0, MAX_NAME_CHARS),
  };
}

export class RunTable {
  readonly #db: Database;
  /** The runs written to since someone last emptied it. */
  readonly changed: Set<string> = new Set();

  /** The files with a backlog that is still being stored, and their runs. */
  readonly behind: Map<string, string> = new Map();

  constructor(db: Database) {
    this.#db = db;
  }

  /** Notes output from `timeMs`, and creates the run if it is new. */
  touch({ id, name, job = null }: RunName, timeMs: number): void {
    this.#db.run(
      `INSERT INTO runs (id, name, created_ms, updated_ms, job) VALUES (?1, ?2, ?3, ?3, ?4)
       ON CONFLICT DO UPDATE SET updated_ms = max(updated_ms, ?3), revision = revision + 1,
       job = coalesce(job, ?4), live = nullif(live, 0)`,
      id,
      name,
      Math.round(timeMs),
      job,
    );
    this.changed.add(id);
  }

  /** The latest job of this name, for a sender that knows no more than that. */
  latestNamed(name: string): RunName {
    const sql = `SELECT id, name FROM runs WHERE id = ? OR (name = ? AND job IS NOT NULL) ORDER BY rowid DESC LIMIT 1`;
    return this.#db.get(sql, runNamed(name).id, name) ?? runNamed(name);
  }

  /** The run that a job has so far. */
  ofJob(name: string, job: string): RunName | undefined {
    const sql = "SELECT id, name FROM runs WHERE (name = ?1 AND job = ?2) OR id = ?2 LIMIT 1";
    const run = this.#db.get<RunName>(sql, name, job);
    return run ? { ...run, job } : this.#ofOtherNode(name, job);
  }

  /** The run that another node of the job began, which is one that had not ended when this node started. */
  #ofOtherNode(name: string, job: string): RunName | undefined {
    const own = nodeOf(job);
    if (!own) return undefined;
    const sql = `SELECT id, name, job FROM runs WHERE name = ? AND job LIKE ? AND (updated_ms >= ? OR NOT EXISTS
      (SELECT 1 FROM sources WHERE run_id = runs.id AND folder ->> 'state' <> 'running'))`;
    const apartMs = (run: RunName): number => Math.abs((nodeOf(run.job)?.startedAtMs ?? 0) - own.startedAtMs);
    return this.#db
      .all<RunName>(sql, name, `${own.rendezvous}/%`, own.startedAtMs)
      .filter((run) => apartMs(run) < RENDEZVOUS_MS)
      .sort((a, b) => apartMs(a) - apartMs(b))[0];
  }

  /** The first job of a name has that name as its id, and joins a run of that name that is under way. */
  forJob(name: string, job: string, nowMs: number): RunName {
    const has = (origin: string): string =>
      `EXISTS (SELECT 1 FROM sources WHERE run_id = ?1 AND origin = '${origin}')`;
    const sql = `SELECT job IS NOT NULL OR ${has("node")} OR (updated_ms < ?2 AND NOT ${has("tail")})
      OR EXISTS (SELECT 1 FROM spans WHERE run_id = ?1 AND parent_span_id IS NULL AND name IN ('run', 'application'))
      FROM runs WHERE id = ?1`;
    const isTaken = (): number => this.#db.number(sql, runNamed(name).id, nowMs - JOIN_WITHIN_MS);
    return this.ofJob(name, job) ?? { ...runNamed(name, isTaken() ? `${name} ${job}` : name), job };
  }

  /** The run that a tailed file's bytes last went to. */
  ofTailed(path: string): RunName | undefined {
    const sql = `SELECT r.id, r.name, job FROM sources s JOIN runs r ON r.id = run_id
      WHERE s.name = ? AND origin = 'tail' ORDER BY s.id DESC LIMIT 1`;
    return this.#db.get(sql, path);
  }

  /** Gives a file to the job that it has turned out to belong to. A run that is left with nothing goes. */
  moveSource(path: string, from: RunName, to: RunName): void {
    const { updatedMs = 0 } = this.get(from.id) ?? {};
    for (const run of [from, to]) this.touch(run, updatedMs);
    this.#db.run(
      "UPDATE OR IGNORE sources SET run_id = ? WHERE run_id = ? AND name = ?",
      to.id,
      from.id,
      path,
    );
    this.#db.run(
      "INSERT OR IGNORE INTO notes SELECT ?, tags, note, saved_ms FROM notes WHERE run_id = ?",
      to.id,
      from.id,
    );
    const isEmpty = ["sources", "series", "logs", "spans"].map(
      (table) => `NOT EXISTS (SELECT 1 FROM ${table} WHERE run_id = ?1)`,
    );
    this.#db.run(`DELETE FROM runs WHERE id = ?1 AND ${isEmpty.join(" AND ")}`, from.id);
  }

  /** The runs that had a log of this name are over, since `runId` writes it now. */
  endOthers(sourceName: string, runId: string): void {
    const sql = `UPDATE runs SET live = 0, revision = revision + 1
      WHERE id != ? AND id IN (SELECT run_id FROM sources WHERE name = ?) AND live IS NOT 0 RETURNING id`;
    for (const { id } of this.#db.all<RunName>(sql, runId, sourceName)) this.changed.add(id);
  }

  markLive(id: string): void {
    this.#db.run("UPDATE runs SET live = 1 WHERE id = ? AND live IS NULL", id);
  }

  isBehind(id: string): boolean {
    return [...this.behind.values()].includes(id);
  }

  get(id: string): RunRow | undefined {
    return this.#db.get(`SELECT ${COLUMNS} FROM runs WHERE id = ?`, id);
  }

  /** The latest run of a name. */
  named(name: string): RunRow | undefined {
    return this.#db.get(`SELECT ${COLUMNS} FROM runs WHERE name = ? ORDER BY rowid DESC LIMIT 1`, name);
  }

  /** The latest first. */
  list(): RunRow[] {
    return this.#db.all(`SELECT ${COLUMNS} FROM runs ORDER BY updated_ms DESC, id`);
  }

  countSince(timeMs: number): number {
    return this.#db.number("SELECT count(*) FROM runs WHERE updated_ms > ?", timeMs);
  }

  /** A summary that was saved under this same tag. */
  summary(id: string, tag: string): string | undefined {
    const sql = "SELECT summary FROM runs WHERE id = ? AND summary_tag = ?";
    return this.#db.get<{ summary: string }>(sql, id, tag)?.summary;
  }

  /** A summary of the run as it is, by whichever build. */
  anySummary({ id, revision }: RunRow): string | undefined {
    const sql = "SELECT summary FROM runs WHERE id = ? AND summary_tag LIKE ?";
    return this.#db.get<{ summary: string }>(sql, id, `%:${revision}`)?.summary;
  }

  saveSummary(id: string, tag: string, summary: string): void {
    this.#db.run("UPDATE runs SET summary = ?, summary_tag = ? WHERE id = ?", summary, tag, id);
  }
}
