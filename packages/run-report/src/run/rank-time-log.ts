import type { Evidence } from "@x/train-logs";
import { median, sum } from "../statistics.js";

/** One printing of a timer, reduced to the ranks that stood out. */
export interface RankReading {
  ranks: number;
  /** The median, without the slowest rank. */
  typicalSeconds: number;
  /** How the others differ from that, as the standard deviation of the logarithm; NaN for too few ranks. */
  spread: number;
  /** The slowest first. */
  slow: [rank: number, seconds: number][];
  /** How many stood out, which may be more than `slow` holds. */
  slowCount: number;
  at: Evidence;
}

export interface RankTimer {
  readings: number;
  recent: RankReading[];
  /** In how many readings each rank stood out. */
  timesSlow: Map<number, number>;
}

export const SLOW_RATIO = 1.15;
const MIN_RANKS_FOR_SPREAD = 4;
const MAX_TIMERS = 32;
export const MAX_RECENT = 10;
const MAX_SLOW = 16;
const MAX_RANKS = 4096;

/** Working times by rank, in a size that depends neither on the steps nor on the ranks. */
export class RankTimeLog {
  readonly timers: Map<string, RankTimer> = new Map();

  add(name: string, seconds: readonly [rank: number, seconds: number][], at: Evidence): void {
    const timed = seconds.filter(([, each]) => each > 0 && each < Infinity).sort(([, a], [, b]) => b - a);
    if (timed.length < 2 || (this.timers.size >= MAX_TIMERS && !this.timers.has(name))) return;
    const timer: RankTimer = this.timers.get(name) ?? { readings: 0, recent: [], timesSlow: new Map() };
    this.timers.set(name, timer);
    const typicalSeconds = median(timed.slice(1).map(([, each]) => each));
    const squares = timed.slice(1).map(([, each]) => Math.log(each / typicalSeconds) ** 2);
    const spread =
      timed.length < MIN_RANKS_FOR_SPREAD ? Number.NaN : Math.sqrt(sum(squares) / (squares.length - 1));
    const allSlow = timed.filter(([, each]) => each >= SLOW_RATIO * typicalSeconds);
    const slow = allSlow.slice(0, MAX_SLOW);
    timer.readings++;
    timer.recent.push({ ranks: timed.length, typicalSeconds, spread, slow, slowCount: allSlow.length, at });
    if (timer.recent.length > MAX_RECENT) timer.recent.shift();
    for (const [rank] of slow) {
      const times = timer.timesSlow.get(rank) ?? 0;
      if (times > 0 || timer.timesSlow.size < MAX_RANKS) timer.timesSlow.set(rank, times + 1);
    }
  }
}
