import type { Source, SourceReader } from "../sources/source.js";
import { LineSplitter } from "./line-splitter.js";
import type { SafeLine } from "./log-line.js";

const SLICE_BYTES = 32 * 1024;

async function* slicesOf(reader: SourceReader): AsyncGenerator<Uint8Array> {
  for await (const { bytes } of reader.read())
    for (let at = 0; bytes && at < bytes.length; at += SLICE_BYTES)
      yield bytes.subarray(at, at + SLICE_BYTES);
}

/** For each line number, in rising order, the lines within `reach` of it. It reads no further than it must. */
export async function readLinesNear(
  source: Source,
  numbers: readonly number[],
  reach: number,
): Promise<SafeLine[][]> {
  const splitter = new LineSplitter(source.name);
  const near = numbers.map((number) => ({ number, lines: [] as SafeLine[] }));
  for await (const slice of slicesOf(source.open())) {
    const open = near.filter(({ number }) => splitter.line <= number + reach);
    if (!open[0]) break;
    const more = splitter.push(slice, open[0].number - reach);
    for (const each of more.length > 0 ? open : []) {
      const wanted = more.filter(({ line }) => Math.abs(line - each.number) <= reach);
      each.lines = [...each.lines.filter(({ partial }) => !partial), ...wanted];
    }
  }
  return near.map(({ lines }) => lines);
}

/** The lines of a log as it grows. They are read apart from its events, so that its end shows at once. */
export class LineTail {
  readonly source: Source;
  readonly reader: SourceReader;
  readonly #splitter: LineSplitter;
  #skipBytes: number;

  /** Of what the log holds already, only the last `shownBytes` are decoded. Lines before those are counted. */
  constructor(source: Source, shownBytes: number) {
    this.source = source;
    this.reader = source.open();
    this.#splitter = new LineSplitter(source.name);
    this.#skipBytes = (source.sizeBytes ?? 0) - shownBytes;
  }

  /** The new lines, some at a time. While it skips, it yields `undefined` now and then. */
  async *read(): AsyncGenerator<SafeLine[] | undefined> {
    let skipped = 0;
    for await (const slice of slicesOf(this.reader)) {
      if (this.#skipBytes >= slice.length && !this.reader.isWhole) {
        this.#skipBytes -= slice.length;
        this.#splitter.push(slice, Infinity);
        if (skipped++ % 64 === 0) yield undefined;
        continue;
      }
      const { line } = this.#splitter;
      const text = `— skipped to line ${line} —`;
      if (skipped > 0) yield [{ file: this.source.name, text, line: line - 1, remark: true, isSafe: true }];
      [skipped, this.#skipBytes] = [0, 0];
      yield this.#splitter.push(slice);
    }
  }
}
