import type { EventOrigin, RecordEvent } from "@x/train-logs";
import { Column } from "../series/column.js";
import { indexesWhere } from "../statistics.js";

/** Records that did not say their step, with what is known that can tell it. Each has a row, from 0. */
export class UnnumberedLog {
  readonly lineIds: Column = new Column();
  readonly timesMs: Column = new Column();
  readonly epochs: Column = new Column();
  /** By how much the printed epoch may be off. */
  readonly tolerances: Column = new Column();
  /** The steps of the progress before and after it. */
  readonly stepsBefore: Column = new Column();
  readonly stepsAfter: Column = new Column();
  /** 1 where the progress after it was a bar drawn again at the record's own step. */
  readonly redraws: Column = new Column();
  /** The rows that are evaluations, and how long each took. */
  readonly evaluations: Map<number, number | undefined> = new Map();

  /** The epoch of the latest record that is no evaluation. */
  lastEpoch: number | undefined;

  get length(): number {
    return this.lineIds.length;
  }

  add(
    record: Pick<RecordEvent & EventOrigin, "epoch" | "role" | "times" | "timeMs">,
    lineId: number,
    stepBefore: number | null,
  ): void {
    const row = this.length;
    this.lineIds.push(lineId);
    if (record.timeMs !== null) this.timesMs.set(row, record.timeMs);
    if (stepBefore !== null) this.stepsBefore.set(row, stepBefore);
    if (record.role === "eval") this.evaluations.set(row, record.times?.phases?.eval);
    else this.lastEpoch = record.epoch?.value;
    if (!record.epoch) return;
    this.epochs.set(row, record.epoch.value);
    this.tolerances.set(row, record.epoch.tolerance);
  }

  noteProgress(step: number, redrawn: boolean): void {
    for (let row = this.stepsAfter.length; row < this.length; row++) {
      this.stepsAfter.push(step);
      if (redrawn) this.redraws.set(row, 1);
    }
  }

  append(other: UnnumberedLog): void {
    const from = this.length;
    for (const name of ["lineIds", "timesMs", "epochs", "tolerances", "stepsBefore"] as const) {
      for (const [row, value] of other[name].view().entries()) this[name].set(from + row, value);
    }
    for (const [row, seconds] of other.evaluations) this.evaluations.set(from + row, seconds);
    this.lastEpoch = other.lastEpoch ?? this.lastEpoch;
  }

  /** The records that are not evaluations, from a row on. */
  training(fromRow = 0): Records {
    const rows = indexesWhere(this.length - fromRow, (index) => !this.evaluations.has(fromRow + index));
    return new Records(this, fromRow === 0 ? rows : rows.map((row) => fromRow + row));
  }
}

/** Some rows of such a log, counted from 0. */
export class Records {
  readonly #log: UnnumberedLog;
  readonly rows: ArrayLike<number>;
  readonly length: number;

  constructor(log: UnnumberedLog, rows: ArrayLike<number>) {
    this.#log = log;
    this.rows = rows;
    this.length = rows.length;
  }

  /** NaN if it printed none. */
  epoch(index: number): number {
    return this.#log.epochs.get(this.rows[index] ?? -1);
  }

  tolerance(index: number): number {
    return this.#log.tolerances.get(this.rows[index] ?? -1);
  }

  before(index: number): number | null {
    return this.#log.stepsBefore.known(this.rows[index] ?? -1);
  }

  after(index: number): number | null {
    return this.#log.stepsAfter.known(this.rows[index] ?? -1);
  }

  afterIsRedraw(index: number): boolean {
    return this.#log.redraws.get(this.rows[index] ?? -1) === 1;
  }

  /** The step of a record that stands alone: the redraw after it, since the bar before it can lag. */
  nearestStep(index: number): number | null {
    return this.afterIsRedraw(index) ? this.after(index) : (this.before(index) ?? this.after(index));
  }

  count(passes: (index: number) => boolean): number {
    let count = 0;
    for (let index = 0; index < this.length; index++) if (passes(index)) count++;
    return count;
  }

  every(passes: (index: number) => boolean): boolean {
    for (let index = 0; index < this.length; index++) if (!passes(index)) return false;
    return true;
  }
}
