import { once } from "node:events";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { RunQueries } from "@x/run-session/query-client";
import { logQuery, runsQuery, seriesQuery } from "@x/run-session/query-schemas";
import { z } from "zod";
import { addTool, NOTICE } from "./add-tool.js";
import { compareRuns, DEFAULTS, getReport, getSeries, listRuns, searchLog } from "./answers.js";

const INSTRUCTIONS = `xtrain explains LLM training jobs from their logs. Start with list_runs, or with get_report on a log's path. ${NOTICE}`;
const MAX_COMPARED = 20;

const run = z
  .string()
  .max(4096)
  .describe("A run's id or name, or the path of a log or its folder, under the working folder.");

/** A list that may also be given as its one item. */
const oneOrMore = <List extends z.ZodType>(list: List) =>
  z.preprocess((given) => (typeof given === "string" ? [given] : given), list).optional();

/** Read-only tools, each of whose results is under 20 kB. */
export function createMcpServer(queries: RunQueries, version: string): McpServer {
  const server = new McpServer({ name: "xtrain", version }, { instructions: INSTRUCTIONS });
  const { status, tag, where } = runsQuery.shape;
  const { limit, q } = logQuery.shape;
  addTool(server, "list_runs", {
    description:
      "Lists the training runs that xtrain recorded: status, cause of failure, step, last and best values, and the settings that differ. Failures are also counted by error.",
    input: runsQuery.omit({ run: true, settings: true }).extend({
      status: oneOrMore(status),
      tag: oneOrMore(tag),
      where: oneOrMore(where),
      limit: runsQuery.shape.limit.describe(`The most runs to give. Default ${DEFAULTS.runs}.`),
    }),
    answer: (query) => listRuns(queries, query),
  });
  addTool(server, "get_report", {
    description:
      "Explains one run: how it ended and why, with the lines that show it and what to change; findings; where its time went; its ranks, settings and the names of its metrics.",
    input: z.object({ run }),
    answer: (query) => getReport(queries, query.run),
  });
  addTool(server, "get_series", {
    description:
      "Gives one metric of a run as [step, value] points. For the value at one step, set from and to to that step. NaN is the string NaN.",
    input: seriesQuery.omit({ means: true }).extend({
      run,
      name: seriesQuery.shape.name
        .optional()
        .describe("The metric, such as grad_norm or step_seconds. Default loss."),
      points: seriesQuery.shape.points.describe(
        `A longer window is thinned to this many, or to as many as fit an answer. Default: all between from and to if they fit, or else ${DEFAULTS.points}.`,
      ),
    }),
    needs: "name",
    answer: ({ run, name = "loss", ...query }) => getSeries(queries, run, { name, ...query }),
  });
  addTool(server, "search_log", {
    description:
      "Searches a run's whole log, and gives the matching lines with their numbers. Without q, it gives the lines around a line or a step, or else the last ones.",
    input: logQuery.omit({ cursor: true }).extend({
      run,
      q: q.describe("The text to find. Secrets are masked before the log is searched."),
      limit: limit.describe(
        `The most lines or matches, as far as they fit an answer. Default ${DEFAULTS.lines}.`,
      ),
    }),
    needs: "q",
    answer: ({ run, ...query }, signal) => searchLog(queries, run, query, signal),
  });
  addTool(server, "compare_runs", {
    description:
      "Compares runs: which died, which did best at the same steps, and which settings differ. For two, also step time and where the time went.",
    input: z.object({
      runs: z.array(run).min(2).max(MAX_COMPARED).describe("They are called A, B, C in this order."),
    }),
    answer: ({ runs }) => compareRuns(queries, runs),
  });
  return server;
}

/** Until stdin ends. */
export async function serveOnStdio(queries: RunQueries, version: string): Promise<void> {
  await createMcpServer(queries, version).connect(new StdioServerTransport());
  await once(process.stdin, "end");
}
