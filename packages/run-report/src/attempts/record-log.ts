import type { EventOrigin, RecordEvent, RowEvent } from "@x/train-logs";
import { Column } from "../series/column.js";
import { joinSeriesMaps, type SeriesMap } from "../series/series-map.js";
import type { Storage } from "../series/storage.js";
import { TableSet } from "../series/table-set.js";
import { UnnumberedLog } from "../steps/unnumbered.js";
import { TimerLog } from "./timer-log.js";

export type AnyRecord = (RecordEvent | RowEvent) & EventOrigin;

/** The values that one attempt logged. */
export class RecordLog {
  readonly storage: Storage;
  readonly unnumbered: UnnumberedLog = new UnnumberedLog();
  readonly timers: TimerLog = new TimerLog();
  /** The places of its first and last records among those of the run. */
  readonly indexes: { first: number; last: number } = { first: Infinity, last: -1 };
  /** By row of `unnumbered`: the time of one step. */
  readonly #stepSeconds = new Column();
  readonly #byStep: TableSet;
  /** In place of a step these have a row of `unnumbered`, less `fromRow`. */
  readonly #byRow: [{ tables: TableSet; fromRow: number }, ...{ tables: TableSet; fromRow: number }[]];

  constructor(storage: Storage) {
    this.storage = storage;
    this.#byStep = new TableSet(storage);
    this.#byRow = [{ tables: new TableSet(storage), fromRow: 0 }];
  }

  get isEmpty(): boolean {
    return this.indexes.last < 0;
  }

  add(record: AnyRecord, index: number, lastStep: number | null): void {
    const { step } = record;
    const lineId = this.storage.lines.add(record.at);
    const tables = step === null ? this.#byRow[0].tables : this.#byStep;
    const x = step ?? this.unnumbered.length;
    if (record.type === "row") tables.add(x, lineId, record.names, record.numbers);
    else tables.add(x, lineId, Object.keys(record.values), Object.values(record.values));
    this.indexes.first = Math.min(this.indexes.first, index);
    this.indexes.last = index;
    if (record.times) this.timers.add(record, lineId);
    const { step: seconds, steps = 1 } = record.times ?? {};
    if (step === null && seconds !== undefined) this.#stepSeconds.set(x, seconds / steps);
    if (step === null) this.unnumbered.add(record, lineId, lastStep);
  }

  /** Takes over the records with no step of a log that turned out to continue this one. */
  append(other: RecordLog): void {
    for (const { tables, fromRow } of other.#byRow)
      this.#byRow.push({ tables, fromRow: this.unnumbered.length + fromRow });
    this.unnumbered.append(other.unnumbered);
    this.timers.addTotals(other.timers);
    this.indexes.first = Math.min(this.indexes.first, other.indexes.first);
    this.indexes.last = Math.max(this.indexes.last, other.indexes.last);
  }

  /** With no bar, only the steps that its rows turn out to have tell how many a mean step time stands for. */
  timersBy(stepOfRow: Float64Array, fromStep: number): TimerLog {
    if (this.#stepSeconds.length === 0) return this.timers;
    const timers = new TimerLog();
    timers.addTotals(this.timers);
    timers.byName.delete("step");
    for (let row = 0, before = fromStep; row < this.#stepSeconds.length; row++) {
      const [seconds, step = 0] = [this.#stepSeconds.known(row), stepOfRow[row]];
      if (seconds === null || step <= before) continue;
      const steps = step - before;
      timers.add({ step, times: { step: seconds * steps, steps } }, this.unnumbered.lineIds.get(row));
      before = step;
    }
    return timers;
  }

  /** The values so far, given a step for each row of `unnumbered`. */
  series(stepOfRow: Float64Array): SeriesMap {
    const numbered = this.#byRow.map(({ tables, fromRow }) =>
      tables.series((rows) => {
        for (let at = 0; at < rows.length; at++)
          rows[at] = stepOfRow[fromRow + (rows[at] as number)] as number;
      }),
    );
    return joinSeriesMaps([this.#byStep.series(), ...numbered]);
  }
}
