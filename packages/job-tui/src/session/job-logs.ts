import type { SafeLine, Source } from "@x/run-session";
import { JobSourceError } from "@x/run-session/jobs";
import {
  type LogBytes,
  type LogPage,
  type LogQuery,
  RunLog,
  SpooledBytes,
  sourceBytes,
} from "@x/run-session/query";

const MAX_SPOOLED_BYTES = 2 ** 30;
const MAX_SKIPPED_LINES = 1e6;

/** Lines in a scratch file, each where its number says. Rows that share a number are one line. */
class SpooledLines extends SpooledBytes {
  #linesBefore = 0;
  #last: number | undefined;

  /** Gives how many bytes that took. */
  add(lines: readonly SafeLine[]): number {
    let joined = "";
    for (const { line, text } of lines) {
      if (this.#last === undefined) this.#linesBefore = line - 1;
      else joined += line > this.#last ? "\n".repeat(Math.min(line - this.#last, MAX_SKIPPED_LINES)) : " ";
      this.#last = Math.max(line, this.#last ?? 0);
      joined += text;
    }
    const bytes = Buffer.from(joined);
    this.append(bytes);
    return bytes.length;
  }

  override async catchUp(): ReturnType<LogBytes["catchUp"]> {
    return { offset: 0, lines: this.#linesBefore, isRewritten: false };
  }
}

/** The whole of a job's logs, for the queries: its files, or else a copy of the masked lines that a feed told. */
export class JobLogs {
  readonly #files: () => readonly Source[];
  readonly #closed: () => AbortSignal;
  readonly #spools = new Map<string, SpooledLines>();
  /** One for each log, so that a query counts the lines of no other. */
  readonly #logs = new Map<string, RunLog>();
  #spooledBytes = 0;
  /** Why a search does not cover every line, if it does not. */
  note = "";

  constructor(files: () => readonly Source[], closed: () => AbortSignal) {
    this.#files = files;
    this.#closed = closed;
  }

  spool(lines: readonly SafeLine[]): void {
    if (this.note) return;
    const printed = lines.filter(({ partial, remark }) => !partial && !remark);
    try {
      for (const file of new Set(printed.map((line) => line.file))) {
        const spool = this.#spools.get(file) ?? new SpooledLines(file);
        this.#spools.set(file, spool);
        this.#spooledBytes += spool.add(printed.filter((line) => line.file === file));
      }
      if (this.#spooledBytes > MAX_SPOOLED_BYTES) this.note = "Only the job's first GiB is kept.";
    } catch (error) {
      this.note = `Later lines could not be kept: ${(error as Error).message}`;
    }
  }

  async page(query: LogQuery, signal: AbortSignal): Promise<LogPage> {
    const { file = "" } = query;
    const log = this.#logs.get(file) ?? this.#open(file);
    try {
      return (await log?.page(query, signal)) ?? { lines: [], unfinished: [], cursor: "c" };
    } catch (cause) {
      const { syscall, name, message } = cause as NodeJS.ErrnoException;
      if (!syscall && name !== "SourceError") throw cause;
      throw new JobSourceError("bad_input", `cannot read the log: ${message}`, { cause });
    }
  }

  #open(file: string): RunLog | undefined {
    const source = this.#files().find(({ name }) => name === file);
    const bytes = this.#spools.get(file) ?? (source && sourceBytes(source));
    if (!bytes) return undefined;
    const closed = this.#closed();
    const stoppable: LogBytes = {
      name: file,
      catchUp: (offset) => bytes.catchUp(offset),
      encoding: () => bytes.encoding(),
      // Counting lines outlives a search that is stopped, since the next needs it too. It must not delay quitting.
      *from(offset) {
        for (const chunk of bytes.from(offset)) {
          closed.throwIfAborted();
          yield chunk;
        }
      },
    };
    const log = new RunLog(() => [stoppable], { isTrusted: true });
    this.#logs.set(file, log);
    return log;
  }
}
