// What a browser may import: the queries' types, and the parts that need nothing of Node.
export { type HttpQueriesOptions, httpQueries } from "./query/http-queries.js";
export { DEFAULT_LINES, DEFAULT_POINTS, HEARTBEAT_MS, LIMITS } from "./query/limits.js";
export { QueryError, type QueryErrorCode } from "./query/query-error.js";
export { cellOf, columnsOf } from "./query/runs/columns.js";
export { differingSettings, isIncidental } from "./query/runs/differing-settings.js";
export { groupFailures, groupOf } from "./query/runs/group-failures.js";
export { labelOf } from "./query/runs/label-of.js";
export { selectRuns, sortRuns } from "./query/runs/select-runs.js";
export type * from "./query/types.js";
