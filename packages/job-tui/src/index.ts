export type { Job, JobEvent, JobFeed, JobSource, JobUpdate, LogLine, Tell } from "@x/run-session/jobs";
export {
  type CortexSourceOptions,
  cortexSource,
  findLocalJob,
  JobSourceError,
  type JobSourceErrorCode,
  type JobSourceErrorOptions,
  type LocalJobOptions,
  type LocalTarget,
  runsSource,
  type SidecarSourceOptions,
  sidecarSource,
} from "@x/run-session/jobs";
export { formatEvent, formatLogEntry } from "./format.js";
export { type WatchOptions, watchJobs } from "./watch-jobs.js";
