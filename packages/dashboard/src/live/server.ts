import { httpQueries, type QueryError } from "@x/run-session/query-client";

const RETRY_MS = 1000;
const FIRST_WORD_MS = 500;

/** Beside the page, wherever a proxy has put it. */
export const queries = httpQueries({
  url: location.origin + location.pathname,
  token: new URLSearchParams(location.search).get("token") ?? undefined,
});

export interface Health {
  trouble?: "silent" | "refused" | "full";
  /** Why the server refuses. */
  message?: string;
  /** When it fell silent. */
  sinceMs?: number;
}

/** Gets the ids of the runs that changed, or nothing if any may have. */
type Listener = (ids?: readonly string[]) => void;

const listeners = new Set<Listener>();

export function onRunsChanged(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announce(ids?: readonly string[]): void {
  for (const listener of listeners) listener(ids);
}

let hasAsked = false;
let release = (): void => {};
/** Queries wait until updates flow, so that no change falls between an answer and the first update. */
export const listening = new Promise<void>((resolve) => {
  release = () => {
    hasAsked = true;
    resolve();
  };
});

const next = (type: string): Promise<unknown> =>
  new Promise((resolve) => document.addEventListener(type, resolve, { once: true }));

/** Listens for as long as the page is open. A hidden tab lets go, since a browser gives one server six connections. */
export async function listen(onHealth: (health: Health) => void): Promise<never> {
  let health: Health = {};
  let heardMs = Date.now();
  const report = (now: Health): void => {
    if (now.trouble !== health.trouble) onHealth(now);
    health = now;
  };
  setTimeout(release, FIRST_WORD_MS);
  for (;;) {
    while (document.hidden) await next("visibilitychange");
    const stop = new AbortController();
    document.addEventListener("visibilitychange", () => stop.abort(), { signal: stop.signal });
    let mayHaveMissed = true;
    try {
      for await (const { changed, removed, writable } of queries.updates(stop.signal)) {
        heardMs = Date.now();
        report(writable ? {} : { trouble: "full" });
        if (mayHaveMissed && hasAsked) announce();
        else if (changed.length + removed.length > 0) announce([...changed, ...removed]);
        mayHaveMissed = false;
        release();
      }
    } catch (error) {
      const { message, cause } = error as QueryError;
      const isRefused = [401, 403].includes(Object(cause).status);
      report(isRefused ? { trouble: "refused", message } : { trouble: "silent", sinceMs: heardMs });
      // Each refusal may make the browser ask for a password again.
      await (isRefused ? next("visibilitychange") : new Promise((resolve) => setTimeout(resolve, RETRY_MS)));
    }
    stop.abort();
  }
}
