import { plural } from "@x/user-text";
import type { Sample } from "../series/series.js";
import { leastOf, noiseOf, quantileOfFew } from "../statistics.js";
import { peakOf } from "./levels.js";
import { findDivergence } from "./loss-diverged.js";
import type { FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { minRiseDoc, SLIGHT_SHARE, type SupervisedLoss, supervisedLoss } from "./supervised-loss.js";
import { figure, linesOf, placeOf } from "./words.js";

const [MIN_HISTORY, HISTORY] = [8, 40];
/** The lowest loss nearby, which a spike must be well above, is found once for so many records. */
const STRETCH = 256;
const MIN_RATIO = 1.5;
/** In standard deviations of the logarithm, since the losses of small batches have a long upper tail. */
const MIN_SCORE = 8;
const [LINGERING_RATIO, LINGERING_SCORE] = [2, 6.3];
const WARNING_RATIO = 3;
const WARNING_RECORDS = 3;

interface Spike {
  usual: number;
  before: Sample;
  last: Sample;
  records: number;
  peak: Sample;
  /** Its first record would be a spike by itself. */
  standsAlone: boolean;
}

/** One hard batch is forgotten at the next. A shock to the weights keeps the loss up, so less of it will do. */
function lingers(values: Float64Array, at: number, usual: number, noise: number, minRise: number): boolean {
  if (at + 3 > values.length || quantileOfFew(values, at, at + 3, 1) < LINGERING_RATIO * usual) return false;
  const [low, middle] = [leastOf(values, at, at + 3), quantileOfFew(values, at, at + 3, 0.5)];
  if (middle - usual < SLIGHT_SHARE * minRise) return false;
  // The highest counts only as the second, so that it cannot carry the other two.
  const level = (2 * Math.log(middle / usual) + Math.log(low / usual)) / 3;
  return level >= (LINGERING_SCORE * noise) / Math.sqrt(3);
}

/** The spikes that came down again. One that did not is a divergence. */
function findSpikes({ points, logs, minRise }: SupervisedLoss): Spike[] {
  const { values, length } = points;
  const spikes: Spike[] = [];
  // The logarithms with each spike levelled, or earlier spikes would pass for noise and hide the next.
  let calm = logs;
  let [lowest, lowestUntil] = [0, 0];
  for (let at = MIN_HISTORY; at < length; at++) {
    const value = values[at] as number;
    if (at >= lowestUntil) {
      lowestUntil = at + STRETCH;
      lowest = leastOf(values, Math.max(0, at - HISTORY), Math.min(length, lowestUntil));
    }
    // A spike may take a few records to climb. Most records stop at these cheap tests.
    if (value < MIN_RATIO * lowest || value - (values[at - 3] as number) < (SLIGHT_SHARE * minRise) / 2)
      continue;
    const usual = quantileOfFew(values, Math.max(0, at - 12), at - 2, 0.5);
    if (value < MIN_RATIO * usual) continue;
    const noise = noiseOf(calm, Math.max(0, at - HISTORY), at - 2);
    const standsAlone = value - usual >= minRise && Math.log(value / usual) >= MIN_SCORE * noise;
    if (!standsAlone && !lingers(values, at, usual, noise, minRise)) continue;
    let end = at;
    while (end < length && (values[end] as number) > usual + Math.min(value - usual, usual) / 2) end++;
    if (end === length && end - at >= 5) break;
    const last = points.at(end - 1) as Sample;
    const peak = peakOf(points.slice(at, end));
    spikes.push({ usual, before: points.at(at - 1) as Sample, last, records: end - at, peak, standsAlone });
    if (calm === logs) calm = logs.slice();
    calm.fill(Math.log(usual), at, end);
    at = end;
  }
  return spikes;
}

export const lossSpikes: Rule = (facts) => {
  const loss = supervisedLoss(facts);
  if (!loss) return undefined;
  // The jump from which the loss never came back is told as a divergence.
  const onset = findDivergence(facts)?.onset.step ?? Infinity;
  const onsetEnd =
    loss.points
      .between(onset, Infinity)
      .slice(0, HISTORY / 4)
      .steps.at(-1) ?? -Infinity;
  const spikes = findSpikes(loss).filter(({ before, last }) => last.step < onset || before.step >= onsetEnd);
  const [worst] = spikes.toSorted((a, b) => b.peak.value - b.usual - (a.peak.value - a.usual));
  if (!worst) return undefined;
  const { usual, peak, records, before, last, standsAlone } = worst;
  const isOver = last.step !== loss.points.steps.at(-1);
  const lasted =
    isOver && records > 1 ? `, and took ${plural(last.step - before.step, "step")} to come down` : "";
  const isSevere =
    (records >= WARNING_RECORDS && standsAlone) ||
    (peak.value >= WARNING_RATIO * usual && peak.value - usual > 3 * loss.minRise);
  const costSeconds = (secondsAfter(facts, before.step) ?? 0) - (secondsAfter(facts, last.step) ?? 0);
  return {
    id: "loss-spike",
    severity: isSevere ? "warning" : "info",
    summary: `The loss jumped from ${figure(usual)} to ${figure(peak.value)} at ${placeOf(facts, peak)}${lasted}.${spikes.length > 1 ? ` That is the worst of ${spikes.length} spikes.` : ""}`,
    advice:
      "Look at the batches just before it. If spikes recur, lower the learning rate, lengthen the warm-up or clip gradients harder.",
    evidence: linesOf(peak, before),
    costSeconds: costSeconds || undefined,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "loss-spike",
    topic: "Curves",
    says: "The loss jumped and came back.",
    when: `It reached ${MIN_RATIO} times its recent level and ${MIN_SCORE} standard deviations above it, or ${LINGERING_RATIO} times that level with 3 high records in a row. ${minRiseDoc()}`,
    severity: `\`warning\` if it reached ${WARNING_RATIO} times its level, or made the first kind of jump and stayed up for ${WARNING_RECORDS} records, else \`info\`.`,
    cost: "The steps until it came back.",
  },
];
