import { type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import { findRun, isRunFolder, latestRun, listRuns, RunFolderError } from "@x/run-recorder/folder";
import { folderSources } from "../folder/folder-source.js";
import { nodesOf } from "../folder/nodes-of.js";
import type { Outcome } from "../run-session.js";
import { type FileOptions, fileSource, streamSource } from "../sources/file-source.js";
import type { Source } from "../sources/source.js";
import { SourceError, unreadable } from "../sources/source-error.js";
import { metricsFormatOf } from "./file-names.js";
import { type FoundJob, JobFinder } from "./job-finder.js";

/** One job, found but not yet read. */
export interface Run {
  /** What to name on a command line to get this run alone. */
  name: string;
  sources: Source[];
  runFolders?: string[];
  writtenMs?: number;
  /** By the service that runs it. */
  isLive?: boolean | undefined;
  outcome?: Outcome | undefined;
}

export interface TargetOptions extends Pick<FileOptions, "now"> {
  /** Where `xtrain run` keeps its runs. */
  runsRoot: string;
  /** What `-` reads. */
  stdin?: () => AsyncIterable<Uint8Array>;
  /** For a caller that asks again and again. */
  finder?: JobFinder;
}

const SIDE_BY_SIDE_BYTES = 64 * 1024;

function statOf(target: string): Stats | undefined {
  try {
    return statSync(target, { throwIfNoEntry: false });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw unreadable(target, cause);
  }
}

function runNamed(target: string, root: string): string {
  try {
    return findRun(root, target).dir;
  } catch (cause) {
    if (!(cause instanceof RunFolderError && cause.code === "run_not_found")) throw cause;
    const message = `${target} is not a file, a folder, or the id or name of a run in ${root}. Check the path, or list the runs with: xtrain runs`;
    throw new SourceError("not_found", message, { cause });
  }
}

/** A job's output folder often has the job's name. A bare word then means the run, and `./NAME` the folder. */
export function isRunName(target: string, runsRoot: string): boolean {
  try {
    return !/\/|^\.\.?$/.test(target) && listRuns(runsRoot).some(({ name }) => name === target);
  } catch {
    return false;
  }
}

function recordedRun(named: string[], metrics: readonly string[] = []): Run {
  const joined = named.length === 1 ? nodesOf(named[0] as string) : [];
  const dirs = joined.length > 1 ? joined : named;
  const sources = [
    ...dirs.flatMap((dir) => folderSources(dir)()),
    ...metrics.map((path) => fileSource(path, { kind: "metrics" })),
  ];
  return { name: basename(dirs[0] ?? ""), sources, runFolders: dirs };
}

/** Files that show no training are no jobs of their own. With one job they are its files, such as a server's log. */
function trainingJobs(found: FoundJob[]): FoundJob[] {
  const jobs = found.filter(({ isTraining }) => isTraining);
  const [only = found[0], second] = jobs;
  if (!only || second || only.runFolder) return jobs;
  return [{ ...only, files: [...only.files, ...found.flatMap((job) => (job === only ? [] : job.files))] }];
}

/** The runs that files, folders, run ids and `-` stand for, oldest first. With no target, the latest recorded run. */
export function resolveTargets(targets: readonly string[], options: TargetOptions): [...Run[], Run] {
  const { runsRoot, stdin, now, finder = new JobFinder() } = options;
  if (targets.length === 0) {
    const latest = latestRun(runsRoot);
    if (latest) return [recordedRun([latest.dir])];
    const message = `there is no run in ${runsRoot}. Name a log, or record a run with: xtrain run -- <command>`;
    throw new SourceError("not_found", message);
  }
  const [dirs, paths, streams]: [string[], string[], Source[]] = [[], [], []];
  for (const target of new Set(targets)) {
    const stats = target === "-" ? undefined : statOf(target);
    if (target === "-" && stdin) streams.push(streamSource("<stdin>", stdin));
    else if (!stats || (stats.isDirectory() && isRunName(target, runsRoot)))
      dirs.push(runNamed(target, runsRoot));
    else if (stats.isDirectory()) (isRunFolder(target) ? dirs : paths).push(target);
    else if (stats.isFile()) paths.push(target);
    else streams.push(fileSource(target));
  }
  if (dirs.length > 0) {
    if (streams.length === 0 && paths.every(metricsFormatOf)) return [recordedRun(dirs, paths)];
    const message = `${dirs[0]} is a recorded run, which can be joined with metrics files but not with other logs. Name the output.log in it.`;
    throw new SourceError("bad_targets", message);
  }

  const named = new Set(paths);
  const found = trainingJobs(finder.find(paths, { together: true })).map(
    ({ name, files, runFolder, writtenMs }): Run => {
      if (runFolder) return { ...recordedRun([runFolder]), name, writtenMs };
      const bufferBytes = files.length > 8 ? SIDE_BY_SIDE_BYTES : undefined;
      const sources = files.map(({ path, kind }) => {
        const isBesideStream = streams.length > 0 && metricsFormatOf(path) !== undefined;
        return fileSource(path, {
          kind: isBesideStream ? "metrics" : kind,
          found: !named.has(path),
          now,
          bufferBytes,
        });
      });
      return { name, sources: sources.filter(({ once }) => !once), writtenMs };
    },
  );
  // Each node's folder stands for the whole job.
  const runs = found.filter(
    ({ runFolders: own }, at) =>
      !own || !found.slice(at + 1).some(({ runFolders }) => runFolders?.[0] === own[0]),
  );
  const latest = runs.pop() ?? { name: streams[0]?.name ?? "", sources: [] };
  latest.sources.push(...streams);
  if (latest.sources.length === 0) {
    const message = `${paths[0]} holds no log. xtrain looked for *.log, *.out, *.err and *.txt files, torchrun's --log-dir tree, run folders, trainer_state.json, TensorBoard event files and *.jsonl metrics. Name a log that is called something else.`;
    throw new SourceError("not_found", message);
  }
  return [...runs, latest];
}
