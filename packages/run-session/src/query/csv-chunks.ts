import { pointsByStep, type Series, secondsAt, thinnedIndexes } from "@x/run-report";
import { printable } from "@x/user-text";
import { stringify } from "csv-stringify/sync";
import type { OpenRun } from "./run-source.js";
import type { Metric, SeriesWindow } from "./types.js";

const CSV_HEADER = "step,series,value\n";
const CHUNK_CHARS = 64 * 1024;

/** A name from a log as one cell, which a spreadsheet will not take for a formula. */
function cell(name: string): string {
  // Where the separator is a semicolon, quotes in the middle of a row do not hold a cell together.
  const text = printable(name).replace(/(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "'");
  return stringify([[text]], { quoted_match: ";", eof: false });
}

/** Every point of every series as CSV text, a piece at a time. */
export function* csvChunks(series: ReadonlyMap<string, Series>): Generator<string> {
  const cells = new Map([...series.keys()].map((name) => [name, cell(name)]));
  let chunk = CSV_HEADER;
  for (const [step, name, value] of pointsByStep(series)) {
    chunk += `${step},${cells.get(name)},${value}\n`;
    if (chunk.length < CHUNK_CHARS) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

export const RUNS_CSV_HEADER = "run,run_name,series,step,seconds,value\n";

/** One run's rows of a table of many runs. Without `points`, it has every point. */
export async function* runCsvChunks(
  run: OpenRun,
  metrics: readonly Metric[],
  { from = -Infinity, to = Infinity, points = Infinity }: SeriesWindow,
): AsyncGenerator<string> {
  const [{ id, name: runName }, clock] = [run.summary(), await run.clock()];
  let chunk = "";
  for (const { name, x } of metrics) {
    const series = (await run.series(name))?.between(from, to);
    if (!series) continue;
    const head = [id, runName, name].map(cell).join();
    for (const at of series.length > points ? thinnedIndexes(series, points) : series.steps.keys()) {
      const step = series.steps[at] as number;
      const place = x === "time" ? `,${step}` : `${step},${clock.length > 0 ? secondsAt(clock, step) : ""}`;
      chunk += `${head},${place},${series.values[at]}\n`;
      if (chunk.length < CHUNK_CHARS) continue;
      yield chunk;
      chunk = "";
    }
  }
  yield chunk;
}
