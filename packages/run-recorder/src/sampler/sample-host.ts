import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { settlesWithin } from "../clock.js";
import { readStat } from "../inspect/find-ranks.js";
import { probedRanks } from "../probe/probed-ranks.js";
import { describeLaunch } from "./describe-launch.js";
import { createGpuReader } from "./read-gpus.js";
import { availableBytes, freeBytes, onePerDisk, readUsage } from "./read-host.js";

export interface SamplerOptions {
  probeDir: string;
  startedAtMs: number;
  /** Folders that the job may write to. */
  folders: readonly string[];
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  onRecord(record: { type: string } & Record<string, unknown>): void;
}

/** Samples are a sixtieth of the run's age apart, within these bounds. */
const [MIN_GAP_MS, MAX_GAP_MS] = [1000, 10_000];
const DISK_LIMIT_MS = 2000;
/** /proc counts 100 ticks a second. */
const TICK_MS = 10;

/** Samples the ranks, the node and its GPUs until told to stop. A disk may hang, so give it a process that can be killed. */
export async function sampleHost({
  probeDir,
  startedAtMs,
  folders,
  env,
  signal,
  onRecord,
}: SamplerOptions): Promise<void> {
  const describe = async (folder: string) =>
    onRecord({ type: "settings", values: await describeLaunch(env, folder) });
  const launch = describe(".");
  /** A job may change folder, or name a script in another repository. */
  let isCodeDescribed = false;
  const readGpus = createGpuReader(env);
  let cpu = new Map<number, { ticks: number; atMs: number }>();
  let asking: Promise<unknown> | undefined;

  async function readRanks(): Promise<object[]> {
    const before = cpu;
    cpu = new Map();
    const ranks = (await probedRanks(probeDir)).map(async ({ rank, pid, folder }) => {
      if (!isCodeDescribed) void launch.then(() => describe(folder));
      isCodeDescribed = true;
      const [ticks, atMs, last] = [(await readStat(pid))?.cpuTicks, performance.now(), before.get(pid)];
      if (ticks === undefined) return { rank };
      cpu.set(pid, { ticks, atMs });
      const cpuPercent = last && Math.round((100 * TICK_MS * (ticks - last.ticks)) / (atMs - last.atMs));
      return { rank, cpuPercent, ...(await readUsage(pid)) };
    });
    return Promise.all(ranks);
  }

  /** A disk that has not answered is not asked again, or its calls would take all of Node's threads. */
  async function readDisks(): Promise<object[]> {
    const disks: object[] = [];
    asking ??= (async () => {
      for (const path of await onePerDisk(folders)) disks.push({ path, freeBytes: await freeBytes(path) });
      asking = undefined;
    })();
    await settlesWithin(DISK_LIMIT_MS, asking);
    return disks;
  }

  while (!signal.aborted) {
    const [ranks, gpus] = await Promise.all([readRanks(), readGpus()]);
    const ageMs = Date.now() - startedAtMs;
    if (ranks.length + gpus.length > 0) {
      const [available, shmFreeBytes, disks] = await Promise.all([
        availableBytes(),
        freeBytes("/dev/shm"),
        readDisks(),
      ]);
      const seconds = Math.round(ageMs / 100) / 10;
      onRecord({
        type: "sample",
        host: hostname(),
        seconds,
        availableBytes: available,
        shmFreeBytes,
        disks,
        ranks,
        gpus,
      });
    }
    await sleep(Math.min(Math.max(MIN_GAP_MS, ageMs / 60), MAX_GAP_MS), undefined, { ref: false });
  }
}
