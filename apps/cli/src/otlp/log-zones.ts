import { statSync } from "node:fs";
import type { Report } from "@x/run-report";
import type { RunEvent } from "@x/train-logs";

const NEAR_MS = 10 * 60_000;

/** What to add to a time with no zone, which was read as UTC, to place it in this machine's zone. */
function localOffsetMs(timeMs: number): number {
  return new Date(new Date(timeMs).toISOString().slice(0, -1)).getTime() - timeMs;
}

function offsetOfFile(file: string, firstMs: number): number {
  const offsetMs = localOffsetMs(firstMs);
  const stats = offsetMs === 0 ? undefined : statSync(file, { throwIfNoEntry: false });
  // A container logs in UTC whatever the host's zone is, and the file's own times can show that.
  const isUtc =
    stats &&
    (Math.abs(firstMs - stats.birthtimeMs) < NEAR_MS || firstMs + offsetMs > stats.mtimeMs + NEAR_MS);
  return isUtc ? 0 : offsetMs;
}

/** Moves the times of logs whose timestamps name no zone onto the real clock, which a backend goes by. */
export class LogZones {
  readonly #offsetsMs = new Map<string, number>();

  event(event: RunEvent): RunEvent {
    const { at, timeMs } = event;
    if (timeMs === null) return event;
    if (event.type === "clock" && event.hasNoZone && !this.#offsetsMs.has(at.file))
      this.#offsetsMs.set(at.file, offsetOfFile(at.file, timeMs));
    const offsetMs = this.#offsetsMs.get(at.file);
    const isEpoch = event.type === "metric" && event.metric.timestampSeconds !== undefined;
    return offsetMs && !isEpoch ? { ...event, timeMs: timeMs + offsetMs } : event;
  }

  report(report: Report): Report {
    const [offsetMs] = this.#offsetsMs.values();
    const { startedAtMs, covers } = report.time;
    if (!offsetMs || startedAtMs === null || covers === "run") return report;
    return { ...report, time: { ...report.time, startedAtMs: startedAtMs + offsetMs } };
  }
}
