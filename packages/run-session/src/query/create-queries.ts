import { setTimeout as sleep } from "node:timers/promises";
import { maskSecrets, printable } from "@x/user-text";
import { compareRuns } from "./compare-runs.js";
import { DEFAULT_POINTS, HEARTBEAT_MS, LIMITS } from "./limits.js";
import { takeTurn } from "./log/take-turn.js";
import { QueryError } from "./query-error.js";
import { type OpenRun, OVERVIEW_POINTS, type RunSource } from "./run-source.js";
import { selectRuns } from "./runs/select-runs.js";
import { noClock, noSuchMetric, windowOf } from "./series-of.js";
import type {
  NamedSeries,
  RunNotes,
  RunQueries,
  SeriesPage,
  SeriesQuery,
  SeriesWindow,
  Update,
} from "./types.js";

const POLL_MS = 500;

function checkWindow(
  { from = -Infinity, to = Infinity, points = DEFAULT_POINTS }: SeriesWindow,
  series = 1,
): void {
  if (from > to) throw new QueryError("bad_query", `from (${from}) must not be past to (${to}).`);
  if (points * series > LIMITS.pointsInAll)
    throw new QueryError(
      "bad_query",
      `${series} series of ${points} points are more than the limit of ${LIMITS.pointsInAll} in all. Ask for fewer.`,
    );
}

/** Gives the error of a series that the run lacks, since that is no error among many. */
export async function seriesIn(run: OpenRun, query: SeriesQuery): Promise<SeriesPage | (() => QueryError)> {
  const metric = run.metrics().find(({ name }) => name === query.name);
  if (!metric) return () => noSuchMetric(query.name, run.metrics());
  const clock = query.x === "time" && metric.x === "step" ? await run.clock() : undefined;
  if (clock?.length === 0) return noClock;
  const { from, to, points = DEFAULT_POINTS } = query;
  // An overview holds extremes, whose mean is not that of the series.
  const isWhole = from === undefined && to === undefined && !query.means;
  const overview = isWhole && points <= OVERVIEW_POINTS / 2 ? run.overview?.(metric.name) : undefined;
  if (overview)
    return { ...windowOf(overview.series, metric.x, query, clock), exact: false, count: overview.count };
  const series = await (clock ? run.series(metric.name) : run.series(metric.name, from, to));
  return series ? windowOf(series, metric.x, query, clock) : () => noSuchMetric(query.name, run.metrics());
}

const safe = (text: string): string => maskSecrets(text).split(/\r?\n/).map(printable).join("\n");

function cleaned({ tags, note }: RunNotes): RunNotes {
  const words = tags.map((tag) => safe(tag).replace(/\s+/g, " ").trim());
  return { tags: [...new Set(words.filter(Boolean))], note: safe(note) };
}

async function* updatesOf(source: RunSource, signal: AbortSignal): AsyncGenerator<Update> {
  let [before, toldMs]: [ReadonlyMap<string, string> | undefined, number] = [undefined, -Infinity];
  while (!signal.aborted) {
    const { versions, writable } = await source.versions();
    const changed = [...versions.keys()].filter((id) => before && before.get(id) !== versions.get(id));
    const removed = [...(before?.keys() ?? [])].filter((id) => !versions.has(id));
    before = versions;
    if (changed.length + removed.length > 0 || performance.now() - toldMs > HEARTBEAT_MS - POLL_MS) {
      toldMs = performance.now();
      yield { changed, removed, writable };
    }
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
}

/** The queries, over any source of runs. Input from outside goes through the schemas first. */
export function createQueries(source: RunSource): RunQueries {
  return {
    listRuns: async (query) => selectRuns(await source.list(), query),

    async getRun(id) {
      const run = await source.open(id);
      return { ...run.summary(), ...run.outline() };
    },

    async getReport(id, { series } = {}) {
      const session = await (await source.open(id)).session();
      const [report, stall] = [session.report(), session.stall()];
      const emptied = series === "none" && { series: {}, time: { ...report.time, byStep: {} } };
      return { ...report, ...emptied, ...(stall && { stall }) };
    },

    async getSeries(id, query) {
      checkWindow(query);
      const page = await seriesIn(await source.open(id), query);
      if (typeof page === "function") throw page();
      return page;
    },

    async getManySeries({ run: ids, name: names, ...window }) {
      checkWindow(window, ids.length * names.length);
      const all: NamedSeries[] = [];
      for (const id of ids) {
        const run = await source.open(id);
        for (const name of names) {
          const page = await seriesIn(run, { ...window, name });
          if (typeof page !== "function") all.push({ run: id, name, ...page });
          await takeTurn();
        }
      }
      return all;
    },

    async getLog(id, { step, ...query } = {}, signal = undefined) {
      const log = await source.log(id);
      if (step === undefined) return log.page(query, signal);
      const files = new Set(query.file === undefined ? log.names : [query.file]);
      const { steps } = (await (await source.open(id)).session()).result();
      const { file, line = 0 } = steps.lineOf(step, (name) => files.has(name)) ?? {};
      if (file === undefined) throw new QueryError("not_found", "no line of the run's log tells of a step.");
      const isSearch = !!query.q || query.rank !== undefined;
      const place = isSearch ? { [query.backward ? "to" : "from"]: line } : { line };
      return { ...(await log.page({ ...query, file, ...place }, signal)), at: { file, line } };
    },

    listFiles: async (id) => (await source.log(id)).files(),
    compareRuns: (ids) => compareRuns(ids.length, (at) => source.open(ids[at] as string)),
    setNotes: (id, { tags, note }) =>
      source.editNotes(id, (old) => cleaned({ tags: tags ?? old.tags, note: note ?? old.note })),
    updates: (signal) => updatesOf(source, signal),
  };
}
