import type { QueryError } from "@x/run-session/query-client";
import { useLayoutEffect, useState } from "preact/hooks";
import { createRefresher } from "./refresher.js";
import { listening, onRunsChanged } from "./server.js";

export interface Live<T> {
  /** The latest answer. It stays while a newer one is on its way, or cannot be had. */
  data?: T | undefined;
  error?: QueryError | undefined;
  /** Whether `data` answers an earlier question. */
  isStale: boolean;
}

/**
 * Asks when `question` changes, and again when one of `runs` does. Without `runs`, when any run does.
 * A question of `false` is not asked.
 */
export function useLive<T>(question: unknown, ask: () => Promise<T>, runs?: readonly string[]): Live<T> {
  const key = JSON.stringify([question, runs]);
  const [state, setState] = useState<{ key?: string; data?: T | undefined; error?: QueryError }>({});
  useLayoutEffect(() => {
    if (question === false) return;
    let isCurrent = true;
    let last: string | undefined;
    const refresher = createRefresher(async () => {
      try {
        await listening;
        const data = await ask();
        const text = JSON.stringify(data);
        if (isCurrent && text !== last) setState({ key, data });
        last = text;
      } catch (error) {
        last = undefined;
        if (isCurrent) setState((before) => ({ ...before, error: error as QueryError }));
      }
    });
    refresher.ask();
    const forget = onRunsChanged(
      (ids) => (!ids || !runs || runs.some((id) => ids.includes(id))) && refresher.ask(),
    );
    return () => {
      isCurrent = false;
      refresher.stop();
      forget();
    };
  }, [key]);
  return { data: state.data, error: state.error, isStale: state.key !== key };
}
