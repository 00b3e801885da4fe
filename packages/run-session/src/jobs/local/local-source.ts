import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { findRun, listRuns, type RunFolder, readRunFolder } from "@x/run-recorder/folder";
import type { KnownError } from "@x/train-logs";
import { JobFinder } from "../../find/job-finder.js";
import { type Run, resolveTargets } from "../../find/resolve-targets.js";
import { folderSources } from "../../folder/folder-source.js";
import { asWholeJob, nodesOf, recordedJobs } from "../../folder/nodes-of.js";
import { LocalRuns } from "../../query/local/local-queries.js";
import { SourceError } from "../../sources/source-error.js";
import type { Job, JobFeed, JobSource } from "../job-source.js";
import { JobSourceError } from "../job-source-error.js";
import { summarizedJob } from "../summarized-job.js";
import { awaitedSource } from "./awaited-source.js";
import { rethrow } from "./local-errors.js";
import { localFeed } from "./local-feed.js";
import { logSummaries } from "./log-summaries.js";

export interface LocalTarget {
  source: JobSource;
  jobId: string;
  /** How many other jobs the same files and folders hold. The source lists them. */
  otherJobs?: number;
}

function jobOfFolder({ id, name, state, exit, command, startedAtMs }: RunFolder): Job {
  const ending = exit?.signal ?? `exit ${exit?.code}`;
  return {
    id,
    name: name ?? undefined,
    status: exit ? ending : state,
    state: state === "running" ? "live" : !exit ? "ended" : exit.code === 0 ? "succeeded" : "failed",
    createdAtMs: startedAtMs,
    kind: command.join(" "),
    config: command.join(" "),
    reason: state === "lost" ? "xtrain run was killed before it saw the job end." : undefined,
  };
}

const jobOfNodes = (dir: string, nodes: readonly string[]): Job =>
  jobOfFolder(
    asWholeJob(
      readRunFolder(dir),
      nodes.map((node) => readRunFolder(node)),
    ),
  );

/** The runs that `xtrain run` keeps in a folder. */
export function runsSource(
  runsRoot: string,
  { knownErrors, now = Date.now }: Pick<LocalJobOptions, "knownErrors" | "now"> = {},
): JobSource {
  let reader: { signal: AbortSignal; runs: LocalRuns } | undefined;
  let summaries: ReturnType<LocalRuns["listFolders"]> | undefined;
  return {
    title: runsRoot,
    listJobs() {
      summaries = undefined;
      return Promise.resolve()
        .then(() => recordedJobs(listRuns(runsRoot)).map(({ folder }) => jobOfFolder(folder)))
        .catch(rethrow);
    },
    async summarizeJob(job, signal) {
      if (reader?.signal !== signal) {
        const onBytes = () => signal.throwIfAborted();
        reader = { signal, runs: new LocalRuns({ runsRoot, cwd: runsRoot, now, knownErrors, onBytes }) };
        summaries = undefined;
      }
      summaries ??= reader.runs.listFolders();
      const found = (await summaries).find(({ folder }) => folder.id === job.id);
      return found ? summarizedJob(job, found.summary) : job;
    },
    openJob(id) {
      let dir: string | undefined;
      let nodes: string[] = [];
      const findDir = (): string => {
        dir ??= findRun(runsRoot, id).dir;
        return dir;
      };
      return localFeed({
        findSources() {
          nodes = nodesOf(findDir());
          return nodes.flatMap((node) => folderSources(node)());
        },
        describe: () => jobOfNodes(findDir(), nodes),
        now: Date.now,
      });
    },
  };
}

export interface LocalJobOptions {
  runsRoot: string;
  /** Waits for a path that does not exist yet, and for a folder's first log. Default false. */
  wait?: boolean;
  /** A team's own rows of the catalogue of errors, for the list's causes. */
  knownErrors?: readonly KnownError[] | undefined;
  now?: () => number;
}

/** A bare word is a run's name, and a pattern is one that the shell found no file for. */
const mayAppear = (target: string): boolean => /[./]/.test(target) && !/[*?]/.test(target);

/**
 * The job that a log file, a folder of logs, a run folder, or a run's id or name stands for, and the source
 * that has it. Of several jobs, and with no target, the latest. Throws a `JobSourceError` if there is none.
 */
export function findLocalJob(targets: readonly string[], options: LocalJobOptions): LocalTarget {
  const { runsRoot, wait } = options;
  const missing = (): string[] => targets.filter((target) => !existsSync(target));
  function find(): LocalTarget | undefined {
    try {
      return findPresentJob(targets, options);
    } catch (error) {
      const { cause } = error as Error;
      const isAbsent = cause instanceof SourceError && cause.code === "not_found";
      if (wait && isAbsent && targets.length > 0 && missing().every(mayAppear)) return undefined;
      throw error;
    }
  }
  const found = find();
  if (found) return found;
  const [jobId, [absent]] = [targets.join(" "), missing()];
  const reason = `${absent ? `${absent} does not exist` : `${jobId} holds no log`} yet. Waiting for it.`;
  return { jobId, source: awaitedSource({ jobId, reason, others: runsSource(runsRoot, options), find }) };
}

function findPresentJob(targets: readonly string[], options: LocalJobOptions): LocalTarget {
  const { runsRoot, knownErrors, now = Date.now } = options;
  const finder = new JobFinder();
  const findRuns = (): Run[] => resolveTargets(targets, { runsRoot, now, finder });
  const refuse = (message: string) => new JobSourceError("bad_input", message);
  const pipe = "is a pipe, which cannot be watched. Write it to a file, or explain it with: xtrain report";
  let first: Run[];
  try {
    if (targets.includes("-")) throw refuse(`standard input ${pipe} -`);
    first = findRuns();
  } catch (error) {
    rethrow(error);
  }
  const latest = first.at(-1) as Run;
  const [dir] = latest.runFolders?.map((each) => resolve(each)) ?? [];
  const stream = latest.sources.find(({ once }) => once);
  if (dir && targets.length > 1 && latest.runFolders?.[1])
    throw refuse("watch one recorded run at a time, or all of them with: xtrain watch --list");
  if (stream) throw refuse(`${stream.name} ${pipe}`);
  if (dir && first.length === 1 && latest.sources.length === folderSources(dir)().length)
    return { source: runsSource(dirname(dir), options), jobId: basename(dir) };

  const jobId = first.length > 1 ? latest.name : targets.join(" ");
  const isLatest = ({ sources }: Run): boolean =>
    sources.some(({ name }) => name === latest.sources[0]?.name);
  const idOf = (run: Run): string => (isLatest(run) ? jobId : run.name);
  const recorded = runsSource(runsRoot, options);
  const summarize = logSummaries({ now, knownErrors });

  function openJob(id: string): JobFeed {
    const opened = id === jobId ? latest : first.find(({ name }) => name === id);
    if (!opened) return recorded.openJob(id);
    const [[folder, ...nodes] = [], names] = [
      opened.runFolders,
      new Set(opened.sources.map(({ name }) => name)),
    ];
    return localFeed({
      findSources() {
        const runs = findRuns();
        return (
          runs.findLast(({ sources }) => sources.some(({ name }) => names.has(name))) ?? (runs.at(-1) as Run)
        ).sources;
      },
      describe: () => (folder ? { ...jobOfNodes(folder, nodes), id } : { id, status: "", state: "live" }),
      now,
    });
  }

  async function listJobs(signal: AbortSignal): Promise<Job[]> {
    first = await Promise.resolve().then(findRuns).catch(rethrow);
    const logs = first.map(
      (run): Job => ({ id: idOf(run), status: "log", state: "ended", createdAtMs: run.writtenMs }),
    );
    return [...logs.reverse(), ...(await recorded.listJobs(signal))];
  }

  async function summarizeJob(job: Job, signal: AbortSignal): Promise<Job> {
    const run = first.find((each) => idOf(each) === job.id);
    if (!run) return (await recorded.summarizeJob?.(job, signal)) ?? job;
    const facts = await summarize(run, signal).catch(rethrow);
    return facts ? summarizedJob(job, facts) : job;
  }

  return {
    jobId,
    otherJobs: first.length - 1,
    source: { title: first.length > 1 ? targets.join(" ") : recorded.title, listJobs, summarizeJob, openJob },
  };
}
