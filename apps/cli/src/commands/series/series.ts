import type { Run } from "@x/run-session";
import { RUNS_CSV_HEADER, runCsvChunks } from "@x/run-session/csv";
import {
  LIMITS,
  type Metric,
  noSuchMetric,
  type OpenRun,
  type SeriesWindow,
  seriesIn,
} from "@x/run-session/query";
import { printable } from "@x/user-text";
import { ExitError } from "../../exit.js";
import { checkOutput, outputsOf, STDOUT, writeOutput } from "../../output-file.js";
import { protectInputs } from "../../protect-inputs.js";
import type { FilterFlags } from "../../queries/filter-flags.js";
import { findRuns, readForQueries, withQueries } from "../../queries/find-runs.js";

interface SeriesFlags extends FilterFlags, SeriesWindow {
  name?: string[];
  csv?: string;
  json?: boolean;
}

type Read = { run: OpenRun; metrics: Metric[] };

/** One run at a time, and only those that have something to give. A name that no run has is an error. */
async function* readEach(runs: readonly Run[], names: readonly string[] | undefined): AsyncGenerator<Read> {
  const seen = new Map<string, Metric>();
  for (const each of runs) {
    const run = await readForQueries(each).catch((error) => {
      if (!(error instanceof ExitError) || runs.length === 1) throw error;
      process.stderr.write(`warning: ${error.message.split("\n")[0]}\n`);
    });
    if (!run) continue;
    const all = run.metrics();
    for (const metric of all) seen.set(metric.name, metric);
    const metrics = names
      ? [...new Set(names)].flatMap((name) => all.filter((metric) => metric.name === name))
      : all;
    if (metrics.length > 0) yield { run, metrics };
  }
  const missing = names?.find((name) => !seen.has(name));
  if (missing !== undefined) throw noSuchMetric(missing, [...seen.values()]);
  if (seen.size === 0)
    throw new ExitError(
      2,
      printable(`${runs.length > 1 ? "the runs have" : `${runs[0]?.name} has`} no metrics.`),
    );
}

async function* asCsv(read: AsyncIterable<Read>, window: SeriesWindow): AsyncGenerator<string> {
  for await (const { run, metrics } of read) yield* runCsvChunks(run, metrics, window);
}

async function* asJson(read: AsyncIterable<Read>, window: SeriesWindow): AsyncGenerator<string> {
  let separator = "";
  for await (const { run, metrics } of read) {
    for (const { name } of metrics) {
      yield separator +
        JSON.stringify({ run: run.summary().id, name, ...(await seriesIn(run, { ...window, name })) });
      separator = ",\n";
    }
  }
  yield "]\n";
}

export const series = (targets: string[], flags: SeriesFlags): Promise<void> =>
  withQueries(async () => {
    const { name, from, to, points, json, csv = STDOUT } = flags;
    if ((from ?? 0) > (to ?? Infinity))
      throw new ExitError(2, `--from (${from}) must not be past --to (${to}).`);
    if (points !== undefined && (points < 1 || points > LIMITS.points))
      throw new ExitError(
        2,
        `--points must be from 1 to ${LIMITS.points}. Without it, the CSV has every point.`,
      );
    checkOutput("csv", csv);
    const { runs, inputs } = await findRuns(targets, flags);
    protectInputs(
      inputs,
      outputsOf({ csv: flags.csv }).map((output) => ({ ...output, start: RUNS_CSV_HEADER })),
    );
    const chunks = (json ? asJson : asCsv)(readEach(runs, name), { from, to, points });
    // A mistyped name is told before the file is replaced.
    const { value: first = "" } = await chunks.next();
    async function* whole(): AsyncGenerator<string> {
      yield (json ? "[" : RUNS_CSV_HEADER) + first;
      yield* chunks;
    }
    await writeOutput(csv, whole());
  });
