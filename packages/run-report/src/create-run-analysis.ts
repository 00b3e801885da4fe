import { PROBE_FORMAT, type RunEvent } from "@x/train-logs";
import { buildResult, type ReportOptions, type RunResult } from "./build-report.js";
import { InsideLog } from "./inside/inside-log.js";
import type { Report } from "./report.js";
import { JobList } from "./run/job-list.js";
import type { ChunkStore } from "./series/chunks.js";
import { createStorage } from "./series/storage.js";
import { TimedSeries } from "./series/timed-series.js";
import { mergeProbe } from "./sources/merge-probe.js";
import { mergeSources } from "./sources/merge-sources.js";
import { settleJob } from "./sources/settled-run.js";

export interface AnalysisOptions {
  /** Takes the columns past their first 16 MiB. Without it they all stay in memory, at 8 bytes a point. */
  store?: ChunkStore;
}

export interface RunAnalysis {
  /** Takes the events of all of a run's sources, in order of time where they have one. */
  add(event: RunEvent): void;
  /** The report so far. It changes nothing, so it can be asked for again as more events come. */
  report(options?: ReportOptions): Report;
  /** The same, with every point of every series. */
  result(options?: ReportOptions): RunResult;
}

/**
 * @example
 * const analysis = createRunAnalysis();
 * const reader = createLogReader({ file: "train.log", onEvent: analysis.add });
 * reader.push(readFileSync("train.log"));
 * reader.end();
 * console.log(analysis.report().status);
 */
export function createRunAnalysis({ store }: AnalysisOptions = {}): RunAnalysis {
  const storage = createStorage(store);
  const console = new JobList(storage);
  const byFormat = new Map<string, JobList>();
  const byFile = new Map<string, JobList>();
  const timed = new TimedSeries(storage);
  const inside = new InsideLog(storage, timed);
  /** Every source's attempts end at these, whether or not it shows a restart. */
  const restarts: RunEvent[] = [];
  let records = 0;

  function jobsOf({ source, at }: RunEvent): JobList {
    if (source?.kind !== "metrics") return console;
    let jobs = byFile.get(at.file);
    if (!jobs) {
      const format = source.format ?? at.file.replace(/\d+/g, "");
      jobs = byFormat.get(format);
      if (!jobs) {
        jobs = new JobList(storage);
        for (const restart of restarts) jobs.add(restart, -1);
      }
      byFormat.set(format, jobs);
      byFile.set(at.file, jobs);
    }
    return jobs;
  }

  const metrics = (): JobList[] => [...byFormat.values()];

  function result(options: ReportOptions = {}): RunResult {
    const last = console.last(options.liveAtMs !== undefined);
    const run = mergeSources(
      last,
      metrics().map(({ current }) => current),
    );
    const named = [console, ...metrics()].find(({ all }) => all.length > 1);
    const others = named?.all.filter((job) => job !== (named === console ? last : named.current)) ?? [];
    return buildResult(
      mergeProbe(run, inside),
      others.map((job) => settleJob(job)),
      { timed, inside },
      options,
    );
  }

  return {
    add(event) {
      if (event.type === "samples") return timed.add(event);
      // The files of metrics that were read so far are the earlier job's too.
      if (event.type === "new-job" && event.source?.kind !== "metrics")
        for (const jobs of metrics()) jobs.add(event, -1);
      if (event.type === "observation" && event.of === "restart") {
        restarts.push(event);
        inside.addRestart(event);
        for (const jobs of metrics()) jobs.add(event, -1);
      }
      const log = event.source?.format === PROBE_FORMAT ? inside : jobsOf(event);
      log.add(event, event.type === "row" || event.type === "record" ? records++ : -1);
    },
    result,
    report: (options) => result(options).report,
  };
}
