/** "xtrn", which tells a store from any other SQLite file. */
export const APPLICATION_ID = 0x7874726e;

/**
 * Entry N takes a store from version N to N + 1. A released entry never changes.
 * docs/reference/sidecar-store.md describes each column.
 */
export const MIGRATIONS: readonly string[] = [
  `
CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  created_ms INTEGER NOT NULL,
  updated_ms INTEGER NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0,
  summary TEXT,
  summary_tag TEXT
);
CREATE TABLE sources (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  name TEXT NOT NULL,
  origin TEXT NOT NULL,
  around_ms INTEGER NOT NULL,
  folder TEXT,
  UNIQUE (run_id, name)
);
CREATE TABLE chunks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
  start INTEGER NOT NULL,
  size INTEGER NOT NULL,
  lines_before INTEGER NOT NULL,
  lines INTEGER NOT NULL,
  arrived_ms INTEGER,
  encoding TEXT NOT NULL,
  bytes BLOB NOT NULL,
  UNIQUE (source_id, start)
);
CREATE INDEX chunks_by_line ON chunks (source_id, lines_before, start);
CREATE TABLE cursors (path TEXT PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE series (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  name TEXT NOT NULL,
  attributes TEXT NOT NULL,
  kind TEXT NOT NULL,
  unit TEXT NOT NULL,
  UNIQUE (run_id, name, attributes)
);
CREATE TABLE points (
  series_id INTEGER NOT NULL,
  time_ns INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  value REAL,
  step INTEGER,
  detail TEXT,
  PRIMARY KEY (series_id, time_ns, seq)
) WITHOUT ROWID;
CREATE TABLE peaks (
  series_id INTEGER NOT NULL,
  level INTEGER NOT NULL,
  time_ns INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  value REAL,
  PRIMARY KEY (series_id, level, time_ns, seq)
) WITHOUT ROWID;
CREATE TABLE logs (
  id INTEGER PRIMARY KEY,
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  time_ns INTEGER NOT NULL,
  severity INTEGER,
  event_name TEXT,
  body TEXT,
  attributes TEXT NOT NULL,
  trace_id TEXT,
  span_id TEXT
);
CREATE INDEX logs_by_run ON logs (run_id);
CREATE TABLE spans (
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  trace_id TEXT NOT NULL,
  span_id TEXT NOT NULL,
  parent_span_id TEXT,
  name TEXT NOT NULL,
  start_ns INTEGER NOT NULL,
  end_ns INTEGER NOT NULL,
  status INTEGER NOT NULL,
  status_message TEXT,
  attributes TEXT NOT NULL,
  events TEXT NOT NULL,
  UNIQUE (run_id, trace_id, span_id)
);
CREATE INDEX root_spans ON spans (run_id, name, end_ns) WHERE parent_span_id IS NULL;
CREATE TABLE requests (
  id INTEGER PRIMARY KEY,
  digest TEXT NOT NULL UNIQUE,
  rejected INTEGER NOT NULL,
  reason TEXT NOT NULL
);
CREATE TABLE outbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  target TEXT NOT NULL,
  signal TEXT NOT NULL,
  encoding TEXT NOT NULL,
  size INTEGER NOT NULL,
  body BLOB NOT NULL
);
CREATE INDEX outbox_by_target ON outbox (target, id, size);
CREATE TABLE marks (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
CREATE TABLE alerts (
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  key TEXT NOT NULL,
  raised_ms INTEGER NOT NULL,
  payload TEXT NOT NULL,
  state TEXT NOT NULL,
  PRIMARY KEY (run_id, key)
);
CREATE INDEX waiting_alerts ON alerts (state) WHERE state = 'waiting';`,
  `
ALTER TABLE runs ADD COLUMN job TEXT;
ALTER TABLE runs ADD COLUMN live INTEGER;
ALTER TABLE sources ADD COLUMN kind TEXT NOT NULL DEFAULT 'console';
CREATE INDEX runs_by_name ON runs (name);
CREATE INDEX sources_by_name ON sources (name);
CREATE INDEX spans_by_run ON spans (run_id);
CREATE INDEX failure_logs ON logs (run_id, span_id) WHERE event_name = 'xtrain.failure';
DROP INDEX chunks_by_line;
DROP TABLE peaks;`,
  `
CREATE TABLE notes (
  run_id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  tags TEXT NOT NULL,
  note TEXT NOT NULL,
  saved_ms INTEGER NOT NULL
);
CREATE TABLE cache (
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  key TEXT NOT NULL,
  tag TEXT NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (run_id, key)
);`,
];
