import { Series } from "../series/series.js";
import { findSetback, type Levels, type Setback } from "./find-setback.js";
import { blockLevels } from "./levels.js";
import { type Facts, type FindingDoc, once, type Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { minRiseDoc, SLIGHT_SHARE, supervisedLoss } from "./supervised-loss.js";
import { figure, linesOf, percent, placeOf } from "./words.js";

const MIN_RATIO = 1.4;
/** A loss goes on falling after a jump, or had fallen to nearly nothing before it. Then it must have doubled. */
const [JUMP_RATIO, LEFT_RATIO] = [2, 1.25];

export const findDivergence: (facts: Facts) => Setback | undefined = once((facts) => {
  const loss = supervisedLoss(facts);
  if (!loss) return undefined;
  const { points, minRise } = loss;
  const logs = new Series(points.steps, loss.logs, points.evidence);
  const levelsOf = ({ first, best, worst, last }: Levels): Levels => ({
    first: Math.exp(first),
    best: Math.exp(best),
    worst: Math.exp(worst),
    last: Math.exp(last),
  });
  const found = findSetback(logs, -1, (levels) => {
    const { best, worst, last } = levelsOf(levels);
    return (
      (last >= MIN_RATIO * best && last - best >= minRise) ||
      (worst >= JUMP_RATIO * best && last >= LEFT_RATIO * best && worst - best >= SLIGHT_SHARE * minRise)
    );
  });
  return found && { ...found, ...levelsOf(found) };
});

/** A loss that rose and stayed up. */
export const lossDiverged: Rule = (facts) => {
  const loss = supervisedLoss(facts);
  const found = findDivergence(facts);
  if (!loss || !found) return undefined;
  const { best, worst, last, bestAt, onset } = found;
  const eased = worst >= LEFT_RATIO * last;
  // The stretches that showed the rise may be longer than its top lasted.
  const since = loss.points.between(onset.step, Infinity);
  const top = eased ? blockLevels(since, 5).reduce((a, b) => Math.max(a, b), worst) : last;
  return {
    id: "loss-diverged",
    severity: "warning",
    summary: `The loss rose from ${figure(best)} to ${figure(top)} around ${placeOf(facts, onset)}, and ${eased ? `has come down only to ${figure(last)}` : "has not come down"}.`,
    advice: `Unless the data changed there on purpose, resume from a checkpoint before ${placeOf(facts, onset)} with a lower learning rate or another data order.`,
    evidence: linesOf(onset, bestAt),
    costSeconds: secondsAfter(facts, onset.step),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "loss-diverged",
    topic: "Curves",
    says: "The loss rose and stayed up.",
    when: `It ends ${percent(MIN_RATIO - 1)} above its best level, or rose to ${JUMP_RATIO} times that level and still ends ${percent(LEFT_RATIO - 1)} above it. ${minRiseDoc()}`,
    severity: "`warning`.",
    cost: "The steps since it began.",
  },
];
