import { dirname, join } from "node:path";
import { listRuns, type RunFolder, readRunFolder, STALLS_FILE } from "@x/run-recorder/folder";
import { maskSecrets, printable } from "@x/user-text";
import { statOf } from "../../find/skim-cache.js";
import { filesBesideOutput } from "../../folder/folder-source.js";
import { recordedJobs } from "../../folder/nodes-of.js";
import { notesVersion, readNotes, writeNotes } from "../../folder/notes-file.js";
import { RunSession } from "../../run-session.js";
import { createQueries } from "../create-queries.js";
import { QueryError } from "../query-error.js";
import { RecentlyUsed } from "../recently-used.js";
import { openSession, type RunIdentity, type RunSource } from "../run-source.js";
import { buildTag, type RunFacts, summarizeRun } from "../summarize-run.js";
import type { RunNotes, RunQueries, RunSummary } from "../types.js";
import { asQueryError, isAllowed, type LocalOptions, LocalRun, locate } from "./local-run.js";
import { SummaryCache } from "./summary-cache.js";

const OPEN_RUNS = 8;
/** A job that has stalled writes nothing, so a running one counts as changed this often. */
const RUNNING_MS = 5000;

function stampOf(path: string): string {
  const stats = statOf(path);
  return `${stats?.size}@${stats?.mtimeMs}`;
}

function notesIn(dir: string | undefined): RunNotes {
  const { tags = [], note = "" } = (dir !== undefined && readNotes(dir)) || {};
  return { tags, note };
}

/** What a run is called, and what its user has noted. `name` is for a run that has no folder. */
export function identityOfRun(name: string, dir: string | undefined, updatedMs: number): RunIdentity {
  const folder = dir === undefined ? undefined : readRunFolder(dir);
  const updatedAt = new Date(updatedMs).toISOString();
  const id = folder?.id ?? maskSecrets(name);
  return { id, name: folder?.name ?? id, updatedAt, ...notesIn(dir) };
}

/** The run folders under `runsRoot`, and any log that is asked for by its path. */
export class LocalRuns implements RunSource {
  readonly #options: LocalOptions;
  readonly #open = new RecentlyUsed<LocalRun>(OPEN_RUNS);
  /** Running jobs that were listed, so that the next list reads only what is new. */
  #running = new Map<string, LocalRun>();
  #cache: SummaryCache | undefined;

  constructor(options: LocalOptions) {
    this.#options = options;
  }

  async list(): Promise<RunSummary[]> {
    return (await this.listFolders()).map(({ summary }) => summary);
  }

  /** One for each job, however many nodes it has. The one that started last comes first. */
  async listFolders(): Promise<{ folder: RunFolder; summary: RunSummary }[]> {
    const { runsRoot, knownErrors } = this.#options;
    this.#cache ??= new SummaryCache(join(dirname(runsRoot), "cache", "summaries.json"));
    const [folders, build, cache, running] = [this.#folders(), buildTag(knownErrors), this.#cache, new Map()];
    const listed = [];
    for (const { folder, nodes } of recordedJobs(folders)) {
      const { id, dir, name } = folder;
      const tag = [build, ...nodes.map((node) => this.#stampOf(node))].join();
      let facts = cache.get(id, tag);
      if (!facts) {
        const run = this.#running.get(dir) ?? new LocalRun(dir, this.#options);
        const read = await this.#factsOf(run);
        if (read?.status === "running") running.set(dir, run);
        else if (read) cache.set(id, tag, read);
        facts = read ?? summarizeRun(new RunSession({ sources: () => [], now: this.#options.now }));
      }
      const updatedAt = new Date(folder.endedAtMs ?? folder.aliveAtMs).toISOString();
      listed.push({ folder, summary: { id, name: name ?? id, ...facts, updatedAt, ...notesIn(dir) } });
    }
    this.#running = running;
    cache.save(new Set(folders.map(({ id }) => id)));
    return listed;
  }

  async open(target: string): ReturnType<RunSource["open"]> {
    const [path, run] = this.#runOf(target);
    const session = await run.refresh();
    const dir = run.folders.includes(path) ? path : run.folders[0];
    return openSession(session, identityOfRun(target, dir, session.updatedMs ?? this.#options.now()));
  }

  async log(target: string): ReturnType<RunSource["log"]> {
    return this.#runOf(target)[1].find().log;
  }

  notes(target: string): RunNotes {
    return notesIn(this.#foldersOf(target)[0]);
  }

  async editNotes(target: string, change: (notes: RunNotes) => RunNotes): Promise<RunNotes> {
    const notes = change(this.notes(target));
    for (const dir of this.#foldersOf(target)) writeNotes(dir, notes);
    return notes;
  }

  async versions(): ReturnType<RunSource["versions"]> {
    const beat = Math.floor(this.#options.now() / RUNNING_MS);
    const versions = new Map<string, string>();
    for (const { id, dir, state, outputPath } of this.#folders())
      versions.set(id, [stampOf(outputPath), state === "running" ? beat : state, notesVersion(dir)].join());
    for (const [path, { folders, sources, session }] of this.#open.entries())
      if (folders.length === 0)
        versions.set(path, [...sources.map(({ name }) => stampOf(name)), session.isLive && beat].join());
    return { versions, writable: true };
  }

  /** One for each node. */
  #foldersOf(target: string): string[] {
    const { folders } = this.#runOf(target)[1].find();
    if (folders.length > 0) return folders;
    throw new QueryError(
      "bad_query",
      printable(`${target} is a log, and only a recorded run has a place for tags.`),
    );
  }

  #folders(): RunFolder[] {
    const { runsRoot, onWarning } = this.#options;
    try {
      const all = listRuns(runsRoot, { onError: ({ message }) => onWarning?.(message) });
      return all.filter(({ dir }) => isAllowed(join(dir, "run.json"), this.#options));
    } catch (error) {
      throw asQueryError(error);
    }
  }

  #stampOf({ dir, state, outputPath }: RunFolder): string {
    const beside = filesBesideOutput(dir).map(({ path }) => path);
    const files = [outputPath, join(dir, "run.json"), join(dir, STALLS_FILE), ...beside];
    return [
      state,
      ...files.filter((path) => statOf(path) && isAllowed(path, this.#options)).map(stampOf),
    ].join();
  }

  async #factsOf(run: LocalRun): Promise<RunFacts | undefined> {
    try {
      return summarizeRun(await run.refresh());
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      return void this.#options.onWarning?.(error.message);
    }
  }

  #runOf(target: string): [path: string, run: LocalRun] {
    const path = locate(target, this.#options);
    return [path, this.#open.get(path, () => this.#running.get(path) ?? new LocalRun(path, this.#options))];
  }
}

/** The queries, of this machine's runs. A `run` is an id, a name, or the path of a log or a folder. */
export const localQueries = (options: LocalOptions): RunQueries => createQueries(new LocalRuns(options));
