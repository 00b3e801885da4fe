export { describeComparison } from "./compare/describe-comparison.js";
export { describeStall } from "./describe-stall.js";
export { capitalized, formatValue, locationOf, plural } from "./format.js";
export { withRelativeEvidence } from "./relative-evidence.js";
export { sparkline } from "./sparkline.js";
export { evidenceLines } from "./text/evidence-lines.js";
export { ledger } from "./text/ledger.js";
export { ranks } from "./text/ranks.js";
export { renderText } from "./text/render-text.js";
export type { TextOptions } from "./text/screen.js";
export { Screen, type Style } from "./text/screen.js";
export {
  BUCKET_NAMES,
  describeCause,
  describeOutcome,
  describeWindow,
  nextStep,
  PHASE_NAMES,
  shares,
} from "./words.js";
