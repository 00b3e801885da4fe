import type { LogFile, LogPage, LogQuery, PageLine, Place, RunQueries } from "@x/run-session/query-client";
import type { Choices } from "../address/view.js";

export const PAGE_LINES = 200;
/** More would make scrolling slow. What is dropped at one end is fetched again when the reader goes back. */
export const MAX_LINES = 3000;

/** The stretch of a log, or of its matching lines, that the page holds. */
export interface LogWindow {
  lines: PageLine[];
  /** Lines that no newline has ended yet, such as a progress bar. */
  unfinished: PageLine[];
  hasOlder: boolean;
  hasNewer: boolean;
  /** The line that was asked for. */
  target?: Place | undefined;
  /** Set when lines are filtered: they may then be of several files. */
  filter?: LogQuery | undefined;
  /** The one file that is read, when they are not. */
  file?: string | undefined;
  cursor: string;
}

export interface LogSource {
  page(query: LogQuery): Promise<LogPage>;
  files(): Promise<LogFile[]>;
}

export const logSource = (queries: RunQueries, run: string, signal: AbortSignal): LogSource => ({
  page: (query) => queries.getLog(run, { limit: PAGE_LINES, ...query }, signal),
  files: () => queries.listFiles(run),
});

export const isSameLine = (a: Place, b: Place | undefined): boolean =>
  a.file === b?.file && a.line === b.line;

const finished = ({ lines, unfinished }: LogPage): PageLine[] =>
  lines.filter((line) => !unfinished.some((each) => isSameLine(each, line)));

function ofFile(
  page: LogPage,
  file: string | undefined,
  rest: Pick<LogWindow, "hasNewer" | "target">,
): LogWindow {
  const lines = finished(page);
  const unfinished = page.unfinished.filter((each) => each.file === file);
  return { lines, unfinished, file, cursor: page.cursor, hasOlder: (lines[0]?.line ?? 1) > 1, ...rest };
}

/** A place opens among its neighbours, a search at its first match, and anything else at its end. */
export async function openLog(source: LogSource, choices: Choices, isAtEnd = false): Promise<LogWindow> {
  const { q, regex, rank, at, line, step } = choices;
  const hasPlace = step !== undefined || (at !== undefined && line !== undefined);
  if (hasPlace && !isAtEnd) {
    const page = await source.page(step === undefined ? { file: at, line } : { step });
    const target = step === undefined ? { file: at ?? "", line: line ?? 0 } : page.at;
    return ofFile(page, target?.file, { target, hasNewer: true });
  }
  if (!hasPlace && (q || rank !== undefined)) {
    const filter = { q, regex, rank, file: choices.file };
    const backward = isAtEnd || !q;
    const { lines, cursor, more = false } = await source.page({ ...filter, backward: backward || undefined });
    return { lines, unfinished: [], filter, cursor, hasOlder: backward && more, hasNewer: !backward && more };
  }
  const files = await source.files();
  const chosen = files.find(({ file }) => file === (choices.file ?? at)) ?? files[0];
  if (!chosen) return { lines: [], unfinished: [], cursor: "", hasOlder: false, hasNewer: false };
  const page = await source.page({ file: chosen.file, to: Math.max(1, chosen.lastLine) });
  return ofFile(page, chosen.file, { hasNewer: false });
}

export async function withNewer(source: LogSource, window: LogWindow): Promise<LogWindow> {
  const { filter, file, cursor } = window;
  const page = await source.page(
    filter ? { ...filter, cursor } : { file, from: (window.lines.at(-1)?.line ?? 0) + 1 },
  );
  const lines = [...window.lines, ...finished(page)];
  return {
    ...window,
    lines: lines.slice(-MAX_LINES),
    unfinished: filter ? [] : page.unfinished.filter((each) => each.file === file),
    cursor: page.cursor,
    hasOlder: window.hasOlder || lines.length > MAX_LINES,
    hasNewer: filter ? page.more === true : page.lines.length >= PAGE_LINES,
  };
}

export async function withOlder(source: LogSource, window: LogWindow): Promise<LogWindow> {
  const {
    filter,
    lines: [first],
  } = window;
  if (!first) return { ...window, hasOlder: false };
  const query = filter && { ...filter, backward: true };
  let older =
    first.line > 1 ? (await source.page({ ...query, file: first.file, to: first.line - 1 })).lines : [];
  if (filter && !filter.file && older.length === 0) {
    // A search goes file by file, so it goes back through the files before this one.
    const files = (await source.files()).map(({ file }) => file);
    for (const file of files.slice(0, Math.max(0, files.indexOf(first.file))).reverse()) {
      older = (await source.page({ ...query, file })).lines;
      if (older.length > 0) break;
    }
  }
  const lines = [...older, ...window.lines];
  // A search's cursor stands after its last line, which therefore stays.
  if (filter) return { ...window, lines, hasOlder: older.length > 0 };
  const hasNewer = window.hasNewer || lines.length > MAX_LINES;
  return { ...window, lines: lines.slice(0, MAX_LINES), hasOlder: (older[0]?.line ?? 1) > 1, hasNewer };
}
