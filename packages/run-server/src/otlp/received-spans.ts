import {
  type ActivityEvent,
  type EventBody,
  type FailureKind,
  type RunEvent,
  troubleOfReason,
} from "@x/train-logs";
import type { Database } from "../store/database.js";
import { isSameJob } from "../store/node-job.js";
import { receivedEvent } from "./received-points.js";

type Attributes = Record<string, string | number | undefined>;

interface SpanRow {
  id: number;
  name: string;
  traceId: string;
  spanId: string;
  parentId: string | null;
  startMs: number;
  endMs: number;
  status: number;
  message: string | null;
  attributes: string;
}

const SPANS = `SELECT rowid AS id, name, trace_id AS traceId, span_id AS spanId, parent_span_id AS parentId,
  start_ns / 1000 / 1e3 AS startMs, end_ns / 1000 / 1e3 AS endMs, status, status_message AS message, attributes
  FROM spans WHERE run_id = ?1`;
const FAILED = 2;
const PAGE = 1000;

/** `@x/telemetry-provider` sends each of its events at once, as a span of no length. */
const EVENT_SPAN = /^(?:(.+?)_event|error)_for_(.+)$/;
const NON_FINITE: Attributes = { nan: "NaN", inf: "Infinity", "-inf": "-Infinity" };

/** Turns the provider's spans back into the lines of its file, so that both are read alike. */
export class ProviderLines {
  readonly #db: Database;
  readonly #runId: string;
  /** A number for each process that sends event spans. */
  readonly #processes = new Map<string, number>();
  #lastId = 0;

  constructor(db: Database, runId: string) {
    this.#db = db;
    this.#runId = runId;
  }

  *read(): Generator<{ bytes: Buffer }> {
    for (let count = PAGE; count === PAGE; ) {
      const sql = `${SPANS} AND rowid > ?2 ORDER BY rowid LIMIT ${PAGE}`;
      const spans = this.#db.all<SpanRow>(sql, this.#runId, this.#lastId);
      [count, this.#lastId] = [spans.length, spans.at(-1)?.id ?? this.#lastId];
      const text = spans.map((span) => this.#toLine(span)).join("");
      if (text) yield { bytes: Buffer.from(text) };
    }
  }

  #toLine({ id: count, name, traceId, spanId, parentId, endMs, ...span }: SpanRow): string {
    const all: Attributes = JSON.parse(span.attributes, (_, value) =>
      typeof value === "string" && Object.hasOwn(NON_FINITE, value) ? NON_FINITE[value] : value,
    );
    const { "process.pid": pid, "service.instance.id": instance, "host.name": host, ...attributes } = all;
    const process = `${traceId} ${host} ${instance} ${pid} ${attributes.rank}`;
    const [isEvent, eventName = "error", of] =
      ("timestamp_msec" in attributes && EVENT_SPAN.exec(name)) || [];
    if (isEvent && !this.#processes.has(process)) this.#processes.set(process, this.#processes.size + 1);
    if (!this.#processes.has(process) || eventName === "span_stop") return "";

    const event = { name: eventName, attributes };
    const stop = { name: "span_stop", attributes: { timestamp_msec: endMs } };
    const body = !isEvent
      ? { type: "stop", id: spanId, name, attributes, stop_event: stop }
      : eventName === "span_start"
        ? { type: "start", id: parentId, name: of, attributes, start_event: event }
        : { type: span.status === FAILED ? "application_error" : "event", span_id: parentId, event };
    return `${JSON.stringify({ ...body, count, pid: this.#processes.get(process) })}\n`;
  }
}

/** As `xtrain run --otlp` and the provider name them. */
const ACTIVITIES: Record<string, ActivityEvent["kind"]> = {
  checkpoint_load: "checkpoint_load",
  checkpoint_save: "checkpoint_save",
  checkpoint_save_sync: "checkpoint_save",
  checkpoint_save_async: "checkpoint_save",
  eval: "eval",
  validation_loop: "eval",
  testing_loop: "eval",
};

function trouble(message: string, attributes: Attributes = {}): EventBody {
  const { "xtrain.failure.kind": kind, "xtrain.advice": advice, "xtrain.rank": rank } = attributes;
  const known = troubleOfReason(message);
  return {
    type: "trouble",
    ...known,
    kind: (kind as FailureKind | undefined) ?? known.kind,
    message: message.slice(0, 1000),
    advice: String(advice ?? known.advice),
    weight: "cause",
    fatal: true,
    rank: typeof rank === "number" ? rank : null,
    localRank: null,
  };
}

function* eventsOfSpan(
  { name, startMs, endMs, status, message }: SpanRow,
  attributes: Attributes,
): Generator<[EventBody, number]> {
  const number = (key: string): number | undefined =>
    typeof attributes[key] === "number" ? attributes[key] : undefined;
  const kind = ACTIVITIES[name];
  if (kind) {
    const estimated = attributes["xtrain.basis"] === "estimated";
    yield [{ type: "activity", kind, name, edge: "begin" }, startMs];
    yield [
      { type: "activity", kind, name, edge: "end", seconds: (endMs - startMs) / 1000, estimated },
      endMs,
    ];
  } else if (name === "application") {
    yield [{ type: "start", stage: "process" }, startMs];
    yield [status === FAILED ? trouble(message || "The application failed.") : { type: "finish" }, endMs];
  } else if (name === "attempt" && "xtrain.attempt" in attributes) {
    const [attempt, resumedFrom] = [number("xtrain.attempt"), number("xtrain.resumed_from")];
    yield [{ type: "start", stage: "process", attempt, resumedFrom }, startMs];
    const isFailure = status === FAILED && attributes["xtrain.failure.kind"] !== "nan_loss";
    if (isFailure) yield [trouble(message ?? "", attributes), endMs];
  } else if (name === "run" && "xtrain.status" in attributes) {
    const [code = null, signal] = [number("xtrain.exit.code"), attributes["xtrain.exit.signal"]];
    const hasExit = code !== null || !!signal;
    // A launched job runs until it exits, and the span of a bare log tells of no exit.
    if (hasExit) yield [{ type: "launch" }, startMs];
    if (attributes["xtrain.status"] === "succeeded") yield [{ type: "finish" }, endMs];
    if (hasExit) yield [{ type: "exit", code, signal: signal ? String(signal) : null }, endMs];
  }
}

/** What finished spans tell of a run: its starts, saves, evaluations, failures and end. In order of time. */
export function spanEvents(db: Database, runId: string, skippedSender: string | undefined): RunEvent[] {
  const names = ["application", "run", "attempt", ...Object.keys(ACTIVITIES)].map((name) => `'${name}'`);
  // A provider's span is left to `ProviderLines` if its start was sent.
  const sql = `${SPANS} AND name IN (${names}) AND span_id NOT IN (SELECT parent_span_id FROM spans
    WHERE run_id = ?1 AND name GLOB 'span_start_event_for_*' AND parent_span_id IS NOT NULL) ORDER BY start_ns, end_ns DESC`;
  const adviceSql =
    "SELECT attributes FROM logs WHERE run_id = ? AND event_name = 'xtrain.failure' AND span_id = ?";
  const events = db.all<SpanRow>(sql, runId).flatMap((span) => {
    const told =
      span.status === FAILED ? db.get<{ attributes: string }>(adviceSql, runId, span.spanId) : undefined;
    const attributes = { ...JSON.parse(told?.attributes ?? "{}"), ...JSON.parse(span.attributes) };
    if (isSameJob(attributes["service.instance.id"], skippedSender)) return [];
    const text = span.message?.slice(0, 1000) ?? `the ${span.name} span`;
    return [...eventsOfSpan(span, attributes)].map(([body, timeMs]) => receivedEvent(body, timeMs, text));
  });
  const order = ({ type }: RunEvent): number => (type === "launch" ? -1 : Number(type === "exit"));
  return events.sort((a, b) => order(a) - order(b) || (a.timeMs ?? 0) - (b.timeMs ?? 0));
}
