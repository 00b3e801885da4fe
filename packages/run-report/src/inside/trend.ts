import { median } from "../statistics.js";

export interface Reading {
  timeMs: number;
  step: number;
  value: number;
}

const MAX_READINGS = 64;
export const PARTS = 4;
/** Start-up fills caches and pools. */
export const WARM_SHARE = 0.2;

/** An amount over time, thinned evenly so that it takes the same room however long the run. */
export class Trend {
  #kept: Reading[] = [];
  #stride = 1;
  #count = 0;
  last: Reading | undefined;

  add(reading: Reading): void {
    this.last = reading;
    if (this.#count++ % this.#stride !== 0 || this.#kept.push(reading) < MAX_READINGS) return;
    this.#kept = this.#kept.filter((_, index) => index % 2 === 0);
    this.#stride *= 2;
  }

  /**
   * From where to where it went, if it went that way (1 for up, -1 for down) in each part of the run. A single
   * jump does not count, nor a rise that has levelled off, nor a sawtooth.
   */
  steadyChange(direction: 1 | -1): { from: Reading; to: Reading } | undefined {
    const readings = this.#kept.slice(Math.floor(WARM_SHARE * this.#kept.length));
    if (readings.length < 2 * PARTS) return undefined;
    const floors = Array.from({ length: PARTS }, (_, part) =>
      readings
        .slice((part * readings.length) / PARTS, ((part + 1) * readings.length) / PARTS)
        .reduce((a, b) => (direction * b.value < direction * a.value ? b : a)),
    );
    const moves = floors.slice(1).map(({ value }, at) => direction * (value - (floors[at] as Reading).value));
    const isSteady = moves.every((move) => move > 0 && move >= 0.4 * median(moves));
    return isSteady ? { from: floors[0] as Reading, to: floors.at(-1) as Reading } : undefined;
  }
}
