import { countRestarts, type Report } from "@x/run-report";
import {
  INFERRED_SERIES,
  PROBE_FORMAT,
  type ProgressEvent,
  type RecordEvent,
  type RunEvent,
  type SharedSeries,
  toRecord,
} from "@x/train-logs";
import type { Gauge, Gauges } from "./gauges.js";

// Where @x/telemetry-provider has a name for the same thing, it is used, so that one dashboard serves both.
const STEP = { name: "training.step", unit: "{step}" };
const STEP_TIME = { name: "training.iteration.time", unit: "s", attributes: { statistic: "avg" } };
const CURVES = Object.entries({
  loss: { name: "training.loss", unit: "" },
  reward: { name: "training.reward", unit: "" },
  kl: { name: "training.kl", unit: "" },
  grad_norm: { name: "training.grad_norm", unit: "" },
  lr: { name: "training.learning_rate", unit: "" },
  eval_loss: { name: "training.eval.loss", unit: "" },
  entropy: { name: "training.entropy", unit: "" },
  response_length: { name: "training.response.length", unit: "{token}" },
  truncated_ratio: { name: "training.response.truncated", unit: "1" },
  tokens_per_second: { name: "training.token.rate", unit: "{token}/s" },
} satisfies Partial<Record<SharedSeries, Gauge>>);

const INFERRED: Partial<Record<string, string>> = INFERRED_SERIES;

type StepAt = { step: number; timeMs: number | null };

/** Steps, curves and timers as their lines come, and what only a report can tell. */
export class RunMetrics {
  readonly #gauges: Gauges;
  #last: StepAt | undefined;
  /** The last step with another time than the latest's. A log collector stamps many steps of a bar at once. */
  #before: StepAt | undefined;
  #printsStepTime = false;
  /** The curves that the job itself gives. */
  readonly #logged = new Set<string>();
  #printsSteps = false;
  #attempts = 0;
  #buckets: Report["time"]["buckets"] = {};

  constructor(gauges: Gauges) {
    this.#gauges = gauges;
  }

  add(event: RunEvent): void {
    const isProbes = event.source?.format === PROBE_FORMAT;
    // The probe's steps stand in only for a job that prints none.
    if (isProbes && this.#printsSteps) return;
    this.#printsSteps ||= !isProbes && event.type === "progress" && !event.bar?.tentative;
    if (event.type === "start") this.#last = undefined;
    else if (event.type === "progress") this.#addProgress(event, event.timeMs);
    else if (event.type === "record" && event.timeMs !== null) this.#addRecord(event, event.timeMs);
    else if (event.type === "row") this.add(toRecord(event));
  }

  /** `attemptStartsMs` has one time for each of the report's attempts. */
  update(
    { time, steps, series, attempts }: Report,
    attemptStartsMs: number[],
    nowMs: number,
    final: boolean,
  ): void {
    const set = (gauge: Gauge, value: number | null | undefined, timeMs = nowMs): void => {
      if (value != null) this.#gauges.set(gauge, value, timeMs);
    };
    const restarts = { name: "training.restarts", unit: "{restart}" };
    for (; this.#attempts < attemptStartsMs.length; this.#attempts++)
      set(
        restarts,
        countRestarts({ attempts: attempts.slice(0, this.#attempts + 1) }),
        attemptStartsMs[this.#attempts],
      );
    set(restarts, countRestarts({ attempts }));
    set({ name: "training.goodput", unit: "1" }, time.goodput);
    set({ name: "training.step.total", unit: "{step}" }, steps.total);
    // Time can move to another bucket, and the one that it left must not keep its old value.
    this.#buckets = { ...this.#buckets, ...time.buckets };
    for (const bucket of Object.keys(this.#buckets) as (keyof typeof time.buckets)[])
      set({ name: "training.time", unit: "s", attributes: { bucket } }, time.buckets[bucket]?.seconds ?? 0);
    if (final || !this.#last || !this.#gauges.has(STEP.name)) set(STEP, steps.last);
    // Values whose lines have no time were at least true at the end.
    for (const [key, gauge] of final ? CURVES : []) {
      const value = series[key]?.at(-1)?.[1];
      if (typeof value === "number" && !this.#gauges.has(gauge.name)) set(gauge, value);
    }
  }

  #addProgress({ step, bar }: ProgressEvent, timeMs: number | null): void {
    if (step === this.#last?.step) return;
    if (timeMs !== this.#last?.timeMs || step < this.#last.step) this.#before = this.#last;
    const last = this.#before;
    this.#last = { step, timeMs };
    if (timeMs === null || bar?.tentative) return;
    this.#gauges.set(STEP, step, timeMs);
    if (!this.#printsStepTime && last?.timeMs != null && step > last.step && timeMs > last.timeMs)
      this.#gauges.set(STEP_TIME, (timeMs - last.timeMs) / 1000 / (step - last.step), timeMs);
  }

  #addRecord({ step, values, times, role }: RecordEvent, timeMs: number): void {
    // A receiver can plot a value by step when the step shares its timestamp.
    const atStep = role === "eval" ? this.#last?.step : (step ?? this.#last?.step);
    if (atStep !== undefined) this.#gauges.set(STEP, atStep, timeMs);
    for (const [key, gauge] of CURVES) {
      const value = values[key] ?? (this.#logged.has(key) ? undefined : values[INFERRED[key] ?? ""]);
      if (key in values) this.#logged.add(key);
      if (value !== undefined) this.#gauges.set(gauge, value, timeMs);
    }
    if (!times) return;
    const steps = times.steps ?? 1;
    this.#printsStepTime ||= times.step !== undefined;
    if (times.step !== undefined) this.#gauges.set(STEP_TIME, times.step / steps, timeMs);
    for (const [phase, seconds] of Object.entries(times.phases ?? {}))
      this.#gauges.set(
        { name: "training.phase.time", unit: "s", attributes: { phase } },
        seconds / steps,
        timeMs,
      );
  }
}
