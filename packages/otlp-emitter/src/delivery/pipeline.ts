import { MAX_TIMER_MS } from "@x/http-retry";
import type { Settings } from "../config/settings.js";
import { createEnvelope } from "../encode/envelope.js";
import { STALL_MS } from "../http/background-sockets.js";
import { Aggregator, type CollectOptions } from "../metrics/aggregator.js";
import { groupPoints } from "../metrics/group-points.js";
import { OtlpError } from "../otlp-error.js";
import type { Signal } from "../records.js";
import { Credentials } from "./credentials.js";
import { addExitTask, type ExitTask, removeExitTask } from "./exit-hooks.js";
import { Lane } from "./lane.js";
import { type Ledger, records } from "./ledger.js";
import { Sender } from "./sender.js";

// A loop that empties this soon after a stalled socket was cut had been waiting for that socket.
const JUST_NOW_MS = 100;

/** The three lanes and their lifetime: collecting metrics, draining, and the end of the process. */
export class Pipeline implements ExitTask {
  readonly lanes: Record<Signal, Lane>;
  readonly aggregator: Aggregator;
  private readonly all: Lane[];
  private readonly waiters = new Set<() => void>();
  private measured = false;
  private metricTimer: NodeJS.Timeout | undefined;
  /** The count of delivered records when an exit last ran out of time. */
  private gaveUpAt: number | undefined;
  private readonly settings: Settings;
  private readonly ledger: Ledger;

  constructor(settings: Settings, ledger: Ledger) {
    this.settings = settings;
    this.ledger = ledger;
    const { tokenProvider, accountUrl } = settings;
    const credentials = tokenProvider && new Credentials(tokenProvider, accountUrl);
    const envelope = createEnvelope(settings.resource, settings.serviceName);
    const lane = (signal: Signal, wrap = envelope): Lane => {
      const sender = new Sender(signal, settings, credentials);
      return new Lane(signal, { settings, ledger, sender, wrap, onChange: () => this.changed() });
    };
    this.lanes = {
      logs: lane("logs"),
      metrics: lane("metrics", (points) => envelope(groupPoints(points))),
      traces: lane("traces"),
    };
    this.all = Object.values(this.lanes);
    this.aggregator = new Aggregator(settings, this.lanes.metrics.queue);
    for (const signal of settings.exitSignals) addExitTask(signal, this);
  }

  get queued(): number {
    return this.all.reduce((sum, lane) => sum + lane.queue.count, 0);
  }

  /** Notes that the aggregator holds something new. */
  noteMeasurement(): void {
    if (this.measured) return;
    this.measured = true;
    this.changed();
    this.metricTimer ??= setInterval(
      () => {
        // During an outage the series go on adding up, and one point covers it all afterwards.
        if (this.lanes.metrics.breaker.failures > 0) return;
        this.collect({ heartbeat: true });
        this.lanes.metrics.hurry();
      },
      Math.min(this.settings.metricIntervalMs, MAX_TIMER_MS),
    ).unref();
  }

  /** Waits until all that is here now has been delivered or dropped; false if time ran out first. */
  async drain(timeoutMs: number): Promise<boolean> {
    const deadline = performance.now() + timeoutMs;
    // Points that found no room get a second turn, once the queue has emptied.
    const complete = this.collect();
    const checks = this.all.map((lane) => lane.hurry());
    const drained = await this.until(() => checks.every((hasLeft) => hasLeft()), timeoutMs);
    if (complete || !drained) return drained;
    const progress = this.ledger.emitted;
    this.collect();
    if (this.ledger.emitted === progress) this.collect({ whenFull: "drop" });
    return this.drain(deadline - performance.now());
  }

  /** Drains within `exitTimeoutMs`, which is time for the backend: loading our own code comes first. */
  async drainForExit(spentMs = 0): Promise<boolean> {
    if (this.queued > 0 || this.measured) await Promise.all(this.all.map((lane) => lane.sender.prepare()));
    return this.drain(this.settings.exitTimeoutMs - spentMs);
  }

  async finish(reason: "end" | "signal"): Promise<void> {
    if (reason === "signal") {
      await this.drainForExit();
      return;
    }
    // What is emitted after giving up, by `onError` for one, must not earn another deadline.
    const hopeless = this.gaveUpAt === this.ledger.delivered;
    const lastStallAt = Math.max(...this.all.map((lane) => lane.sender.client.sockets.lastStallAt));
    const spentMs = performance.now() - lastStallAt < JUST_NOW_MS ? STALL_MS : 0;
    const dropped = this.ledger.dropped;
    const drained = !hopeless && (await this.drainForExit(spentMs));
    if (!drained || this.ledger.dropped > dropped) this.gaveUpAt = this.ledger.delivered;
    if (!drained) this.abandon({ quiet: hopeless });
  }

  giveUp(): void {
    this.collect({ whenFull: "drop" });
    const count = this.all.reduce((sum, lane) => sum + lane.abandon(), 0);
    if (count === 0) return;
    const reason =
      "the process exited before they were sent. Await close() before process.exit(), and after an error";
    this.ledger.warnAtExit(new OtlpError("closed", `dropped ${records(count)}: ${reason}`));
  }

  /** Drops what is left and lets go of the process. */
  stop(): void {
    clearInterval(this.metricTimer);
    for (const signal of this.settings.exitSignals) removeExitTask(signal, this);
    this.abandon({ quiet: false });
  }

  private collect(options?: CollectOptions): boolean {
    if (!this.metricTimer) return true;
    try {
      this.measured = !this.aggregator.collect(options);
    } catch (cause) {
      this.measured = false;
      this.ledger.warn(
        new OtlpError("invalid_record", "metrics were not collected: the clock failed", { cause }),
      );
    }
    return !this.measured;
  }

  private abandon({ quiet }: { quiet: boolean }): void {
    this.collect({ whenFull: "drop" });
    this.measured = false;
    const cause = this.all.find((lane) => lane.queue.count > 0 && lane.lastError)?.lastError;
    const count = this.all.reduce((sum, lane) => sum + lane.abandon(), 0);
    this.changed();
    if (count === 0 || quiet) return;
    const reason = cause?.message ?? "the backend did not answer in time";
    this.ledger.warn(new OtlpError("closed", `dropped ${records(count)} at shutdown: ${reason}`, { cause }));
  }

  // An idle emitter is not registered, so one that is never closed can still be garbage collected.
  private changed(): void {
    const update = this.queued > 0 || this.measured ? addExitTask : removeExitTask;
    update("beforeExit", this);
    update("exit", this);
    for (const check of this.waiters) check();
  }

  /** Keeps the process alive while it waits. */
  private async until(done: () => boolean, timeoutMs: number): Promise<boolean> {
    if (done()) return true;
    const waiting = new Promise<boolean>((resolve) => {
      const end = (result: boolean): void => {
        clearTimeout(timer);
        this.waiters.delete(check);
        resolve(result);
      };
      const check = (): void => void (done() && end(true));
      const timer = setTimeout(end, Math.min(Math.max(timeoutMs, 0), MAX_TIMER_MS), false);
      this.waiters.add(check);
    });
    await Promise.all(this.all.map((lane) => lane.sender.client.hold(waiting)));
    return waiting;
  }
}
