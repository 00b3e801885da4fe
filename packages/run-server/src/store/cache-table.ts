import { type RunResult, Series } from "@x/run-report";
import { outlineOf, type RunOutline, seriesNamed } from "@x/run-session/query";
import type { Database } from "./database.js";

/** Of one run. The series past it are read from the run's logs. */
const MAX_BYTES = 16 * 2 ** 20;
const MAX_SERIES = 200;
/** A series' key is its name after `s`. */
const [OUTLINE, CLOCK] = ["outline", "clock"];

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

/** The outline and the exact series of runs that have ended, so that an overlay of many reads no log. */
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
    const outline = outlineOf(result);
    let room = MAX_BYTES - put(OUTLINE, Buffer.from(JSON.stringify(outline)));
    room -= put(CLOCK, pack(result.steps.clock));
    for (const { name } of outline.metrics.slice(0, MAX_SERIES)) {
      const bytes = pack(seriesNamed(result, name) as Series);
      if (bytes.length > room) break;
      room -= put(`s${name}`, bytes);
    }
  }

  outline(runId: string, tag: string): RunOutline | undefined {
    const bytes = this.#get(runId, tag, OUTLINE);
    return bytes && JSON.parse(bytes.toString());
  }

  /** With no name, the run's clock. */
  series(runId: string, tag: string, name?: string): Series | undefined {
    const bytes = this.#get(runId, tag, name === undefined ? CLOCK : `s${name}`);
    return bytes && unpack(bytes);
  }

  /** Gives whether there was anything. */
  clear(): boolean {
    return this.#db.run("DELETE FROM cache").changes > 0;
  }

  #get(runId: string, tag: string, key: string): Buffer | undefined {
    const sql = "SELECT bytes FROM cache WHERE run_id = ? AND key = ? AND tag = ?";
    return this.#db.get<{ bytes: Buffer }>(sql, runId, key, tag)?.bytes;
  }
}
