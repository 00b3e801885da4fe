import { closeSync, constants, existsSync, fstatSync, openSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { decodeText, maskSecrets, printable } from "@x/user-text";
import { maskCommand } from "../secrets/mask-command.js";
import { isRecorderAlive } from "./recorder-alive.js";
import { RunFolderError } from "./run-folder-error.js";
import { type AttemptJson, type JobExit, parseRunJson, type RunJson } from "./run-json.js";

export interface RunFolder {
  /** The folder's name. */
  id: string;
  dir: string;
  outputPath: string;
  /** With secrets masked. */
  name: string | null;
  /** With secrets masked. */
  command: string[];
  cwd: string | null;
  host: string | null;
  /** The job's pid on `host`. */
  pid: number | null;
  /** lost: the recorder died without seeing the job end. */
  state: "running" | "ended" | "lost";
  startedAtMs: number;
  endedAtMs: number | null;
  /** When the recorder last saved run.json. A lost run lasted at least this long. */
  aliveAtMs: number;
  exit: JobExit | null;
  /** merged: both streams are recorded as stdout. none: the output was not recorded. */
  streams: "separate" | "merged" | "none";
  /** What xtrain received. One that was not forwarded may have reached the job directly. */
  signals: { signal: string; atMs: number; forwarded: boolean }[];
  /** What `--attach` named. */
  attached?: string[];
  /** The same in the folders of all the nodes of one job. */
  rendezvous?: string;
  droppedBytes: number;
  /** When output was dropped: silence in these spans says nothing about the job. */
  gaps: { fromMs: number; toMs: number | null }[];
  /** When the job waited for its user. */
  waits?: RunFolder["gaps"];
  /** When the cgroup counted an out-of-memory kill; null if it has no counter to read. */
  oomKillsMs: number[] | null;
  /** Each start of the command, where xtrain was allowed to end or restart it. */
  attempts?: AttemptJson[];
}

export const PROBE_FILE = "probe.jsonl";

// Several times the longest command line that a system accepts.
const MAX_RUN_JSON_BYTES = 16 * 2 ** 20;

export function isRunFolder(dir: string): boolean {
  return existsSync(join(dir, "run.json")) && existsSync(join(dir, "output.log"));
}

/** What a sidecar knows a recorded run by. The nodes of one job share the name, and the start of the id. */
export function identityOf({ id, name, rendezvous }: RunFolder): { name: string; id: string } {
  return rendezvous
    ? { name: name ?? `job-${rendezvous}`, id: `${rendezvous}/${id}` }
    : { name: name ?? id, id };
}

export function readSmallFile(path: string): Buffer {
  // Non-blocking, or a FIFO of this name would hang the open.
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile() || stats.size > MAX_RUN_JSON_BYTES) throw new Error("not a file of at most 16 MiB");
    return readFileSync(fd);
  } finally {
    closeSync(fd);
  }
}

function readRunJson(path: string, retry = true): RunJson {
  try {
    return parseRunJson(decodeText(readSmallFile(path)), printable(path));
  } catch (cause) {
    if (cause instanceof RunFolderError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    // On NFS, the recorder may replace the file between our open and our read.
    if (retry && code === "ESTALE") return readRunJson(path, false);
    throw new RunFolderError("run_unreadable", printable(`cannot read ${path}: ${message}`), { cause });
  }
}

const toSpan = ({ from, to }: { from: string; to: string | null }) => ({
  fromMs: Date.parse(from),
  toMs: to ? Date.parse(to) : null,
});

/** Throws a `RunFolderError` when run.json is missing, damaged or from a newer xtrain. */
export function readRunFolder(folder: string, { nowMs = Date.now() }: { nowMs?: number } = {}): RunFolder {
  const dir = resolve(folder);
  let json = readRunJson(join(dir, "run.json"));
  const aliveAtMs = Date.parse(json.aliveAt ?? json.startedAt);
  const running = !json.endedAt && isRecorderAlive(json.recorder, nowMs - aliveAtMs);
  // The recorder may have finished in good order since the first read.
  if (!json.endedAt && !running) json = readRunJson(join(dir, "run.json"));
  return {
    id: basename(dir),
    dir,
    outputPath: join(dir, "output.log"),
    // An earlier xtrain, or another program, may have let a secret through.
    name: json.name ? maskSecrets(json.name) : (json.name ?? null),
    command: maskCommand(json.command),
    cwd: json.cwd ?? null,
    host: json.recorder?.host ?? null,
    pid: json.pid ?? null,
    state: json.endedAt ? "ended" : running ? "running" : "lost",
    startedAtMs: Date.parse(json.startedAt),
    endedAtMs: json.endedAt ? Date.parse(json.endedAt) : null,
    aliveAtMs,
    exit: json.exit ? { code: json.exit.code ?? null, signal: json.exit.signal ?? null } : null,
    streams: json.streams ?? "separate",
    signals: (json.signals ?? []).map(({ signal, at, forwarded }) => ({
      signal,
      atMs: Date.parse(at),
      forwarded: forwarded === true,
    })),
    oomKillsMs: json.oomKills?.map((at) => Date.parse(at)) ?? null,
    ...(json.attached && { attached: json.attached }),
    ...(json.rendezvous && { rendezvous: json.rendezvous }),
    ...(json.attempts && { attempts: json.attempts }),
    droppedBytes: json.droppedBytes ?? 0,
    gaps: (json.gaps ?? []).map(toSpan),
    ...(json.waits && { waits: json.waits.map(toSpan) }),
  };
}
