export { type GuardOptions, RunGuard } from "./run-guard.js";
