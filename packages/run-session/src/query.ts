export { notesVersion, readNotes, type SavedNotes, writeNotes } from "./folder/notes-file.js";
export { compareRuns } from "./query/compare-runs.js";
export { createQueries, seriesIn } from "./query/create-queries.js";
export { identityOfRun, LocalRuns, localQueries } from "./query/local/local-queries.js";
export type { LocalOptions } from "./query/local/local-run.js";
export { type LineMatcher, lineMatcher } from "./query/log/line-matcher.js";
export { fileBytes, type LogBytes, SpooledBytes, sourceBytes } from "./query/log/log-bytes.js";
export { RunLog } from "./query/log/run-log.js";
export { RecentlyUsed } from "./query/recently-used.js";
export {
  type OpenRun,
  OVERVIEW_POINTS,
  openSession,
  type RunIdentity,
  type RunSource,
} from "./query/run-source.js";
export { metricsOf, noSuchMetric, seriesNamed, seriesOf } from "./query/series-of.js";
export { buildTag, outlineOf, type RunFacts, type RunOutline, summarizeRun } from "./query/summarize-run.js";
export * from "./query-client.js";
