import { formatDuration, type Point } from "@x/run-report";
import type { JobEvent } from "@x/run-session/jobs";
import type { RunEvent } from "@x/train-logs";

const MAX_KEPT = 1000;

/** What the screens show of a job's events, and its report does not hold. */
export class WatchNotes {
  readonly #work = new Map<string, JobEvent & { ms: number }>();
  #step: number | undefined;
  #before: { step: number | undefined; arrivedMs: number | undefined } | undefined;
  /** Seconds per step as seen from here, for a log that has no clock. */
  readonly pace: Point[] = [];

  /** Refits as the log names them, which the report only sums up. */
  get work(): JobEvent[] {
    return [...this.#work.values()];
  }

  /** The log is read from its start. Gives what is to hear its events. */
  restart(): (event: RunEvent) => void {
    this.#work.clear();
    this.#step = undefined;
    return (event) => this.#add(event);
  }

  /** All that there is so far has been read. When a step of the backlog was done is unknown, so it times nothing. */
  catchUp(nowMs: number): void {
    const [before, step] = [this.#before, this.#step];
    if (before && step === before.step) return;
    const steps = (step ?? 0) - (before?.step ?? Infinity);
    if (before?.arrivedMs !== undefined && step !== undefined && steps > 0)
      if (this.pace.push([step, (nowMs - before.arrivedMs) / 1000 / steps]) > MAX_KEPT) this.pace.shift();
    this.#before = { step, arrivedMs: before && nowMs };
  }

  #add(event: RunEvent): void {
    if (event.type === "progress" || event.type === "record" || event.type === "row")
      this.#step = event.step ?? this.#step;
    else if (event.type === "refit")
      this.#noteWork(event, "refit", `weights ${event.record.version}`, event.record.e2eMs ?? 0);
  }

  /** Ranks each tell of the same work, and the slowest counts. */
  #noteWork({ at, timeMs }: RunEvent, kind: string, what: string, ms: number): void {
    if (ms <= (this.#work.get(what)?.ms ?? -1)) return;
    const text = ms > 0 ? `${what}, ${formatDuration(ms / 1000)}` : what;
    this.#work.set(what, { kind, text, ms, timeMs: timeMs ?? undefined, evidence: at });
    if (this.#work.size > MAX_KEPT) this.#work.delete(this.#work.keys().next().value ?? "");
  }
}
