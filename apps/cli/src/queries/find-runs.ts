import { readRunFolder, runsRoot } from "@x/run-recorder/folder";
import { type Run, RunSession, SourceError } from "@x/run-session";
import {
  identityOfRun,
  type LocalOptions,
  LocalRuns,
  type OpenRun,
  openSession,
  QueryError,
  type RunSummary,
  type RunsQuery,
  selectRuns,
} from "@x/run-session/query";
import { printable } from "@x/user-text";
import { ExitError } from "../exit.js";
import { knownErrorsOrExit } from "../known-errors.js";
import { openTargets, readTarget } from "../read-targets.js";
import type { FilterFlags } from "./filter-flags.js";

/** Runs a command, with a refused query as an error for the user. */
export async function withQueries(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (error instanceof SourceError) throw new ExitError(2, error.message, { cause: error });
    if (!(error instanceof QueryError)) throw error;
    throw new ExitError(error.code === "unavailable" ? 1 : 2, printable(error.message), { cause: error });
  }
}

export async function localOptions(): Promise<LocalOptions> {
  const cwd = process.cwd();
  return {
    cwd,
    runsRoot: runsRoot(process.env, cwd),
    now: Date.now,
    knownErrors: await knownErrorsOrExit(),
    onWarning: (message) => void process.stderr.write(`warning: ${message}\n`),
  };
}

export const queryOf = ({ status, tag, cause, where, match }: FilterFlags): RunsQuery => ({
  status,
  tag,
  cause,
  where,
  q: match,
});

export const hasFilters = (flags: FilterFlags): boolean =>
  Object.values(queryOf(flags)).some((each) => each !== undefined);

const isGoingOn = ({ runFolders, sources }: Run): boolean =>
  runFolders
    ? runFolders.some((dir) => readRunFolder(dir).state === "running")
    : sources.every(({ once }) => !once) && sources.some(({ hasWriter }) => hasWriter?.());

/** Only a session that is left open can tell that its job has stalled. */
async function follow(run: Run): Promise<RunSession | undefined> {
  if (!isGoingOn(run)) return undefined;
  const session = new RunSession({
    sources: () => run.sources,
    now: Date.now,
    knownErrors: await knownErrorsOrExit(),
  });
  await session.refresh();
  return session;
}

/** Reads a run to its present end, as `xtrain report` does. */
export async function readForQueries(run: Run, name: string = run.name): Promise<OpenRun> {
  // `readTarget` words whatever is wrong with it.
  const session = (await follow(run).catch(() => undefined)) ?? (await readTarget(run));
  return openSession(session, identityOfRun(name, run.runFolders?.[0], session.updatedMs ?? Date.now()));
}

/** Every job that the targets hold, in their order. Each target is a run of its own. */
export async function jobsIn(targets: readonly string[]): Promise<{ runs: Run[]; inputs: string[] }> {
  const found = [];
  for (const target of new Set(targets)) found.push(await openTargets([target]));
  return {
    runs: found.flatMap(({ others, run, title }) =>
      others.length > 0 ? [...others, run] : [{ ...run, name: title }],
    ),
    inputs: found.flatMap(({ inputs }) => inputs),
  };
}

/** The jobs in the targets or, with none, the recorded runs, as far as they pass the filters. */
export async function findRuns(targets: readonly string[], flags: FilterFlags): ReturnType<typeof jobsIn> {
  if (targets.length > 0) {
    if (hasFilters(flags))
      throw new ExitError(2, "filters choose among the recorded runs. Name runs or give filters, not both.");
    return jobsIn(targets);
  }
  const options = await localOptions();
  const listed = await new LocalRuns(options).listFolders();
  const dirs = new Map(listed.map(({ folder }) => [folder.id, folder.dir]));
  const all: RunSummary[] = listed.map(({ summary }) => summary);
  const chosen = selectRuns(all, queryOf(flags));
  if (chosen.length === 0)
    throw new ExitError(
      2,
      `no run in ${printable(options.runsRoot)} ${all.length > 0 ? "passes the filters" : "was recorded. Name a log"}.`,
    );
  return jobsIn(chosen.map(({ id }) => dirs.get(id) as string));
}
