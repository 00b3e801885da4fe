export { compareRanks } from "./compare-ranks.js";
export { encodeRecords, type OutputStream } from "./encode-records.js";
export { findRun, latestRun, listRuns, runsRoot } from "./find-runs.js";
export { makePrivateFolder } from "./make-private-folder.js";
export { identityOf, isRunFolder, PROBE_FILE, type RunFolder, readRunFolder } from "./read-run-folder.js";
export { hasSeveralNodes } from "./rendezvous.js";
export { RunFolderError } from "./run-folder-error.js";
export type { JobExit, JobStop, RunJson } from "./run-json.js";
export { readStalls, STALLS_FILE, saveStall } from "./stalls-file.js";
