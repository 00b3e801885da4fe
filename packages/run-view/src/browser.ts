// What the dashboard shares with the pages of `--html`. None of it needs Node.
export { Chart } from "./charts/chart.js";
export {
  type ChartMark,
  type ChartSeries,
  type ChartSpec,
  type ChartView,
  type Color,
  type Range,
  runStyle,
} from "./charts/chart-spec.js";
export { faultMarks, toColumns, withZerosAsNan } from "./charts/from-points.js";
export { describeStall } from "./describe-stall.js";
export { capitalized, formatCount, formatExact, formatValue, locationOf } from "./format.js";
export { ledger } from "./html/ledger.js";
export { type Content, html, prose } from "./html/markup.js";
export { metrics } from "./html/metrics.js";
export { otherRuns } from "./html/other-runs.js";
export { phases } from "./html/phases.js";
export { gpus, ranks } from "./html/ranks.js";
export { refit } from "./html/refit.js";
export { describeConfig } from "./rank-words.js";
export { mainSeries } from "./series.js";
export { verdictOf } from "./verdict.js";
