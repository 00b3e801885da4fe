import type { Report, Stall } from "@x/run-report";
import { capitalized, describeStall } from "@x/run-view";
import { z } from "zod";
import { logPage, runDetail, runSummary, seriesPage } from "../query/schemas/answers.js";
import { isRecord } from "./format/values.js";
import { createJsonClient, type JsonClient } from "./http-json.js";
import type { Job, JobSource, OwnFeed, SourcesUpdate } from "./job-source.js";
import { JobSourceError } from "./job-source-error.js";
import { stateOf, summarizedJob } from "./summarized-job.js";

export interface SidecarSourceOptions {
  url: string;
  token?: string | undefined;
  now?: (() => number) | undefined;
}

const POLL_MS = 500;
const REPORT_MS = 2000;
const PAGE_LINES = 1000;
/** The user can stop a search, and one of a long log takes its time. */
const SEARCH_MS = 5 * 60_000;

const runList = z.array(
  runSummary.transform((run) => {
    const createdAtMs = Date.parse(run.startedAt ?? run.updatedAt) || undefined;
    return summarizedJob({ id: run.id, name: run.name, status: "", state: "live", createdAtMs }, run);
  }),
);
const LIST = "/api/runs?settings=none";
// Within one schema version a report only gains fields.
const report = z.custom<Report & { stall?: Stall }>((value) => isRecord(value) && value.schemaVersion === 1, {
  path: ["schemaVersion"],
});

/** By its id, or else the latest of that name. */
async function findRun(wanted: string, call: JsonClient, signal: AbortSignal): Promise<Job | undefined> {
  const runs = await call(LIST, runList, signal);
  return runs.find(({ id }) => id === wanted) ?? runs.find(({ name }) => name === wanted);
}

function sidecarFeed(id: string, call: JsonClient, search: JsonClient, now: () => number): OwnFeed {
  let cursor: string | undefined;
  let reportDueMs = 0;
  let named: Job | undefined;
  let wasStalled = false;
  const path = () => `/api/runs/${encodeURIComponent(named?.id ?? id)}`;
  const route = (name: string, query: object): string => {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    return `${path()}/${name}?${new URLSearchParams(given)}`;
  };
  return {
    diagnosis: "report",
    async poll(tell, signal) {
      if (now() >= reportDueMs) {
        named ??= await findRun(id, call, signal);
        const latest = await call(`${path()}/report`, report, signal);
        const stall = latest.stall && describeStall(latest.stall);
        const reason = stall && capitalized(stall);
        // A run that has ended may be started again, so its report has the only word.
        const update: SourcesUpdate = {
          report: latest,
          outline: await call(path(), runDetail, signal),
          job: { id, name: named?.name, status: "", reason, state: stateOf(latest.status) },
          events: stall && !wasStalled ? [{ kind: "stall", text: stall, timeMs: now() }] : [],
        };
        await tell(update);
        wasStalled = stall !== undefined;
        reportDueMs = now() + REPORT_MS;
      }
      const page = await call(route("log", { cursor, limit: PAGE_LINES }), logPage, signal);
      const isBehind = cursor !== undefined && page.lines.length >= PAGE_LINES;
      cursor = page.cursor;
      const unfinished = isBehind ? [] : page.unfinished.map((each) => ({ ...each, partial: true }));
      await tell({ lines: [...page.lines, ...unfinished].map((each) => ({ ...each, timeMs: undefined })) });
      return isBehind ? 0 : POLL_MS;
    },
    served: {
      getLog: (query, signal) => search(route("log", query), logPage, signal),
      getSeries: (query, signal) => call(route("series", query), seriesPage, signal),
    },
  };
}

/** The runs of an `xtrain-sidecar`, which makes their reports itself. */
export function sidecarSource({ url, token, now = Date.now }: SidecarSourceOptions): JobSource {
  const address = URL.parse(url);
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password)
    throw new JobSourceError(
      "bad_input",
      "a sidecar's address must be an http or https URL with no password, such as http://127.0.0.1:4318",
    );
  const base = address.origin + address.pathname.replace(/\/+$/, "");
  const options = {
    base,
    token: token?.trim(),
    signInAdvice: "Set XTRAIN_SIDECAR_TOKEN to the sidecar's token.",
  };
  const [call, search] = [createJsonClient(options), createJsonClient({ ...options, timeoutMs: SEARCH_MS })];
  return {
    title: base,
    listJobs: (signal) => call(LIST, runList, signal),
    openJob: (id) => sidecarFeed(id, call, search, now),
  };
}
