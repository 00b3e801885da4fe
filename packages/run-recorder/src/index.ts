export { CommandError } from "./job/check-command.js";
export type { Pulse } from "./supervisor/pulse.js";
export type { AttemptEnd, Decision, EndedRun, StartedRun } from "./supervisor/record-options.js";
export { recordRun } from "./supervisor/record-run.js";
