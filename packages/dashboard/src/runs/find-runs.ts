import { QueryError, type RunSummary, selectRuns, sortRuns } from "@x/run-session/query-client";
import type { Choices } from "../address/view.js";

/** Words such as `loss<0.5` are conditions, and one that is half typed is left out. The rest is text to look for. */
export function parseSearch(search = ""): { q: string; where: string[] } {
  const words = search.replace(/\s+([<>!]=|[<>=])\s*/g, "$1").split(/\s+/);
  const isCondition = (word: string): boolean => /^[\w./-]+(?:[<>=]|!=)/.test(word);
  return {
    q: words.filter((word) => !isCondition(word)).join(" "),
    where: words.filter((word) => isCondition(word) && !/[<>=]$/.test(word)),
  };
}

const isActive = ({ status }: RunSummary): number => Number(status === "running");

/** Jobs that are running come first, then the latest to start. A job does not move by writing. */
function inUsualOrder(runs: readonly RunSummary[]): RunSummary[] {
  const timeOf = (run: RunSummary): string => run.startedAt ?? (isActive(run) ? "" : run.updatedAt);
  const order = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  return runs.toSorted(
    (a, b) => isActive(b) - isActive(a) || order(timeOf(b), timeOf(a)) || order(a.id, b.id),
  );
}

export interface Found {
  /** Those that the search and the tag leave, of which the counts by status and cause are made. */
  searched: RunSummary[];
  listed: RunSummary[];
  /** Why the search cannot be used. */
  error?: QueryError;
}

export function findRuns(all: readonly RunSummary[], { q, tag, status, cause, sort }: Choices): Found {
  try {
    const searched = selectRuns(inUsualOrder(all), {
      ...parseSearch(q),
      tag: tag ? [tag] : [],
      settings: "all",
    });
    const listed = selectRuns(searched, { status: status && [status], cause, settings: "all" });
    return { searched, listed: sort ? sortRuns(listed, sort) : listed };
  } catch (error) {
    if (error instanceof QueryError) return { searched: [], listed: [], error };
    throw error;
  }
}

/** The runs in the order that `before` had them. Those that are new keep their own places. */
export function keepOrder<Run extends { id: string }>(runs: readonly Run[], before: readonly Run[]): Run[] {
  const places = new Map(before.map(({ id }, place) => [id, place]));
  const old = runs
    .filter(({ id }) => places.has(id))
    .sort((a, b) => (places.get(b.id) ?? 0) - (places.get(a.id) ?? 0));
  return runs.map((run) => (places.has(run.id) ? (old.pop() as Run) : run));
}
