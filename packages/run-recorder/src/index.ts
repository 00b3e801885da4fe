export { CommandError } from "./job/check-command.js";
export { type EndedRun, type RecordOptions, recordRun, type StartedRun } from "./supervisor/record-run.js";
export type { RecordingState } from "./writer/folder-writer.js";
