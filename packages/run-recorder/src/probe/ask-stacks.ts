import { appendFile, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RankSnapshot, StackFrame } from "../folder/stalls-file.js";
import { heldStack } from "./held-stack.js";
import type { ProbedRank } from "./probed-ranks.js";

export type Answer = Pick<RankSnapshot, "collective"> & { stack: StackFrame[] };

const POLL_MS = 100;
/** A rank that holds the GIL cannot answer. Its timer has fired by the end of this wait. */
const WAIT_MS = 5000;

async function answerOf(dir: string, rank: ProbedRank, question: number): Promise<Answer | undefined> {
  for (let waitedMs = 0; waitedMs < WAIT_MS; waitedMs += POLL_MS) {
    await sleep(POLL_MS);
    const answer = JSON.parse(
      (await readFile(join(dir, `${rank.pid}.stack`), "utf8").catch(() => "")) || "{}",
    );
    if (answer.question === question && answer.stack.length > 0)
      return { stack: answer.stack, collective: answer.collective ?? undefined };
  }
  const stack = await heldStack(dir, rank);
  return stack.length > 0 ? { stack } : undefined;
}

/** Asks the probe in each rank where it is, by making a file longer. A rank that does not answer is left out. */
export async function askStacks(dir: string, ranks: readonly ProbedRank[]): Promise<Map<number, Answer>> {
  const answers = new Map<number, Answer>();
  try {
    await appendFile(join(dir, "ask"), "?");
    const { size } = await stat(join(dir, "ask"));
    await Promise.all(
      ranks.map(async (rank) => {
        const answer = await answerOf(dir, rank, size);
        if (answer) answers.set(rank.pid, answer);
      }),
    );
  } catch {
    // The job has ended, and its folder is gone.
  }
  return answers;
}
