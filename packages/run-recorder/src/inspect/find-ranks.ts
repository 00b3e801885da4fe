import { readdir, readFile, readlink } from "node:fs/promises";
import { basename } from "node:path";
import { settlesWithin } from "../clock.js";

export interface ProcessStat {
  pid: number;
  parent: number;
  state: string;
  cpuTicks: number;
}

export interface RankProcess {
  rank: number;
  localRank: number;
  pid: number;
}

const READ_LIMIT_MS = 2000;

/** Reading a process's memory waits on a lock that a stuck process may hold. */
export async function readProc(pid: number, name: string): Promise<string> {
  const text = readFile(`/proc/${pid}/${name}`, "latin1").catch(() => "");
  return (await settlesWithin(READ_LIMIT_MS, text)) ? text : "";
}

export async function readStat(pid: number): Promise<ProcessStat | undefined> {
  const text = await readProc(pid, "stat");
  // The name, in brackets, may hold anything.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const [state, parent] = fields;
  if (!state) return undefined;
  return { pid, parent: Number(parent), state, cpuTicks: Number(fields[11]) + Number(fields[12]) };
}

/** Nothing else is kept of the environment, which holds secrets. */
async function rankOf(pid: number): Promise<(RankProcess & { identity: string }) | undefined> {
  const environment = (await readProc(pid, "environ")).split("\0");
  const [rank = "", localRank = "", runId] = ["RANK=", "LOCAL_RANK=", "TORCHELASTIC_RUN_ID="].map((name) =>
    environment.find((entry) => entry.startsWith(name))?.slice(name.length),
  );
  if (!/^\d{1,7}$/.test(rank) || !/^\d{1,7}$/.test(localRank)) return undefined;
  return { pid, rank: Number(rank), localRank: Number(localRank), identity: `${rank} ${localRank} ${runId}` };
}

const isPython = async (pid: number): Promise<boolean> =>
  basename(await readlink(`/proc/${pid}/exe`).catch(() => "")).startsWith("python");

/** The process of each rank under `jobPid`. Loader workers inherit their rank's variables, and are left out. */
export async function findRanks(jobPid: number): Promise<RankProcess[]> {
  const children = new Map<number, number[]>();
  for (const name of await readdir("/proc").catch(() => [])) {
    const stat = /^\d+$/.test(name) ? await readStat(Number(name)) : undefined;
    if (stat) children.set(stat.parent, [...(children.get(stat.parent) ?? []), stat.pid]);
  }

  /** A rank may be started by a shell script. */
  async function firstPython(pid: number): Promise<number | undefined> {
    const queue = [pid];
    for (const each of queue) {
      if (await isPython(each)) return each;
      queue.push(...(children.get(each) ?? []));
    }
    return undefined;
  }

  async function visit(pid: number, inherited: string | undefined): Promise<RankProcess[]> {
    const own = await rankOf(pid);
    const identity = own?.identity ?? inherited;
    const below = await Promise.all((children.get(pid) ?? []).map((child) => visit(child, identity)));
    // A launcher may have been given a RANK of its own by the scheduler.
    if (!own || own.identity === inherited || below.flat().length > 0) return below.flat();
    return [{ rank: own.rank, localRank: own.localRank, pid: (await firstPython(pid)) ?? pid }];
  }
  return (await visit(jobPid, undefined)).sort((a, b) => a.rank - b.rank);
}
