export { KNOWN_ERRORS } from "./catalogue/catalogue.js";
export type { KnownError } from "./catalogue/known-error.js";
export { KnownErrorsError, readKnownErrors } from "./catalogue/read-known-errors.js";
export { createLineSplitter, type LineSplitter, type PrintedLine } from "./create-line-splitter.js";
export { createLogReader, type LogReader, type LogReaderOptions } from "./create-log-reader.js";
export {
  adviceFor,
  troubleOfExit,
  troubleOfKind,
  troubleOfReason,
  troubleOfSignal,
} from "./errors/verdicts.js";
export { rankOfLine } from "./lines/rank-of-line.js";
export {
  type GpuSample,
  type HostSample,
  INFERRED_SERIES,
  type InsideEvent,
  PROBE_FORMAT,
  type RankStep,
  STEP_PHASES,
  type StepPhase,
} from "./probe/inside-event.js";
export { toRecord, toRow } from "./rows.js";
export type {
  ActivityEvent,
  ErrorRole,
  EventBody,
  EventOrigin,
  EventSource,
  Evidence,
  FailureKind,
  ObservationEvent,
  Phase,
  ProgressEvent,
  RecordEvent,
  RowEvent,
  RunEvent,
  StartEvent,
  Trainer,
  TroubleEvent,
  WorkerExitEvent,
} from "./run-event.js";
export { isEventFile } from "./trainers/tensorboard/split-records.js";
export { SHARED_SERIES, type SharedSeries } from "./values/shared-series.js";
