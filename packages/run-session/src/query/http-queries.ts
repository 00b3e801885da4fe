import { QueryError, type QueryErrorCode } from "./query-error.js";
import type { RunQueries, Update } from "./types.js";

export interface HttpQueriesOptions {
  /** The server's address. Empty in a page that the server gave. */
  url: string;
  token?: string | undefined;
  fetch?: typeof fetch | undefined;
  /** For one answer, but a search's. Default 60,000. */
  timeoutMs?: number | undefined;
  /** `updates` rejects after this long with no word from the server. Default 5,000. */
  silenceMs?: number | undefined;
}

const CODES: Record<number, QueryErrorCode> = { 400: "bad_query", 404: "not_found", 413: "bad_query" };

function searchOf(query: object): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((each): [string, string] => [name, String(each)]),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

/** The queries of a server. A refusal's `cause` is `{ status }`. */
export function httpQueries(options: HttpQueriesOptions): RunQueries {
  const { url, token, fetch: send = fetch, timeoutMs = 60_000, silenceMs = 5000 } = options;
  const base = url.replace(/\/+$/, "");
  const silent = (cause: unknown): QueryError =>
    cause instanceof QueryError
      ? cause
      : new QueryError("unavailable", `${base || "the server"} does not answer.`, { cause });

  async function request(path: string, init: RequestInit): Promise<Response> {
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(init.body && { "content-type": "application/json" }),
    };
    const response = await send(`${base}/api${path}`, { ...init, headers, redirect: "error" });
    if (response.ok) return response;
    const { status } = response;
    const { message = `the server answered ${status}.` } = Object(await response.json().catch(() => null));
    throw new QueryError(CODES[status] ?? "unavailable", String(message), { cause: { status } });
  }

  async function call<T>(path: string, query: object = {}, init: RequestInit = {}): Promise<T> {
    try {
      const signal = init.signal ?? AbortSignal.timeout(timeoutMs);
      return (await (await request(path + searchOf(query), { ...init, signal })).json()) as T;
    } catch (error) {
      init.signal?.throwIfAborted();
      throw silent(error);
    }
  }

  async function* updates(signal: AbortSignal): AsyncGenerator<Update> {
    const over = new AbortController();
    /** The time that the caller takes over an update is not the server's silence. */
    function inTime<T>(work: Promise<T>): Promise<T> {
      const timer = setTimeout(() => over.abort(), silenceMs);
      return work.finally(() => clearTimeout(timer));
    }
    try {
      const { body } = await inTime(request("/events", { signal: AbortSignal.any([signal, over.signal]) }));
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = ""; reader; ) {
        const { done, value } = await inTime(reader.read());
        if (done) break;
        const lines = (rest + value).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
      }
      throw new Error("the stream of updates ended");
    } catch (error) {
      if (!signal.aborted) throw silent(error);
    } finally {
      over.abort();
    }
  }

  const pathOf = (run: string, rest = ""): string => `/runs/${encodeURIComponent(run)}${rest}`;
  return {
    listRuns: (query) => call("/runs", query),
    getRun: (run) => call(pathOf(run)),
    getReport: (run, query) => call(pathOf(run, "/report"), query),
    getSeries: (run, query) => call(pathOf(run, "/series"), query),
    getManySeries: (query) => call("/series", query),
    getLog: (run, query, signal) => call(pathOf(run, "/log"), query, { signal }),
    listFiles: (run) => call(pathOf(run, "/files")),
    compareRuns: (run) => call("/compare", { run }),
    setNotes: (run, notes) =>
      call(pathOf(run, "/notes"), {}, { method: "PATCH", body: JSON.stringify(notes) }),
    updates,
  };
}
