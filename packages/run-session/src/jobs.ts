export { type CortexSourceOptions, cortexSource } from "./jobs/cortex/cortex-source.js";
export type {
  Job,
  JobEvent,
  JobFeed,
  JobSource,
  JobUpdate,
  LogLine,
  OwnFeed,
  SourcesUpdate,
  Tell,
} from "./jobs/job-source.js";
export {
  JobSourceError,
  type JobSourceErrorCode,
  type JobSourceErrorOptions,
} from "./jobs/job-source-error.js";
export {
  findLocalJob,
  type LocalJobOptions,
  type LocalTarget,
  runsSource,
} from "./jobs/local/local-source.js";
export { type SidecarSourceOptions, sidecarSource } from "./jobs/sidecar-source.js";
