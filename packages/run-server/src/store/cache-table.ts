import { concatSeries, type RunResult, Series, thinnedIndexes } from "@x/run-report";
import { type OpenRun, OVERVIEW_POINTS, outlineOf, type RunOutline, seriesNamed } from "@x/run-session/query";
import type { Database } from "./database.js";

/** Of one run's exact series. Those past it are read from the run's logs. */
const MAX_BYTES = 16 * 2 ** 20;
/** Of one run. These have an overview at least. */
const MAX_SERIES = 100;
/** A zoom reads only the pieces that it shows. */
const PIECE_POINTS = 8192;

/** `starts` has the first step of each piece, and is empty for a series that has only an overview. */
type Contents = { outline: RunOutline; series: [name: string, { count: number; starts: number[] }][] };

/** What the store holds of one run. Each gives undefined for what it lacks. */
export interface CachedRun extends Required<Pick<OpenRun, "overview">> {
  outline: RunOutline;
  series(name: string, fromStep?: number, toStep?: number): Series | undefined;
  clock(): Series | undefined;
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** The values, and then the steps: all of them or, where they are evenly spaced, the first and the stride. */
function pack({ steps, values, length }: Series): Buffer {
  const [first = 0, second = 0] = steps;
  const isEven = steps.every((step, at) => step === first + at * (second - first));
  const xs = isEven && length > 2 ? Float64Array.of(first, second - first) : steps;
  return Buffer.concat([Float64Array.of(length), values, xs].map(bytesOf));
}

function unpack(bytes: Buffer): Series {
  const all = new Float64Array(bytes.length / 8);
  bytesOf(all).set(bytes);
  const length = all[0] as number;
  const [values, xs] = [all.subarray(1, 1 + length), all.subarray(1 + length)];
  if (xs.length === length) return new Series(xs, values);
  const [first = 0, stride = 0] = xs;
  const steps = new Float64Array(length);
  for (let at = 0; at < length; at++) steps[at] = first + at * stride;
  return new Series(steps, values);
}

function thinned(series: Series): Series {
  const kept = thinnedIndexes(series, OVERVIEW_POINTS);
  const pick = (all: Float64Array): Float64Array => Float64Array.from(kept, (at) => all[at] as number);
  return new Series(pick(series.steps), pick(series.values));
}

/** The outline and the series of runs that have ended, so that an overlay of many reads no log. */
export class CacheTable {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  save(runId: string, tag: string, result: RunResult): void {
    const put = (key: string, bytes: Buffer): number => {
      this.#db.run("INSERT INTO cache VALUES (?, ?, ?, ?)", runId, key, tag, bytes);
      return bytes.length;
    };
    this.#db.run("DELETE FROM cache WHERE run_id = ?", runId);
    const contents: Contents = { outline: outlineOf(result), series: [] };
    let room = MAX_BYTES - put("clock", pack(result.steps.clock));
    for (const { name } of contents.outline.metrics.slice(0, MAX_SERIES)) {
      const series = seriesNamed(result, name) as Series;
      const starts: number[] = [];
      const fits = 16 * series.length <= room;
      for (let at = 0; fits && at < series.length; at += PIECE_POINTS)
        room -= put(
          `${starts.push(series.steps[at] as number) - 1}:${name}`,
          pack(series.slice(at, at + PIECE_POINTS)),
        );
      if (series.length > OVERVIEW_POINTS) put(`overview:${name}`, pack(thinned(series)));
      contents.series.push([name, { count: series.length, starts }]);
    }
    put("contents", Buffer.from(JSON.stringify(contents)));
  }

  open(runId: string, tag: string): CachedRun | undefined {
    const sql = "SELECT bytes FROM cache WHERE run_id = ? AND key = ? AND tag = ?";
    const get = (key: string): Buffer | undefined =>
      this.#db.get<{ bytes: Buffer }>(sql, runId, key, tag)?.bytes;
    const read = (key: string): Series | undefined => {
      const bytes = get(key);
      return bytes && unpack(bytes);
    };
    const json = get("contents");
    if (!json) return undefined;
    const contents: Contents = JSON.parse(json.toString());
    const known = new Map(contents.series);
    return {
      outline: contents.outline,
      clock: () => read("clock"),
      overview(name) {
        const series = read(`overview:${name}`);
        return series && { series, count: known.get(name)?.count ?? series.length };
      },
      series(name, fromStep = -Infinity, toStep = Infinity) {
        const { starts = [] } = known.get(name) ?? {};
        const first = Math.max(
          0,
          starts.findLastIndex((step) => step < fromStep),
        );
        const last = Math.max(
          first,
          starts.findLastIndex((step) => step <= toStep),
        );
        const pieces = Array.from({ length: last - first + 1 }, (_, at) => read(`${first + at}:${name}`));
        return pieces.every((piece) => piece !== undefined) ? concatSeries(pieces) : undefined;
      },
    };
  }

  /** Gives whether there was anything. */
  clear(): boolean {
    return this.#db.run("DELETE FROM cache").changes > 0;
  }
}
