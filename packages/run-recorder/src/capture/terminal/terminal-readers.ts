import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/** Linux's numbers for read and readv, and for select and pselect6. */
const CALLS: Partial<Record<string, { read: number[]; select: number[] }>> = {
  x64: { read: [0, 19], select: [23, 270] },
  arm64: { read: [63, 65], select: [72] },
};

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const pathOfFd = (pid: number, fd: number): string | undefined =>
  attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`));

/** Asks Linux which files the job's processes are blocked on. Only an ancestor of theirs is sure to be told. */
export class TerminalReaders {
  readonly #jobPid: number;
  /** Remembered, so that a look costs little on a node with thousands of processes. */
  #parents = new Map<number, number>();

  constructor(jobPid: number) {
    this.#jobPid = jobPid;
  }

  /** Whether a thread waits for input from one of `paths` and nothing else. Undefined if the system does not tell. */
  isReading(paths: readonly string[], threads: "main" | "any"): boolean | undefined {
    const calls = CALLS[process.arch];
    let isKnown = false;
    for (const pid of calls ? this.#jobPids() : []) {
      const tasks = threads === "main" ? [pid] : (attempt(() => readdirSync(`/proc/${pid}/task`)) ?? []);
      for (const task of tasks) {
        const text = attempt(() => readFileSync(`/proc/${pid}/task/${task}/syscall`, "latin1"));
        if (!text) continue;
        isKnown = true;
        const [call = Number.NaN, first] = text.split(" ", 2).map(Number);
        // select's first argument is its highest descriptor plus 1. readline waits for a key that way.
        const fd = calls?.read.includes(call) ? first : calls?.select.includes(call) && first === 1 ? 0 : -1;
        if (fd !== undefined && fd >= 0 && paths.includes(pathOfFd(pid, fd) ?? "")) return true;
      }
    }
    return isKnown ? false : undefined;
  }

  #jobPids(): number[] {
    const pids = (attempt(() => readdirSync("/proc")) ?? []).map(Number).filter(Number.isInteger);
    this.#parents = new Map(pids.map((pid) => [pid, this.#parents.get(pid) ?? parentOf(pid)]));
    const job = new Set([this.#jobPid]);
    for (let size = 0; size < job.size; ) {
      size = job.size;
      for (const [pid, parent] of this.#parents) if (job.has(parent)) job.add(pid);
    }
    return [...job];
  }
}

function parentOf(pid: number): number {
  const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, "latin1")) ?? "";
  return Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ")[1]);
}
