import { PROBE_FILE } from "@x/run-recorder/folder";
import { metricsFormatOf, rankOfFile } from "../../find/file-names.js";
import { DEFAULT_LINES, LIMITS } from "../limits.js";
import { QueryError } from "../query-error.js";
import type { LogFile, LogPage, LogQuery, PageLine } from "../types.js";
import { type IndexedLine, LineIndex } from "./line-index.js";
import { lineMatcher } from "./line-matcher.js";
import type { LogBytes } from "./log-bytes.js";
import { needlesOf } from "./needles-of.js";
import { type FileSearch, searchFile } from "./search-file.js";

type Log = { id: number; index: LineIndex };
/** How many lines of each log have been given, by its id. */
type Cursor = Map<number, number>;

const MAX_UNFINISHED = 16;

function parseCursor(cursor: string): Cursor {
  if (!/^c(\d{1,15}\.\d{1,15}_)*$/.test(cursor))
    throw new QueryError("bad_query", "cursor must be one that an earlier answer gave");
  return new Map([...cursor.matchAll(/(\d+)\.(\d+)/g)].map(([, id, line]) => [Number(id), Number(line)]));
}

const endsOf = (logs: readonly Log[]): Cursor => new Map(logs.map(({ id, index }) => [id, index.count]));

const toPageLine = ({ file, line, text, timeMs, match }: IndexedLine): PageLine => ({
  file,
  line,
  text,
  timeMs,
  ...(match && { match }),
});

/** The probe writes a line for each step of each rank, which would bury the output. TensorBoard's are no text. */
const isShown = ({ name }: LogBytes): boolean =>
  !name.endsWith(`/${PROBE_FILE}`) && metricsFormatOf(name) !== "tensorboard";

export interface RunLogOptions {
  /**
   * The asker can read the files anyway. A first search is then faster, since it looks for no secrets in lines
   * that cannot match, and its time may hint at what one holds.
   */
  isTrusted?: boolean;
}

/** The whole of a run's logs: pages of it, and searches in it. */
export class RunLog {
  readonly #list: () => readonly LogBytes[];
  readonly #isTrusted: boolean;
  /** A log keeps its id when others appear before it. */
  readonly #ids = new Map<string, number>();
  #indexes = new Map<string, LineIndex>();

  /** `list` is asked at each query. Of a log that it has given before, the first `LogBytes` stays in use. */
  constructor(list: () => readonly LogBytes[], { isTrusted = false }: RunLogOptions = {}) {
    this.#isTrusted = isTrusted;
    this.#list = list;
  }

  get names(): string[] {
    return this.#list()
      .filter(isShown)
      .map(({ name }) => name);
  }

  async files(): Promise<LogFile[]> {
    const files: LogFile[] = [];
    for (const { index } of await this.#open()) {
      const [file, unfinished] = [index.bytes.name, await index.unfinished()];
      const lastLine = Math.max(index.count, unfinished?.line ?? 0);
      files.push({ file, firstLine: index.firstLine, lastLine, rank: rankOfFile(file) });
    }
    return files;
  }

  async page(query: Omit<LogQuery, "step"> = {}, signal?: AbortSignal): Promise<LogPage> {
    const isSearch = !!query.q || query.rank !== undefined;
    if (isSearch && (query.limit ?? 0) > LIMITS.lines)
      throw new QueryError(
        "bad_query",
        `a search gives ${LIMITS.lines} matches at most. Its cursor leads to the rest.`,
      );
    const limit = Math.min(query.limit ?? DEFAULT_LINES, LIMITS.lines);
    const cursor = query.cursor ? parseCursor(query.cursor) : undefined;
    const matcher = isSearch ? lineMatcher(query) : undefined;
    const needles = needlesOf(query);
    const logs = await this.#open(query.file);
    const isPlaced = (query.file ?? query.line ?? query.from ?? query.to) !== undefined;
    const chosen = logs.filter(({ index }) => query.file === undefined || index.bytes.name === query.file);
    const some = `such as ${logs[0]?.index.bytes.name}`;
    if (query.file !== undefined && chosen.length === 0)
      throw new QueryError(
        "not_found",
        `the run has no such file${logs[0] ? `. Name one of its logs, ${some}` : ""}`,
      );
    if (isPlaced && chosen.length > 1)
      throw new QueryError("bad_query", `the run has several logs, so a line's number needs a file, ${some}`);

    const given = cursor ?? endsOf(logs);
    const unfinished: PageLine[] = [];
    let found: { lines: IndexedLine[]; more?: boolean };
    if (matcher)
      found = await search(
        chosen,
        given,
        { ...query, limit },
        { matcher, needles, signal, isTrusted: this.#isTrusted, isNext: !!cursor },
      );
    else if (isPlaced && chosen[0]) found = { lines: await window(chosen[0], given, { ...query, limit }) };
    else found = { lines: await latest(logs, given, limit, !!cursor) };
    for (const { index } of isSearch ? [] : logs.slice(0, MAX_UNFINISHED)) {
      const line = await index.unfinished();
      if (line) unfinished.push(toPageLine(line));
    }
    const next = `c${[...given].map(([id, line]) => `${id}.${line}_`).join("")}`;
    return { ...found, lines: found.lines.map(toPageLine), cursor: next, unfinished };
  }

  async #open(also?: string): Promise<Log[]> {
    const [before, logs]: [Map<string, LineIndex>, Log[]] = [this.#indexes, []];
    this.#indexes = new Map();
    for (const bytes of this.#list()) {
      const key = `${bytes.id}:${bytes.name}`;
      const index = before.get(key) ?? new LineIndex(bytes);
      this.#indexes.set(key, index);
      const id = bytes.id ?? this.#ids.get(key) ?? this.#ids.size;
      this.#ids.set(key, id);
      if (isShown(bytes) || bytes.name === also) logs.push({ id, index });
    }
    for (const { index } of logs) await index.catchUp();
    return logs;
  }
}

type Limited = LogQuery & { limit: number };

/** The last lines of all the logs, or those after a cursor, as they arrived. It moves the cursor on. */
async function latest(
  logs: readonly Log[],
  cursor: Cursor,
  limit: number,
  isNext: boolean,
): Promise<IndexedLine[]> {
  let found: (IndexedLine & { id: number })[] = [];
  for (const { id, index } of logs) {
    const done = cursor.get(id) ?? 0;
    // Chunks that came out of order must not put a log's lines out of order.
    let order = 0;
    for (const line of await (isNext ? index.from(done + 1, limit) : index.upTo(done, limit))) {
      order = Math.max(order, line.order);
      found.push({ ...line, order, id });
    }
    found.sort((a, b) => a.order - b.order);
    found = isNext ? found.slice(0, limit) : found.slice(-limit);
  }
  if (isNext) for (const { id, line } of found) cursor.set(id, line);
  return found;
}

/** Lines of one log by their numbers. It moves the cursor to their end. */
async function window({ id, index }: Log, cursor: Cursor, query: Limited): Promise<IndexedLine[]> {
  const { limit, from, to = Infinity, line = 1 } = query;
  let lines: IndexedLine[];
  if (from !== undefined) lines = await index.from(from, limit);
  else if (to < Infinity) lines = await index.upTo(to, limit);
  else if (query.cursor && query.line === undefined)
    lines = await index.from((cursor.get(id) ?? 0) + 1, limit);
  else {
    const before = await index.upTo(line - 1, limit >> 1);
    lines = [...before, ...(await index.from(line, limit - before.length))];
  }
  lines = lines.filter((each) => each.line <= to);
  const end = lines.at(-1)?.line ?? index.count;
  cursor.set(id, end);
  const isBackward = from === undefined && to < Infinity;
  const last = end >= index.count || lines.length < limit ? await index.unfinished() : undefined;
  if (!last || last.line > to || last.line < (from ?? 0) || (lines.length >= limit && !isBackward))
    return lines;
  return [...lines, last].sort((a, b) => a.line - b.line).slice(-limit);
}

/** Goes through the logs one after the other. It moves the cursor past what it has searched. */
async function search(
  logs: readonly Log[],
  cursor: Cursor,
  { limit, rank, context = 0, backward = false, from = 1, to = Infinity }: Limited,
  { isNext, ...how }: Pick<FileSearch, "matcher" | "needles" | "signal" | "isTrusted"> & { isNext: boolean },
): Promise<{ lines: IndexedLine[]; more: boolean }> {
  const found: IndexedLine[][] = [];
  let [count, more] = [0, false];
  for (const { id, index } of backward ? logs.toReversed() : logs) {
    const [first, end] = [Math.max(from, isNext ? (cursor.get(id) ?? 0) + 1 : 1), Math.min(to, index.count)];
    const lines = new Map<number, IndexedLine>();
    let searched = more ? first - 1 : Math.max(first - 1, end);
    for await (const hit of more
      ? []
      : searchFile(index, { ...how, rank, context, first, last: to, backward })) {
      more = count++ >= limit;
      if (more) {
        searched = hit.line.line - 1;
        break;
      }
      for (const line of hit.around) if (!lines.has(line.line)) lines.set(line.line, line);
      lines.set(hit.line.line, hit.line);
    }
    cursor.set(id, backward ? index.count : searched);
    found.push([...lines.values()].sort((a, b) => a.line - b.line));
  }
  return { lines: (backward ? found.reverse() : found).flat(), more };
}
