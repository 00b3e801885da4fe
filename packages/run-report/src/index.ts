export type { Evidence, FailureKind, Phase, StepPhase, Trainer } from "@x/train-logs";
export { STEP_PHASES } from "@x/train-logs";
export { countRestarts } from "./attempts/count-restarts.js";
export type { ReportOptions, RunResult } from "./build-report.js";
export { lastTenth, meanOver } from "./compare/compare-curves.js";
export { compareReports } from "./compare/compare-reports.js";
export type {
  Change,
  Comparison,
  CurveChange,
  RunEnd,
  SettingChange,
  StepTimeChange,
} from "./compare/comparison.js";
export { judgedSeries } from "./compare/judged-series.js";
export { type AnalysisOptions, createRunAnalysis, type RunAnalysis } from "./create-run-analysis.js";
export { createStallWatch, type Pace, type Stall, type StallWatch } from "./create-stall-watch.js";
export { formatDuration } from "./format-duration.js";
export type { GpuDevice, GpuReport, RankReport } from "./inside/inside-report.js";
export { priceGpus } from "./inside/price-gpus.js";
export type {
  AttemptReport,
  Basis,
  Bucket,
  Failure,
  Finding,
  Interval,
  MetricSummary,
  OtherJob,
  Point,
  RefitReport,
  Report,
  Status,
  TimeReport,
} from "./report.js";
export type { ChunkStore } from "./series/chunks.js";
export { type MethodSeries, nameOfSeries } from "./series/method-series.js";
export { pointsByStep } from "./series/points-by-step.js";
export { concatSeries, type Sample, Series } from "./series/series.js";
export { thinnedIndexes, toValue } from "./series/to-points.js";
export { type StepIndex, type StepMark, secondsAt } from "./steps/step-index.js";
