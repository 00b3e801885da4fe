import { closeSync, openSync } from "node:fs";
import { detectEncoding, type TextEncoding } from "@x/user-text";
import { statOf } from "../../find/skim-cache.js";
import { fileSource } from "../../sources/file-source.js";
import { ScratchFile } from "../../sources/scratch-file.js";
import type { Source, SourceReader } from "../../sources/source.js";
import { unreadable } from "../../sources/source-error.js";
import { isGzip } from "../../sources/unpack.js";
import { readAt } from "../../tail/fingerprint.js";

export interface StoredChunk {
  start: number;
  bytes: Uint8Array;
  /** Sorts the chunks of several logs as they arrived. */
  order?: number;
  arrivedMs?: number | null;
}

/** One log's bytes, which can be read from the start of any chunk. */
export interface LogBytes {
  name: string;
  /** What a cursor knows it by. Default: one that lasts as long as its `RunLog`. */
  id?: number;
  kind?: Source["kind"];
  /** Each line begins with a time that the job did not print. */
  isStamped?: boolean;
  /**
   * Takes in what is new. Gives where the bytes start and how many lines before them are lost, and whether any
   * below `offset` have changed since the last call.
   */
  catchUp(offset: number): Promise<{ offset: number; lines: number; isRewritten: boolean }>;
  from(offset: number): Iterable<StoredChunk>;
  encoding(): TextEncoding;
}

const CHUNK_BYTES = 64 * 1024;
/** A file that was written again from its start differs from the old one here, at the end of what was read. */
const CHECKED_BYTES = 256;

function* chunksOf(read: (position: number) => Uint8Array, offset: number): Generator<StoredChunk> {
  for (let start = offset, bytes = read(start); bytes.length > 0; start += bytes.length, bytes = read(start))
    yield { start, bytes };
}

/** A log that is kept in a scratch file, for a stream or a service that gives each line once. */
export class SpooledBytes implements LogBytes {
  readonly name: string;
  readonly #file = new ScratchFile();

  constructor(name: string) {
    this.name = name;
  }

  append(bytes: Uint8Array): void {
    this.#file.write(bytes);
  }

  async catchUp(): ReturnType<LogBytes["catchUp"]> {
    return { offset: 0, lines: 0, isRewritten: false };
  }

  from(offset: number): Iterable<StoredChunk> {
    return chunksOf((position) => this.#read(position), offset);
  }

  encoding(): TextEncoding {
    return detectEncoding(this.#read(0));
  }

  #read(position: number): Uint8Array {
    const bytes = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, this.#file.sizeBytes - position));
    this.#file.read(position, bytes);
    return bytes;
  }
}

function readFile(path: string, position: number, length: number): Buffer {
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    return readAt(fd, position, length);
  } catch (cause) {
    throw unreadable(path, cause);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** A plain file is read in place. Any other source is spooled, and so is a file from when it is rotated. */
export function sourceBytes(source: Source): LogBytes {
  const { name, kind } = source;
  let spool: { bytes: SpooledBytes; reader: SourceReader } | undefined;
  let seen: { ino: number; position: number; tail: Buffer } | undefined;

  function isInPlace(): boolean {
    const stats = source.keepsTimes && !source.once ? statOf(name) : undefined;
    if (!stats?.isFile() || isGzip(readFile(name, 0, 2))) return false;
    if (
      seen &&
      (seen.ino !== stats.ino || !readFile(name, seen.position, seen.tail.length).equals(seen.tail))
    )
      return false;
    const position = Math.max(0, stats.size - CHECKED_BYTES);
    seen = { ino: stats.ino, position, tail: readFile(name, position, CHECKED_BYTES) };
    return true;
  }

  return {
    name,
    kind,
    async catchUp() {
      let isRewritten = false;
      if (spool || !isInPlace())
        do {
          if (!spool || spool.reader.isStale)
            [spool, isRewritten] = [{ bytes: new SpooledBytes(name), reader: source.open() }, true];
          for await (const { bytes } of spool.reader.read()) if (bytes) spool.bytes.append(bytes);
        } while (spool.reader.isStale);
      return { offset: 0, lines: 0, isRewritten };
    },
    from: (offset) => spool?.bytes.from(offset) ?? chunksOf((at) => readFile(name, at, CHUNK_BYTES), offset),
    encoding: () => spool?.bytes.encoding() ?? detectEncoding(readFile(name, 0, 4096)),
  };
}

export const fileBytes = (path: string): LogBytes => sourceBytes(fileSource(path));
