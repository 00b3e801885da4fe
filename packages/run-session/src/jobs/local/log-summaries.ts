import type { KnownError } from "@x/train-logs";
import type { Run } from "../../find/resolve-targets.js";
import { type RunFacts, summarizeRun } from "../../query/summarize-run.js";
import { RunSession } from "../../run-session.js";
import { SourceError } from "../../sources/source-error.js";

type Known = { stamp: string; facts: RunFacts; session?: RunSession };

/** The summaries of jobs that are plain logs. Only a running job's session is kept, to read what is new. */
export function logSummaries(options: {
  now(): number;
  knownErrors?: readonly KnownError[] | undefined;
}): (run: Run, signal: AbortSignal) => Promise<RunFacts | undefined> {
  const known = new Map<string, Known>();
  let asker: AbortSignal | undefined;
  return async ({ name, sources, writtenMs }, signal) => {
    const [before, stamp] = [known.get(name), `${writtenMs} ${sources.map(({ sizeBytes }) => sizeBytes)}`];
    if (before?.stamp === stamp && !before.session) return before.facts;
    asker = signal;
    const session =
      before?.session ??
      new RunSession({ ...options, sources: () => sources, onBytes: () => asker?.throwIfAborted() });
    // A session that was stopped halfway has missed some bytes.
    known.delete(name);
    try {
      await session.refresh();
    } catch (error) {
      if (error instanceof SourceError) return undefined;
      throw error;
    }
    const facts = summarizeRun(session);
    known.set(name, { stamp, facts, ...(facts.status === "running" && { session }) });
    return facts;
  };
}
