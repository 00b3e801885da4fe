import type { Sample } from "../series/series.js";
import { differences, median } from "../statistics.js";
import { levelOf, positive, seriesOf } from "./levels.js";
import type { FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";
import { supervisedLoss } from "./supervised-loss.js";
import { figure, linesOf, percent, placeOf } from "./words.js";

/** By what share the evaluation loss must have risen. One evaluation alone must reach the second. */
const [INFO_RISE, WARNING_RISE] = [0.05, 0.1];
const MIN_RISE = 0.01;
/** With this many evaluations, their own noise can be told from the curve's bend. */
const MANY = 8;
/** The best of many noisy evaluations lies some deviations below their level. */
const MIN_SCORE = 4;
/** A rise before the best evaluation was noise, so the last one must be this many times larger. */
const OVER_EARLIER_RISE = 3;

/** An evaluation loss that rose again while the training loss went on falling. */
export const overfitting: Rule = (facts) => {
  const evaluations = positive(seriesOf(facts, "eval_loss"));
  const loss = supervisedLoss(facts)?.points;
  const last = evaluations.at(-1);
  if (!loss || !last) return undefined;
  const { values } = evaluations;
  const best = evaluations.at(values.indexOf(values.reduce((a, b) => Math.min(a, b)))) as Sample;
  const since = evaluations.between(best.step, Infinity).values;
  const rise = last.value - best.value;
  const earlier = differences(evaluations.between(-Infinity, best.step).values);
  const isClear =
    values.length >= MANY
      ? (since.at(-2) ?? 0) - best.value > MIN_SCORE * median(differences(differences(values)).map(Math.abs))
      : differences(since).every((change) => change > 0) &&
        earlier.every((change) => rise > OVER_EARLIER_RISE * change);
  if (!isClear || rise < Math.max(MIN_RISE, (since.length > 2 ? INFO_RISE : WARNING_RISE) * best.value))
    return undefined;

  const count = Math.ceil(loss.length / 20);
  const [was, is] = [best, last].map(({ step }) => levelOf(loss.between(-Infinity, step).slice(-count))) as [
    number,
    number,
  ];
  if (!(is < was)) return undefined;
  return {
    id: "overfitting",
    severity: rise >= WARNING_RISE * best.value ? "warning" : "info",
    summary: `The evaluation loss was best at ${placeOf(facts, best)} (${figure(best.value)}) and has risen to ${figure(last.value)}, while the training loss fell from ${figure(was)} to ${figure(is)}.`,
    advice: `The model is overfitting. Use the checkpoint nearest to ${placeOf(facts, best)}. Next time, train for fewer epochs or on more data, or stop early and keep the best checkpoint.`,
    evidence: linesOf(best, last),
    costSeconds: secondsAfter(facts, best.step),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "overfitting",
    topic: "Curves",
    says: "The model is overfitting, and which checkpoint to use.",
    when: `The evaluation loss ends ${percent(INFO_RISE)} above its best (${percent(WARNING_RISE)} if only 1 evaluation follows the best), while the training loss fell.`,
    severity: `\`warning\` from ${percent(WARNING_RISE)}, else \`info\`.`,
    cost: "The steps after the best evaluation.",
  },
];
