import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { findRun, RunFolderError } from "@x/run-recorder/folder";
import type { KnownError } from "@x/train-logs";
import { printable } from "@x/user-text";
import { JobFinder } from "../../find/job-finder.js";
import { isRunName, type Run, resolveTargets } from "../../find/resolve-targets.js";
import { statOf } from "../../find/skim-cache.js";
import { RunSession } from "../../run-session.js";
import type { Source } from "../../sources/source.js";
import { SourceError } from "../../sources/source-error.js";
import { sourceBytes } from "../log/log-bytes.js";
import { RunLog } from "../log/run-log.js";
import { QueryError } from "../query-error.js";

export interface LocalOptions {
  /** Where `xtrain run` keeps its runs. */
  runsRoot: string;
  /** What a log's path is relative to. */
  cwd: string;
  now(): number;
  knownErrors?: readonly KnownError[] | undefined;
  /** Reads no file outside `cwd` and `runsRoot`, wherever a link or a run folder points. */
  isConfined?: boolean | undefined;
  /** A run folder that is left out of a list, or listed with no verdict. */
  onWarning?(message: string): void;
  /** Called as a log is read. Throw to give up on it. */
  onBytes?(count: number): void;
}

/** Bad input as a `QueryError`, and anything else as it is. */
export function asQueryError(error: unknown): unknown {
  if (!(error instanceof SourceError || error instanceof RunFolderError)) return error;
  return new QueryError(error.code.endsWith("not_found") ? "not_found" : "bad_query", error.message, {
    cause: error,
  });
}

function isUnder(root: string, path: string): boolean {
  const inside = relative(root, path);
  return inside.split(sep)[0] !== ".." && !isAbsolute(inside);
}

function isReallyUnder(root: string, path: string): boolean {
  try {
    return isUnder(realpathSync(root), realpathSync(path));
  } catch {
    return false;
  }
}

const outside = (target: string): QueryError =>
  new QueryError("bad_query", printable(`${target} is outside the working folder, so it is not read.`));

/** The file or folder that a run's id, its name or a path stands for. */
export function locate(target: string, { runsRoot, cwd, isConfined }: LocalOptions): string {
  const path = resolve(cwd, target);
  const mayBeThere = !isConfined || isUnder(cwd, path) || isReallyUnder(cwd, path);
  const found = mayBeThere && target !== "" ? statOf(path) : undefined;
  const stats = found?.isDirectory() && isRunName(target, runsRoot) ? undefined : found;
  if (stats && isConfined && !isReallyUnder(cwd, path)) throw outside(target);
  if (stats && !stats.isFile() && !stats.isDirectory())
    throw new QueryError("bad_query", printable(`${target} is not a file or a folder.`));
  // Evidence then names the file as it was asked for.
  if (stats) return cwd === process.cwd() && target !== "-" ? target : path;
  try {
    return findRun(runsRoot, target).dir;
  } catch (error) {
    if (!mayBeThere) throw outside(target);
    if (!(error instanceof RunFolderError && error.code === "run_not_found")) throw asQueryError(error);
    throw new QueryError("not_found", printable(`there is no file ${target}, and ${error.message}`), {
      cause: error,
    });
  }
}

/** Whether a file may be read. */
export const isAllowed = (path: string, { runsRoot, cwd, isConfined }: LocalOptions): boolean =>
  !isConfined || isReallyUnder(cwd, path) || isReallyUnder(runsRoot, path);

/** A run on this machine, followed for as long as it is asked about. Of several jobs in a folder, the latest. */
export class LocalRun {
  readonly session: RunSession;
  readonly log: RunLog;
  readonly #path: string;
  readonly #options: LocalOptions;
  readonly #finder = new JobFinder();
  sources: Source[] = [];
  folders: string[] = [];

  constructor(path: string, options: LocalOptions) {
    this.#path = path;
    this.#options = options;
    const { now, knownErrors, onBytes } = options;
    this.session = new RunSession({ sources: () => this.sources, now, knownErrors, onBytes });
    this.log = new RunLog(() => this.sources.map(sourceBytes), { isTrusted: !options.isConfined });
  }

  /** Looks for its files, to which a running job adds. */
  find(): this {
    const { runsRoot } = this.#options;
    try {
      const run = resolveTargets([this.#path], { runsRoot, finder: this.#finder }).at(-1) as Run;
      const allowed = run.sources.filter(({ name, once }) => !once && isAllowed(name, this.#options));
      if (allowed.length === 0) throw outside(`the log of ${this.#path}`);
      const known = new Map(this.sources.map((source) => [`${source.kind}:${source.name}`, source]));
      this.sources = allowed.map((source) => known.get(`${source.kind}:${source.name}`) ?? source);
      this.folders = run.runFolders ?? [];
      return this;
    } catch (error) {
      throw asQueryError(error);
    }
  }

  async refresh(): Promise<RunSession> {
    await this.find()
      .session.refresh()
      .catch((error) => Promise.reject(asQueryError(error)));
    return this.session;
  }
}
