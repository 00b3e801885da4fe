import { type Stats, statSync } from "node:fs";
import { describeName, inNaturalOrder, isStderr, placeOf } from "./file-names.js";
import type { Launch } from "./same-job.js";
import { type Outline, skim } from "./skim.js";

interface Skimmed {
  outline: Outline;
  isStderrFirst: boolean;
  size: number;
  writtenMs: number;
}

/** A growing log is skimmed again after this long, or sooner while it has shown few steps. */
const SKIM_AGAIN_MS = 30_000;
const FEW_STEPS = 8;

const UNREAD: Outline = {
  isTraining: true,
  trainer: null,
  status: "unknown",
  failure: null,
  steps: undefined,
  curve: undefined,
  printed: undefined,
  hasTimedSteps: false,
};

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Skims launches, and keeps what it saw until their files change. */
export class SkimCache {
  #before = new Map<string, Skimmed>();
  #skimmed = new Map<string, Skimmed>();
  /** How many it has read. */
  skims = 0;

  /** Forgets the launches that were not asked for since the last call. */
  prune(): void {
    [this.#before, this.#skimmed] = [this.#skimmed, new Map()];
  }

  /** A launch that `isAlone` is one job whatever it holds, and is not read. */
  launchOf(key: string, paths: string[], isAlone: boolean): Launch {
    const stats = paths.flatMap((path) => statOf(path) ?? []).filter((each) => each.isFile());
    const size = stats.reduce((sum, each) => sum + each.size, 0);
    const writtenMs = stats.reduce((latest, each) => Math.max(latest, each.mtimeMs), 0);
    const bornMs = stats.reduce((first, each) => Math.min(first, each.birthtimeMs), Infinity);
    let known = this.#before.get(key);
    const hasChanged = known?.size !== size || known.writtenMs !== writtenMs;
    const isKnownWell = known && size > known.size && (known.outline.curve?.values.size ?? 0) >= FEW_STEPS;
    if (!known || (hasChanged && !(isKnownWell && Date.now() - known.writtenMs < SKIM_AGAIN_MS))) {
      const firstRank = paths.filter((path) => !placeOf(path).localRank && statOf(path)?.isFile());
      const some = firstRank.length > 4 ? [...firstRank.slice(0, 2), ...firstRank.slice(-2)] : firstRank;
      // With no clock, stdout and stderr are read one after the other. Progress bars on stderr give the records
      // on stdout their steps, but an error that ended the job must come last.
      const stderr = paths.length > 1 ? skim(some.filter(isStderr).slice(-1)) : UNREAD;
      const isStderrFirst = stderr.steps !== undefined && stderr.status !== "failed";
      const outline = isAlone ? UNREAD : skim(inNaturalOrder(some, isStderrFirst));
      this.skims++;
      known = { outline, isStderrFirst, size, writtenMs };
    }
    if (known.outline !== UNREAD) this.#skimmed.set(key, known);
    // A copy that keeps its old time of writing is made after it.
    const createdMs = bornMs > 0 && bornMs <= writtenMs ? bornMs : undefined;
    const ordered = known.isStderrFirst ? inNaturalOrder(paths, true) : paths;
    return {
      ...known.outline,
      paths: ordered,
      name: describeName(key),
      createdMs,
      writtenMs,
      fromStep: known.outline.steps?.from ?? 0,
    };
  }
}
