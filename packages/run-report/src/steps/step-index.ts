import type { Evidence } from "@x/train-logs";
import { wholeSaves } from "../attempts/attempt.js";
import type { SettledAttempt } from "../attempts/settle-attempts.js";
import type { Report } from "../report.js";
import { joinSeries, NO_POINTS, Series } from "../series/series.js";
import { countUpTo, round } from "../statistics.js";
import type { Ledger } from "../time/build-ledger.js";

/** Something to mark on a run's charts. */
export interface StepMark {
  kind: "restart" | "save" | "eval" | "finding" | "failure";
  step: number;
  /** Since the start of the ledger; null if the steps have no times. */
  seconds: number | null;
  label: string;
  /** Its line in the log, where it has one. */
  at?: Pick<Evidence, "file" | "line">;
}

type Mark = Omit<StepMark, "seconds" | "at"> & { at?: Evidence | undefined };

/** Of each kind. The latest are kept. */
const MAX_MARKS = 1000;

/** The seconds at a step, by a `clock` with points. Between two timed steps, they are taken to pass evenly. */
export function secondsAt({ steps, values, length }: Series, step: number): number {
  const next = countUpTo(steps, step);
  if (next === 0 || next === length) return values[Math.max(0, next - 1)] as number;
  const [from = 0, to = 0, before = 0, after = 0] = [
    steps[next - 1],
    steps[next],
    values[next - 1],
    values[next],
  ];
  return round(before + ((after - before) * (step - from)) / (to - from), 3);
}

function nearest({ steps, length }: Series, step: number): number {
  const next = Math.min(countUpTo(steps, step), length - 1);
  return next > 0 && step - (steps[next - 1] as number) < Math.abs((steps[next] as number) - step)
    ? next - 1
    : next;
}

const tickSeries = ({ ticks }: SettledAttempt): Series =>
  new Series(ticks.steps.view(), ticks.steps.view(), (index) => ticks.evidence(index));

/** Leads from a run's steps to their times and their lines, and back. Nothing is worked out until it is asked for. */
export class StepIndex {
  readonly #report: Report;
  readonly #series: ReadonlyMap<string, Series>;
  readonly #attempts: readonly SettledAttempt[];
  readonly #ledger: Ledger | undefined;
  #clock: Series | undefined;

  constructor(
    { report, series }: { report: Report; series: ReadonlyMap<string, Series> },
    attempts: readonly SettledAttempt[],
    ledger: Ledger | undefined,
  ) {
    [this.#report, this.#series, this.#attempts, this.#ledger] = [report, series, attempts, ledger];
  }

  /** By step, the seconds since the start of the ledger. It has no points if the steps have no times. */
  get clock(): Series {
    this.#clock ??= this.#makeClock();
    return this.#clock;
  }

  /** The line that told of a step, or of the nearest step that has one in a file that `isWanted`. */
  lineOf(step: number, isWanted: (file: string) => boolean = () => true): Evidence | undefined {
    const kept = this.#attempts.map((each) => tickSeries(each).between(-Infinity, each.curveThrough));
    return [...this.#curves(), ...kept.reverse()]
      .flatMap((series) => {
        const point = series.length > 0 ? series.at(nearest(series, step)) : undefined;
        const at = point?.evidence();
        return point && at && at.line > 0 && isWanted(at.file)
          ? { at, off: Math.abs(point.step - step) }
          : [];
      })
      .sort((a, b) => a.off - b.off)[0]?.at;
  }

  /** In order of step. */
  marks(): StepMark[] {
    const { clock } = this;
    return [this.#restarts(), this.#saves(), this.#evaluations(), this.#findings()]
      .flatMap((marks) => marks.slice(-MAX_MARKS))
      .map(({ at, ...mark }) => ({
        ...mark,
        seconds: clock.length > 0 ? secondsAt(clock, mark.step) : null,
        ...(at && at.line > 0 && { at: { file: at.file, line: at.line } }),
      }))
      .sort((a, b) => a.step - b.step);
  }

  #makeClock(): Series {
    const ledger = this.#ledger;
    const parts = (ledger?.plans ?? []).map(({ attempt, progress: { ticks, loopStartMs } }, index) => {
      // With only a bar's clock, each attempt starts where the ledger has put it.
      const fromSeconds = ledger?.intervals.find((each) => each.attempt === index)?.fromSeconds ?? 0;
      const zeroMs = ledger?.startedAtMs ?? (loopStartMs ?? ticks.ms[0] ?? 0) - 1000 * fromSeconds;
      const seconds = ticks.ms.map((ms) => Math.round(ms - zeroMs) / 1000);
      return new Series(ticks.steps, seconds).between(-Infinity, attempt.curveThrough);
    });
    const { steps, values } = joinSeries(parts);
    let latest = 0;
    return new Series(
      steps,
      values.map((seconds) => (latest = Math.max(latest, seconds))),
    );
  }

  /** The first few, since a job's main values may be printed in one file and others recorded in another. */
  #curves(): Series[] {
    const names = [...this.#series.keys()].filter((name) => !this.#report.seriesByTime?.includes(name));
    return names.slice(0, 3).map((name) => this.#series.get(name) ?? NO_POINTS);
  }

  /** The last step that was told at a line or before it. */
  #stepAt({ file, line }: Evidence): number | undefined {
    let best: { step: number; line: number } | undefined;
    for (const series of [...this.#curves(), ...this.#attempts.map(tickSeries)]) {
      for (let [low, high] = [0, series.length]; low < high; ) {
        const middle = (low + high) >>> 1;
        const at = series.evidence(middle);
        if (at?.file !== file || at.line > line) high = middle;
        else {
          if (at.line > (best?.line ?? 0)) best = { step: series.steps[middle] as number, line: at.line };
          low = middle + 1;
        }
      }
    }
    return best?.step;
  }

  #restarts(): Mark[] {
    const { attempts } = this.#report;
    return attempts.slice(1).map(({ resumedFrom }, before) => ({
      kind: "restart",
      step: resumedFrom ?? attempts[before]?.lastStep ?? 0,
      label: `attempt ${before + 2}${resumedFrom === null ? "" : `, from step ${resumedFrom}`}`,
      at: attempts[before]?.failure?.evidence[0],
    }));
  }

  #work(attempt: SettledAttempt, wanted: string): Map<number, Evidence | undefined> {
    const found = attempt.work.filter(({ kind, afterStep }) => kind === wanted && afterStep !== null);
    return new Map(found.map(({ afterStep, at }) => [afterStep as number, at]));
  }

  #saves(): Mark[] {
    const saves = this.#attempts.flatMap((attempt) => {
      const work = this.#work(attempt, "checkpoint_save");
      const steps = attempt.raw.savedSteps.size > 0 ? wholeSaves(attempt.raw) : [...work.keys()];
      return steps.map((step) => [step, work.get(step)] as const);
    });
    // Hugging Face's Trainer prints no line for a save, which shows only as a pause every so many steps.
    const pauses = this.#ledger?.intervals.filter(({ bucket }) => bucket === "checkpoint_save") ?? [];
    if (saves.length === 0)
      return [...new Set(pauses.flatMap(({ afterStep }) => afterStep ?? []))].map((step) => ({
        kind: "save",
        step,
        label: "checkpoint, inferred from a pause",
      }));
    return [...new Map(saves)].map(([step, at]) => ({ kind: "save", step, label: "checkpoint", at }));
  }

  #evaluations(): Mark[] {
    const losses = (this.#series.get("eval_loss") ?? NO_POINTS).slice(-MAX_MARKS);
    const found = new Map(
      losses.length > 0
        ? Array.from(losses.steps, (step, index) => [step, losses.evidence(index)] as const)
        : this.#attempts.flatMap((attempt) => [...this.#work(attempt, "eval")]),
    );
    return [...found].map(([step, at]) => ({ kind: "eval", step, label: "evaluation", at }));
  }

  #findings(): Mark[] {
    const { findings, failure, steps } = this.#report;
    const marks = findings.flatMap(({ id, summary, evidence: [at] }): Mark[] => {
      const step = at && id !== "restarts" ? this.#stepAt(at) : undefined;
      return step === undefined ? [] : [{ kind: "finding", step, label: summary, at }];
    });
    const step = failure?.lastStep ?? steps.last;
    if (failure && step !== null)
      marks.push({ kind: "failure", step, label: failure.message, at: failure.evidence[0] });
    return marks;
  }
}
