import type { Sample } from "../series/series.js";
import { quantile } from "../statistics.js";
import { blockLevels, fromBlock, peakOf, positive, seriesOf } from "./levels.js";
import type { FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { figure, linesOf, placeOf } from "./words.js";

const MIN_RATIO = 10;
const MAX_BLOCKS = 100;
const MIN_RECORDS = 3;

export interface BlowUp {
  id: string;
  series: string;
  name: string;
  /** Below this, a value is harmless however it grew. */
  floor: number;
  advice: string;
}

export const blowUpDoc = ({ id, name, floor }: BlowUp): FindingDoc => ({
  id,
  topic: "Curves",
  says: `${name} blew up.`,
  when: `It rose to ${MIN_RATIO} times its earlier level and above ${floor}, for ${MIN_RECORDS} records or more.`,
  severity: "`warning` if it stayed high, else `info`.",
  cost: "The steps since it began, if it stayed high.",
});

/** A series that rose tenfold over its own past and stayed there for several records. */
export const blowUp =
  ({ id, series, name, floor, advice }: BlowUp): Rule =>
  (facts) => {
    // A batch in which all rewards are equal has a gradient of 0, which is no level to compare with.
    const points = positive(seriesOf(facts, series));
    const size = Math.max(points.length < 40 ? MIN_RECORDS : 5, Math.ceil(points.length / MAX_BLOCKS));
    const levels = blockLevels(points, size);
    // The stretch just before is left out, as the climb may have begun in it.
    const usualAt = (index: number): number => quantile(levels.slice(0, index - 1), 0.7);
    const limitAt = (index: number): number => Math.max(floor, MIN_RATIO * usualAt(index));
    const starts = [...levels.keys()].filter((index) => index >= 3 && (levels[index] ?? 0) >= limitAt(index));
    const lastsFrom = (index: number): boolean => Math.min(...levels.slice(index)) >= limitAt(index) / 2;
    const at = starts.find(lastsFrom) ?? starts[0];
    if (at === undefined) return undefined;

    const lasts = lastsFrom(at);
    const climb = fromBlock(points, size, at - 1);
    const limit = limitAt(at);
    const onset = climb.at(climb.values.findIndex((value) => value >= limit)) as Sample;
    const peak = peakOf(climb.slice(size));
    return {
      id,
      severity: lasts ? "warning" : "info",
      summary: `${name} rose from about ${figure(usualAt(at))} to as much as ${figure(peak.value)}, starting at ${placeOf(facts, onset)}, and ${lasts ? "has stayed high" : "came down again"}.`,
      advice,
      evidence: linesOf(onset, peak),
      costSeconds: lasts ? secondsAfter(facts, onset.step) : undefined,
    };
  };
