import { TAKES_OUTPUT } from "@x/run-export";
import type { SqlValue } from "../store/database.js";
import { type Batch, itemsOf, type Sender } from "./batch.js";
import type { ExportRequest, LogRecord } from "./messages.js";
import { copyStart, placePiece } from "./rewritten-source.js";
import { attribute, nameIn, plain, plainPairs, storable, toMs, validTime } from "./values.js";

const MAX_SOURCES_PER_RUN = 100_000;
/** Rows and lines are written out whenever they hold this much text, so that no copy of a large request is made. */
const FLUSH_CHARS = 256 * 1024;
/** Of one record, in the run's lines. The `logs` table has all of it. */
const MAX_LINE_CHARS = 1024 * 1024;

function openSource(
  batch: Batch,
  source: Parameters<Batch["store"]["output"]["open"]>[0],
): number | undefined {
  const { db, output } = batch.store;
  const isKnown = db.number("SELECT 1 FROM sources WHERE run_id = ? AND name = ?", source.runId, source.name);
  const count = isKnown ? 0 : db.number("SELECT count(*) FROM sources WHERE run_id = ?", source.runId);
  return count < MAX_SOURCES_PER_RUN ? output.open(source) : undefined;
}

/** Whether JSON from another xtrain has what a reading of the folder cannot do without. */
function isFolderState(json: string): boolean {
  try {
    const { state, startedAtMs, signals, gaps, stalls = [] } = JSON.parse(json);
    const isList = (value: unknown): boolean =>
      Array.isArray(value) && value.every((item) => item instanceof Object);
    return typeof state === "string" && Number.isFinite(startedAtMs) && [signals, gaps, stalls].every(isList);
  } catch {
    return false;
  }
}

/** A piece of output, from another sidecar or from `xtrain run`. What the store has of it already is left out. */
function storeRaw(record: LogRecord, sender: Sender, name: string, batch: Batch): void {
  const offset = Number(attribute(record, "xtrain.offset") ?? Number.NaN);
  const text = record.body?.stringValue;
  const bytes = record.body?.bytesValue ?? Buffer.from(text ?? "");
  if (offset < 0 || !Number.isSafeInteger(offset + bytes.length)) {
    batch.reject("xtrain.offset must be a byte offset");
    return;
  }
  const arrivedNs = validTime(record.timeUnixNano);
  const aroundMs = toMs(arrivedNs ?? validTime(record.observedTimeUnixNano) ?? batch.nowNs);
  const origin = attribute(record, "xtrain.exported") ? "export" : "node";
  const kind = attribute(record, "xtrain.kind") === "metrics" ? "metrics" : "console";
  const run = batch.runOf(record, sender, {
    writtenMs: arrivedNs || origin === "export" ? batch.nowMs : aroundMs,
  });
  const tailed = "SELECT 1 FROM sources WHERE run_id = ? AND origin = 'tail'";
  // This server reads the job's output itself.
  if (run && origin === "export" && batch.store.db.number(tailed, run.id)) return;
  const place =
    run && origin === "node" ? placePiece(batch.store, { runId: run.id, name, offset, bytes }) : { name };
  const sourceId = run && openSource(batch, { runId: run.id, name: place.name, origin, kind, aroundMs });
  if (!sourceId) {
    if (run) batch.reject(`the run ${run.id} has ${MAX_SOURCES_PER_RUN} sources, which is its limit`);
    return;
  }
  if (place.follows) copyStart(batch.store, place.follows, sourceId, offset);
  const folder = nameIn(record, "xtrain.folder");
  if (folder && isFolderState(folder)) batch.store.output.setFolder(sourceId, folder);
  batch.store.output.put(sourceId, offset, bytes, arrivedNs ? toMs(arrivedNs) : null);
  batch.accepted++;
  batch.raw++;
}

type Texts = Map<string, { runId: string; name: string; lines: string[] }>;

/** Writes the rows and the lines, and empties both. */
function flush(batch: Batch, rows: SqlValue[], texts: Texts): void {
  const { db, output } = batch.store;
  const insert =
    "INSERT INTO logs (run_id, time_ns, severity, event_name, body, attributes, trace_id, span_id)";
  db.insertRows(insert, 8, rows.splice(0));
  for (const { runId, name, lines } of texts.values()) {
    const id = openSource(batch, { runId, name, origin: "otlp", kind: "console", aroundMs: batch.nowMs });
    if (id) output.put(id, output.end(id).offset, Buffer.from(lines.join("")), null);
  }
  texts.clear();
}

/** Ordinary records become rows, and also timestamped lines of their run, for the log pane and the reader. */
export function storeLogs(request: ExportRequest<LogRecord>, batch: Batch): void {
  const rows: SqlValue[] = [];
  const texts: Texts = new Map();
  let heldChars = 0;
  if (request.resources?.some(({ resource }) => nameIn(resource, "xtrain.offer")))
    batch.reason = TAKES_OUTPUT;
  for (const [record, sender] of itemsOf(request)) {
    const source = nameIn(record, "xtrain.source") ?? sender.source;
    if (source && attribute(record, "xtrain.offset") !== undefined) {
      storeRaw(record, sender, source.slice(-4096), batch);
      continue;
    }
    const run = batch.runOf(record, sender);
    if (!run) continue;
    const timeNs = validTime(record.timeUnixNano) ?? validTime(record.observedTimeUnixNano) ?? batch.nowNs;
    const eventName = record.eventName || nameIn(record, "event.name") || null;
    const body = storable(record.body?.stringValue ?? JSON.stringify(plain(record.body)));
    const attributes = JSON.stringify({ ...sender.identity, ...plainPairs(record.attributes) });
    rows.push(run.id, timeNs, record.severityNumber ?? null, eventName, body, attributes);
    rows.push(record.traceId?.toString("hex") || null, record.spanId?.toString("hex") || null);
    batch.accepted++;
    // These are xtrain's conclusions, which quote the job's errors.
    if (eventName?.startsWith("xtrain.")) continue;

    const name = ["otlp", ...Object.values(sender.identity)].join(":").slice(0, 4096);
    const text = texts.get(`${run.id} ${name}`) ?? { runId: run.id, name, lines: [] };
    texts.set(`${run.id} ${name}`, text);
    const stamp = new Date(toMs(timeNs)).toISOString();
    const message = `${eventName ? `${eventName} ` : ""}${body.slice(0, MAX_LINE_CHARS)}`.replace(/\n$/, "");
    text.lines.push(`${stamp} ${message}\n`);
    heldChars += body.length + attributes.length + stamp.length;
    if (heldChars < FLUSH_CHARS) continue;
    flush(batch, rows, texts);
    heldChars = 0;
  }
  flush(batch, rows, texts);
}
