import { existsSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isTorn } from "./is-torn.js";
import type { Save } from "./save-log.js";

export interface Checkpoint {
  path: string;
  step: number | undefined;
}

export interface CheckpointSearch {
  saves: readonly Save[];
  /** Folders that the job was told to save in. */
  folders: readonly string[];
  /** Look nowhere but in `folders`. */
  isOnlyThere: boolean;
  cwd: string;
  /** What was written before the run may be another experiment's. */
  sinceMs: number;
  /** Checkpoints from this step on hold a NaN. */
  badStep: number | undefined;
}

const STEP_NAME = /(?:^|[-_.])(?:checkpoint|ckpt|(?:global_?)?step|iter(?:ation)?)[-_=]?(\d{1,15})(?!\d)/i;
const CHECKPOINT_FILE = /\.(?:pt|pth|ckpt|tar)$/;
const ONLY_WEIGHTS = /(?:\.safetensors|(?:_model|training_args)\.bin)$/;
/** The name of what is still being written. */
const TEMPORARY = /^(?:\.|te?mp[-_.])|[-_.](?:te?mp|part(?:ial)?|incomplete)(?=\.\w+$|$)/;
/** Written last: by the Trainer, and by torch.distributed.checkpoint. */
const LAST_FILES = ["trainer_state.json", ".metadata"];
/** Beside the checkpoints, these name the latest whole one: Megatron's and verl's, and DeepSpeed's. */
const TRACKERS = ["latest_checkpointed_iteration.txt", "latest"];
/** A file system's clock is coarser than ours. */
const CLOCK_SLACK_MS = 1000;

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const statOf = (path: string): Stats | undefined => attempt(() => statSync(path));
const childrenOf = (dir: string): string[] =>
  attempt(() => readdirSync(dir).map((name) => join(dir, name))) ?? [];

function stepNamed(path: string): number | undefined {
  const digits = STEP_NAME.exec(basename(path))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

const isStepFolder = (path: string): boolean =>
  stepNamed(path) !== undefined && statOf(path)?.isDirectory() === true;

function filesOf(path: string, depth = 0): { path: string; stats: Stats }[] {
  const stats = statOf(path);
  if (stats?.isDirectory())
    return depth < 3 ? childrenOf(path).flatMap((child) => filesOf(child, depth + 1)) : [];
  return stats?.isFile() ? [{ path, stats }] : [];
}

/** The checkpoints that a path which the job saved to stands for: those in it, the one that it is in, or itself. */
function checkpointsAt(given: string): string[] {
  const renamed = join(dirname(given), basename(given).replace(TEMPORARY, ""));
  const path = existsSync(given) ? given : renamed;
  const inside = childrenOf(path).filter(isStepFolder);
  if (inside.length > 0) return inside;
  const folder = dirname(path);
  const isPart = stepNamed(path) === undefined && /\d$/.test(folder) && isStepFolder(folder);
  return [isPart ? folder : path];
}

/** Whether its trainer has marked it as whole; undefined for a layout that has no such mark. */
function isMarkedWhole(path: string, step: number | undefined): boolean | undefined {
  if (LAST_FILES.some((name) => existsSync(join(path, name)))) return true;
  const tracked = TRACKERS.map((name) => attempt(() => readFileSync(join(dirname(path), name), "utf8"))).find(
    Boolean,
  );
  const latest = /^\D*(\d+)\s*$/.exec(tracked ?? "")?.[1];
  if (latest !== undefined && step !== undefined) return step <= Number(latest);
  const isSibling = (other: string) => LAST_FILES.some((name) => existsSync(join(other, name)));
  const isMarkDue =
    (step !== undefined && childrenOf(dirname(path)).filter(isStepFolder).some(isSibling)) ||
    childrenOf(path).some((file) => /\.distcp$|\/training_args\.bin$/.test(file));
  return isMarkDue ? false : undefined;
}

/** The complete checkpoints that this run wrote, the best first. */
export function* findCheckpoints(search: CheckpointSearch): Generator<Checkpoint> {
  const { saves, folders, isOnlyThere, cwd, sinceMs, badStep } = search;
  /** Each with the latest save that wrote to it. */
  const found = new Map<string, Save | undefined>();
  for (const folder of folders) {
    const isCheckpoint = (path: string) => isStepFolder(path) || (isOnlyThere && CHECKPOINT_FILE.test(path));
    for (const path of childrenOf(resolve(cwd, folder)).filter(isCheckpoint)) found.set(path, undefined);
  }
  const latestSaves = new Map(
    saves.flatMap((save) => save.paths.map((path) => [resolve(cwd, path), save] as const)),
  );
  for (const [given, save] of latestSaves) {
    for (const path of checkpointsAt(given)) {
      const isInFolders = folders.some((folder) => path.startsWith(`${resolve(cwd, folder)}/`));
      // A folder that holds the job itself is no checkpoint.
      if ((isOnlyThere && !isInFolders) || `${cwd}/`.startsWith(`${path}/`)) continue;
      const isInside = dirname(path) === given;
      if (!isInside || stepNamed(path) === save.step) found.set(path, save);
      else if (!found.has(path)) found.set(path, undefined);
    }
  }

  // Beside a trainer's own folders, a single file is something else, such as the final weights.
  const isFresh = (path: string) => (statOf(path)?.mtimeMs ?? 0) >= sinceMs - CLOCK_SLACK_MS;
  const hasFolders = [...found.keys()].some((path) => isStepFolder(path) && isFresh(path));
  const candidates = [...found]
    .filter(([path]) => (hasFolders ? isStepFolder(path) : !ONLY_WEIGHTS.test(path)))
    .map(([path, save]) => {
      const files = filesOf(path);
      const writtenMs = files.reduce((latest, { stats }) => Math.max(latest, stats.mtimeMs), -Infinity);
      const bytes = files.reduce((sum, { stats }) => sum + stats.size, 0);
      return { path, save, files, writtenMs, bytes, step: stepNamed(path) ?? save?.step };
    })
    .filter(({ path, writtenMs }) => writtenMs >= sinceMs - CLOCK_SLACK_MS && !TEMPORARY.test(basename(path)))
    // Of the files of one step, the largest holds the optimizer too.
    .sort(
      (a, b) =>
        (b.step ?? -1) - (a.step ?? -1) ||
        (a.step === undefined ? b.writtenMs - a.writtenMs : b.bytes - a.bytes),
    );
  for (const [place, { path, save, files, step }] of candidates.entries()) {
    if (badStep !== undefined && (step ?? Infinity) >= badStep) continue;
    const isFile = files[0]?.path === path;
    // With no mark, a folder is whole once its save has ended, or a later one has begun.
    const hasEnded =
      (save?.isDone ?? isFile) ||
      candidates.slice(0, place).some((later) => (later.step ?? -1) > (step ?? Infinity));
    if (
      ((isFile ? undefined : isMarkedWhole(path, step)) ?? hasEnded) &&
      !files.some((file) => isTorn(file.path))
    )
      yield { path, step };
  }
}
