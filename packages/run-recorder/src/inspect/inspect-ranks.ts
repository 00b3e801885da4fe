import { setTimeout as sleep } from "node:timers/promises";
import type { RankSnapshot } from "../folder/stalls-file.js";
import { askStacks } from "../probe/ask-stacks.js";
import { probedRanks } from "../probe/probed-ranks.js";
import { envSecrets, maskValues } from "../secrets/env-secrets.js";
import { findRanks, readStat } from "./find-ranks.js";
import { quoteOwnLine, takeStack } from "./take-stack.js";

export interface Inspection {
  ranks: RankSnapshot[];
  /** Why some rank has no stack. */
  problem: string | undefined;
}

const SAMPLE_MS = 500;
/** /proc counts 100 ticks a second, whatever the kernel's own rate. */
const TICK_MS = 10;
const STACKS_AT_ONCE = 4;

/** Looks at the ranks of a running job, without stopping or signalling them. Without /proc, it finds only those that the probe is in. */
export async function inspectRanks(
  jobPid: number,
  env: NodeJS.ProcessEnv,
  probeDir?: string,
): Promise<Inspection> {
  const probed = probeDir ? await probedRanks(probeDir) : [];
  const asking = probeDir && probed.length > 0 ? askStacks(probeDir, probed) : undefined;
  const byVariables = await findRanks(jobPid);
  // A rank that mp.spawn or Ray started has no variables, and one that is still starting has no probe.
  const found =
    byVariables.length >= probed.length
      ? byVariables
      : probed.map(({ rank, localRank, pid }) => ({ rank, localRank, pid }));
  const sample = () => Promise.all(found.map(({ pid }) => readStat(pid)));
  const before = await sample();
  const fromMs = performance.now();
  await sleep(SAMPLE_MS);
  const after = await sample();
  const ticks = (performance.now() - fromMs) / TICK_MS;
  const ranks = found.flatMap((rank, at): RankSnapshot[] => {
    const [first, last] = [before[at], after[at]];
    if (!first || !last) return process.platform === "linux" ? [] : [{ ...rank, state: "S", cpuPercent: 0 }];
    const cpuPercent = Math.max(0, Math.round((100 * (last.cpuTicks - first.cpuTicks)) / ticks));
    return [{ ...rank, state: last.state, cpuPercent }];
  });

  const answers = await asking;
  for (const rank of ranks) {
    const answer = answers?.get(rank.pid);
    if (!answer) continue;
    Object.assign(rank, JSON.parse(maskValues(JSON.stringify(answer), envSecrets(env))));
    await quoteOwnLine(rank.stack ?? [], rank.pid, env);
  }

  let problem: string | undefined;
  const queue = ranks.filter(({ stack }) => !stack).values();
  const takeStacks = async () => {
    for (const rank of queue) {
      const result = await takeStack(rank.pid, env);
      if ("stack" in result) rank.stack = result.stack;
      else problem ??= result.problem;
    }
  };
  await Promise.all(Array.from({ length: STACKS_AT_ONCE }, takeStacks));
  return { ranks, problem };
}
