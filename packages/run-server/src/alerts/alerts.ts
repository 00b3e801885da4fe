import { type Alert, alertOfFailure, alertOfStall, toPayload } from "@x/run-actions/alerts";
import type { Report, Stall } from "@x/run-report";
import { LIVE_FOR_MS } from "@x/run-session";
import type { Context } from "../context.js";
import type { RunRow } from "../store/run-table.js";

/** The first sign of a crash is often an echo, so its cause gets this long to show. */
const SETTLE_MS = 2000;
const MAX_SETTLE_MS = 30_000;

/** A log that is appended to holds several jobs, each with its own first attempt. */
const jobSuffix = ({ otherJobs = [] }: Report): string =>
  otherJobs.length > 0 ? `:job${otherJobs.length + 1}` : "";

/** Notices failures, NaNs and stalls, and records each once. The webhook's pump delivers them. */
export class Alerts {
  readonly #context: Context;
  readonly #hasWebhook: boolean;
  readonly #seen = new Map<string, { message: string; sinceMs: number; firstMs: number }>();

  constructor(context: Context, hasWebhook: boolean) {
    this.#context = context;
    this.#hasWebhook = hasWebhook;
  }

  /** Gives false while a failure waits for its cause to settle. */
  checkFailures(row: RunRow, report: Report, isLast: boolean): boolean {
    const { attempts } = report;
    const nowMs = this.#context.now();
    // An old log is history, not news.
    if (nowMs - row.updatedMs > LIVE_FOR_MS) return true;
    let isDone = true;
    for (const [index, { failure }] of attempts.entries()) {
      const kind = failure?.kind === "nan_loss" ? "nan" : "failure";
      const key = `${kind}:${index + 1}${jobSuffix(report)}`;
      if (
        !failure ||
        this.#context.store.db.number("SELECT 1 FROM alerts WHERE run_id = ? AND key = ?", row.id, key)
      )
        continue;
      const before = this.#seen.get(`${row.id} ${key}`);
      const { message } = failure;
      const seen =
        before?.message === message ? before : { message, sinceMs: nowMs, firstMs: before?.firstMs ?? nowMs };
      this.#seen.set(`${row.id} ${key}`, seen);
      if (isLast || nowMs - seen.sinceMs >= SETTLE_MS || nowMs - seen.firstMs >= MAX_SETTLE_MS) {
        this.#raise(row, key, alertOfFailure(failure, index + 1, index < attempts.length - 1));
        this.#seen.delete(`${row.id} ${key}`);
      } else isDone = false;
    }
    return isDone;
  }

  raiseStall(row: RunRow, report: Report, stall: Stall): void {
    const { attempts, steps, series } = report;
    const step = steps.last ?? stall.step;
    const key = `stall:${attempts.length}:${step ?? series.loss?.length ?? 0}${jobSuffix(report)}`;
    this.#raise(row, key, alertOfStall({ ...stall, step }, attempts.length));
  }

  #raise(row: RunRow, key: string, alert: Alert): void {
    const { store, metrics, log, now } = this.#context;
    const { payload, lines } = toPayload(row, key, alert);
    const insert = "INSERT OR IGNORE INTO alerts VALUES (?, ?, ?, ?, ?)";
    if (
      !store.db.run(insert, row.id, key, Math.round(now()), payload, this.#hasWebhook ? "waiting" : "logged")
        .changes
    )
      return;
    metrics.count("alerts", 1, alert.kind);
    log.warn(lines.slice(0, 2).join(": "));
  }
}
