import type { RunQueries } from "@x/run-session/query";
import type * as schemas from "@x/run-session/query-schemas";
import type { ZodType } from "zod";

export type Schemas = typeof schemas;

/** What the server answers and what its OpenAPI description says are both made of these. */
export interface QueryRoute<Input = never> {
  method: "get" | "patch";
  /** `:id` is a run's id or name. */
  path: string;
  summary: string;
  /** Of the query string or, for a route that writes, of the body. */
  input?(all: Schemas): ZodType<Input>;
  answer(all: Schemas): ZodType;
  handle(queries: RunQueries, request: { id: string; input: Input; signal: AbortSignal }): Promise<unknown>;
}

const route = <Input>(declared: QueryRoute<Input>): QueryRoute<unknown> => declared;

export const QUERY_ROUTES: Readonly<Record<Exclude<keyof RunQueries, "updates">, QueryRoute<unknown>>> = {
  listRuns: route({
    method: "get",
    path: "/api/runs",
    summary: "The runs, each with its verdict, last and best values, settings, tags and note.",
    input: (all) => all.runsQuery,
    answer: (all) => all.runSummary.array(),
    handle: (queries, { input }) => queries.listRuns(input),
  }),
  getRun: route({
    method: "get",
    path: "/api/runs/:id",
    summary:
      "One run, with all its settings, the names of its metrics, and its restarts, saves and findings by step.",
    answer: (all) => all.runDetail,
    handle: (queries, { id }) => queries.getRun(id),
  }),
  getReport: route({
    method: "get",
    path: "/api/runs/:id/report",
    summary: "A run's report.",
    input: (all) => all.reportQuery,
    answer: (all) => all.servedReport,
    handle: (queries, { id, input }) => queries.getReport(id, input),
  }),
  getSeries: route({
    method: "get",
    path: "/api/runs/:id/series",
    summary: "A window of one metric. It is exact if it holds no more than `points`.",
    input: (all) => all.seriesQuery,
    answer: (all) => all.seriesPage,
    handle: (queries, { id, input }) => queries.getSeries(id, input),
  }),
  getLog: route({
    method: "get",
    path: "/api/runs/:id/log",
    summary: "The last lines of a run's log, any other part of it, or the lines that match a search.",
    input: (all) => all.logQuery,
    answer: (all) => all.logPage,
    handle: (queries, { id, input, signal }) => queries.getLog(id, input, signal),
  }),
  listFiles: route({
    method: "get",
    path: "/api/runs/:id/files",
    summary: "A run's logs, and how many lines each has.",
    answer: (all) => all.logFile.array(),
    handle: (queries, { id }) => queries.listFiles(id),
  }),
  setNotes: route({
    method: "patch",
    path: "/api/runs/:id/notes",
    summary: "Changes a run's tags, its note or both. A request from another site's page is refused.",
    input: (all) => all.notesChange,
    answer: (all) => all.runNotes,
    handle: (queries, { id, input }) => queries.setNotes(id, input),
  }),
  getManySeries: route({
    method: "get",
    path: "/api/series",
    summary: "Several metrics of several runs. A series that a run cannot give is left out.",
    input: (all) => all.manySeriesQuery,
    answer: (all) => all.namedSeries.array(),
    handle: (queries, { input }) => queries.getManySeries(input),
  }),
  compareRuns: route({
    method: "get",
    path: "/api/compare",
    summary: "Which runs died, which did best, and which settings differ.",
    input: (all) => all.compareQuery,
    answer: (all) => all.runsComparison,
    handle: (queries, { input }) => queries.compareRuns(input.run),
  }),
};
