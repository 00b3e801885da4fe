import { compareRanks, saveStall } from "@x/run-recorder/folder";
import { inspectRanks } from "@x/run-recorder/inspect";

export interface WatchedJob {
  dir: string;
  pid: number;
  probeDir: string | undefined;
}

/** A job that stalls at every save must not fill its folder with stacks. */
const MAX_SAVED = 50;
let saved = 0;

/** Takes a look at a stalled job's ranks and saves it. Gives the lines to show, and never rejects. */
export async function lookAtRanks(
  { dir, pid, probeDir }: WatchedJob,
  step: number | null,
  { isLast = false }: { isLast?: boolean } = {},
): Promise<string[]> {
  const at = new Date().toISOString();
  const lines: string[] = [];
  try {
    const { ranks, problem } = await inspectRanks(pid, process.env, probeDir);
    if (ranks.length === 0) return [];
    const { oddRank, groups, mismatch } = compareRanks(ranks);
    lines.push(oddRank === null ? "the ranks on this node:" : `rank ${oddRank} is the odd one out:`);
    lines.push(...[...groups, ...(problem ? [problem] : [])].map((line) => `  ${line}`));
    if (mismatch)
      lines.push(`  These are different collectives (${mismatch.join(" and ")}), so none can finish.`);
    if (saved++ < MAX_SAVED || isLast) saveStall(dir, { formatVersion: 1, at, step, ranks });
  } catch (error) {
    lines.push(`what the ranks are doing was not saved: ${(error as Error).message}`);
  }
  return lines;
}
