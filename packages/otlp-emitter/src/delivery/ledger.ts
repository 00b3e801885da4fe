import { writeSync } from "node:fs";
import type { OtlpError } from "../otlp-error.js";

/**
 * - `invalid`: could not be encoded, or a measurement that was not finite.
 * - `queueFull`: no room in the queue.
 * - `rejected`: the backend refused it for good, alone or with its request.
 * - `tooLarge`: too large for a request, even alone.
 * - `expired`: the outage outlasted `retryWindowMs`.
 * - `closed`: still unsent at the deadline of `close` or of exit, or emitted after `close`.
 */
export type DropCause = "invalid" | "queueFull" | "rejected" | "tooLarge" | "expired" | "closed";

/** Counts of log records, spans and metric points. Always, emitted = delivered + queued + dropped. */
export interface EmitterStats {
  emitted: number;
  delivered: number;
  /** Waiting or on the wire. */
  queued: number;
  dropped: number;
  droppedBy: Record<DropCause, number>;
  queuedBytes: number;
  /** Records that were kept with a part cut off. */
  truncated: number;
  /** Requests that failed in a way that is worth another try. */
  retries: number;
}

/** The running counts, and the way out for problems. */
export class Ledger {
  emitted = 0;
  delivered = 0;
  dropped = 0;
  queuedBytes = 0;
  truncated = 0;
  retries = 0;
  readonly droppedBy: Record<DropCause, number> = {
    invalid: 0,
    queueFull: 0,
    rejected: 0,
    tooLarge: 0,
    expired: 0,
    closed: 0,
  };
  private reporting = false;
  private readonly warned = new Set<string>();
  private readonly onError: ((error: OtlpError) => void) | undefined;

  constructor(onError: ((error: OtlpError) => void) | undefined) {
    this.onError = onError;
  }

  drop(cause: DropCause, count: number): void {
    this.dropped += count;
    this.droppedBy[cause] += count;
  }

  /** Counts a record that never reached the queue. */
  refuse(cause: DropCause): void {
    this.emitted++;
    this.drop(cause, 1);
  }

  /** Tells `onError`. Call it once the counts add up: it may read them, or emit. */
  report(error: OtlpError): void {
    if (this.reporting) return;
    this.reporting = true;
    try {
      Promise.resolve(this.onError?.(error)).catch(() => {});
    } catch {
      // A broken callback must not break delivery or the host.
    }
    this.reporting = false;
  }

  /** Reports what a user must hear of even without `onError`: a loss, a warning, or a setting that is ignored. */
  warn(error: OtlpError): void {
    const kind = error.code === "invalid_environment" ? error.message : error.code;
    if (this.onError) this.report(error);
    else if (!this.warned.has(kind)) {
      this.warned.add(kind);
      process.emitWarning(error.message, "OtlpWarning");
    }
  }

  /** `warn` for an exiting process, where a process warning would never be printed. */
  warnAtExit(error: OtlpError): void {
    try {
      if (this.onError) this.report(error);
      else writeSync(2, `OtlpWarning: ${error.message}\n`);
    } catch {
      // A closed stderr must not change the host's exit code.
    }
  }
}

export const records = (count: number): string => `${count} ${count === 1 ? "record" : "records"}`;
