import { basename, dirname } from "node:path";

const LOG_NAME =
  /(?:\.(?:log|out|err|txt|stdout|stderr|[oe]\d+)(?:[.-][\d-]+)?|^(?:log|stdout|stderr))(?:\.gz)?$/i;
/** The last is what the save key of `xtrain watch` writes. */
const NOT_A_LOG =
  /^(?:merges|vocab|requirements.*|latest_checkpointed_iteration|readme|license)\.txt$|^xtrain-.*\.log$/i;
/** torchrun's `--log-dir`: `<run id>_<random>/attempt_<n>/<local rank>/stdout.log`. */
const TORCHRUN_LOG = /(?:^|\/)attempt_(\d+)\/(\d+)\/std(?:out|err)\.log$/;
const ROTATION = /(?<=\.(?:log|out|err|txt))[.-]([\d-]+)(?:\.gz)?$/;
const RANK =
  /(?<![a-z])(?:(?:local_?|global_?)?rank|node|worker|master|proc(?:ess)?|host|replica)[-_.]?\d+/gi;
const ATTEMPT = /[-_.]?(?<![a-z])(?:(?:attempt|restart|retry|requeue)[-_.]?\d+)/gi;
/** Slurm's `slurm-12.out`, `%x-%j.out` and `%A_%a`, and PBS's `name.o12`. A date is no id. */
const JOB_ID =
  /^slurm[-_](\d+(?:_\d+)?)|\.[oe](\d+)$|(?:^|[-_.])(?!20\d{6}\.)(\d{4,9}(?:_\d+)?)\.(?:out|err)$/;
/** A process that runs beside a trainer. */
const HELPER =
  /^(?:launch(?:er)?|torchrun|driver|errors?|ray|vllm|sglang|server|router|nccl|debug)(?![a-z])/i;

export const isLogName = (path: string): boolean =>
  LOG_NAME.test(basename(path)) && !NOT_A_LOG.test(basename(path));

/** In the order in which they are preferred when a job has no log. */
export const METRICS_FORMATS = ["trainer_state", "tensorboard", "jsonl", "csv"] as const;

export function metricsFormatOf(path: string): (typeof METRICS_FORMATS)[number] | undefined {
  if (basename(path) === "trainer_state.json") return "trainer_state";
  if (basename(path).includes(".tfevents.")) return "tensorboard";
  if (/\.[ct]sv$/i.test(path)) return "csv";
  return /\.(?:jsonl|ndjson)$/i.test(path) ? "jsonl" : undefined;
}

/** Whether a file's end means nothing without its start. */
export const isReadWhole = (path: string): boolean =>
  /\.ipynb$/i.test(path) || ["trainer_state", "tensorboard"].includes(metricsFormatOf(path) ?? "");

/** What a file's place in torchrun's log folder says about it. */
export function placeOf(path: string): { attempt?: number; localRank?: number } {
  const [, attempt, localRank] = TORCHRUN_LOG.exec(path) ?? [];
  return attempt === undefined ? {} : { attempt: Number(attempt), localRank: Number(localRank) };
}

/** The rank that wrote a file, by its place in torchrun's log folder or by its name. */
export function rankOfFile(path: string): number | undefined {
  const [, named] = /(?<![a-z])rank[-_.]?(\d+)[^/]*(?:\/[^/]*)?$/i.exec(path) ?? [];
  return placeOf(path).localRank ?? (named === undefined ? undefined : Number(named));
}

const STDERR = /(?<=(?:^|[-_./])(?:std)?)err(?=(?:\.log|\.txt)?$)|(?<=\.)e(?=\d+$)/;

export const isStderr = (path: string): boolean => STDERR.test(path);

/** The same for files that one launch wrote for certain: its stdout and stderr, and their rotated parts. */
export function launchOf(path: string): string {
  if (TORCHRUN_LOG.test(path)) return path.replace(TORCHRUN_LOG, "/");
  return path
    .replace(ROTATION, "")
    .replace(/\.gz$/, "")
    .replace(STDERR, (name) => (name === "e" ? "o" : "out"));
}

export interface LaunchName {
  dir: string;
  /** The same for the ranks and nodes of one job. */
  ranks: string;
  /** The same for its attempts too. */
  attempts: string;
  /** The file's name without its numbers. */
  shape: string;
  /** The scheduler's. */
  jobId: string | undefined;
  isTorchrunFolder: boolean;
  isHelper: boolean;
}

export function describeName(launch: string): LaunchName {
  const isTorchrunFolder = launch.endsWith("/");
  const name = basename(launch);
  const stem = launch.replace(isTorchrunFolder ? /_\w{8}\/$/ : /\.(?:log|out|txt|stdout)$/, "");
  const ranks = stem.replace(RANK, "#");
  return {
    dir: dirname(launch),
    ranks,
    attempts: ranks.replace(ATTEMPT, ""),
    shape: name.replace(/\d+/g, "#"),
    jobId: JOB_ID.exec(name)?.slice(1).find(Boolean),
    isTorchrunFolder,
    isHelper: HELPER.test(name),
  };
}

/** Puts `attempt_10` after `attempt_9`, whatever the locale, `a.log.2` before `a.log.1` before `a.log`. */
function sortKey(path: string, isStderrFirst: boolean): string {
  const [suffix = "", part] = ROTATION.exec(path) ?? [];
  const age = part === undefined ? "~" : part.length < 4 ? String(999 - Number(part)) : part;
  return `${path
    .slice(0, path.length - suffix.length)
    .replace(STDERR, isStderrFirst ? "e" : "p")
    .replace(/\d+/g, (digits) => digits.padStart(20, "0"))}\0${age}`;
}

export function inNaturalOrder(paths: Iterable<string>, isStderrFirst = false): string[] {
  const keyed = [...paths].map((path) => ({ path, key: sortKey(path, isStderrFirst) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ path }) => path);
}
