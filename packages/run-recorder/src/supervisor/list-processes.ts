import { execFile } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { promisify } from "node:util";
import { systemEnv } from "../system-env.js";

export interface ListedProcess {
  pid: number;
  parent: number;
  /** Tells it from a later process with the same pid. */
  started: string;
  /** The kernel's letter for it. */
  state: string;
  /** Its own and its ended children's. Only /proc tells. */
  cpuSeconds?: number;
}

const TICKS_PER_SECOND = 100;

/** A /proc may be another pid namespace's, and its numbers are then other processes' here. */
export function hasProc(): boolean {
  try {
    return readlinkSync("/proc/self") === String(process.pid);
  } catch {
    return false;
  }
}

export const pidsInProc = (): number[] => readdirSync("/proc").map(Number).filter(Number.isInteger);

/** Undefined for a process that has ended. One whose threads are still letting go of a GPU has not. */
export function readProcess(pid: number): ListedProcess | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    // The name, in brackets, may hold anything.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state = "", parent] = fields;
    if (/[ZX]/.test(state) && Number(fields[17]) <= 1) return undefined;
    const ticks = fields.slice(11, 15).reduce((sum, each) => sum + Number(each), 0);
    return {
      pid,
      parent: Number(parent),
      started: fields[19] ?? "",
      state,
      cpuSeconds: ticks / TICKS_PER_SECOND,
    };
  } catch {
    return undefined;
  }
}

/** The bytes that a process has read and written, through any file or pipe. */
export function bytesMovedBy(pid: number): number {
  try {
    const io = readFileSync(`/proc/${pid}/io`, "latin1");
    const counts = io.matchAll(/^(?:rchar|wchar|read_bytes): (\d+)/gm);
    return [...counts].reduce((sum, [, count]) => sum + Number(count), 0);
  } catch {
    return 0;
  }
}

/** The living processes, for a system with no /proc. */
export async function listWithPs(): Promise<ListedProcess[]> {
  const columns = ["pid", "ppid", "state", "lstart"].flatMap((name) => ["-o", `${name}=`]);
  const options = { env: systemEnv(), maxBuffer: 2 ** 26, timeout: 10_000 };
  const { stdout } = await promisify(execFile)("ps", ["-A", ...columns], options);
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +([^Z\s])\S* +(.+)$/gm)].map(
    ([, pid, parent, state = "", started = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      started,
      state,
    }),
  );
}
