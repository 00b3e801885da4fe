import type { Cause, FailureGroup, RunSummary } from "../types.js";

/** What `RunsQuery.cause` takes to list the runs of one group. An unknown exception goes by its class. */
export function groupOf({ id, kind, message }: Cause): string {
  const type = kind === "exception" ? /^[\w.]+(?=:|$)/.exec(message)?.[0] : undefined;
  return id ?? (type ? `${kind}/${type}` : kind);
}

/** The failed runs by their error, the commonest first. */
export function groupFailures(runs: readonly RunSummary[]): FailureGroup[] {
  const groups = new Map<string, FailureGroup>();
  for (const run of runs) {
    if (!run.cause) continue;
    const id = groupOf(run.cause);
    const group = groups.get(id) ?? { id, title: run.cause.title, message: run.cause.message, runs: [] };
    group.runs.push(run.id);
    groups.set(id, group);
  }
  return [...groups.values()].sort((a, b) => b.runs.length - a.runs.length);
}
