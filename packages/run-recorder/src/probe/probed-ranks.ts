import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

export interface ProbedRank {
  rank: number;
  localRank: number;
  pid: number;
  /** The id of its training thread, in hexadecimal. */
  thread: string;
  /** Where its code is. */
  folder: string;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The living processes that have told the probe's folder that they train. */
export async function probedRanks(probeDir: string): Promise<ProbedRank[]> {
  const pids = (await readdir(probeDir).catch(() => []))
    .filter((name) => /^\d+\.rank$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .filter(isAlive)
    .sort((a, b) => a - b);
  const byRank = new Map<number, ProbedRank>();
  for (const pid of pids) {
    try {
      const { rank, localRank, thread, folder } = JSON.parse(
        await readFile(join(probeDir, `${pid}.rank`), "utf8"),
      );
      // A launcher may have been given a rank too, and starts before the process that it passes it on to.
      byRank.set(rank ?? 0, { rank: rank ?? 0, localRank: localRank ?? 0, pid, thread, folder });
    } catch {
      // It is being written.
    }
  }
  return [...byRank.values()].sort((a, b) => a.rank - b.rank);
}
