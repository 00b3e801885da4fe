import { spawnSync } from "node:child_process";
import { systemEnv } from "../../system-env.js";

/** Runs `stty` on a terminal, which Node cannot do itself. Gives what it printed, or undefined if it failed. */
export function stty(fd: number, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync("stty", args, {
    env: systemEnv(),
    stdio: [fd, "pipe", "ignore"],
    encoding: "latin1",
  });
  return status === 0 ? stdout.trim() : undefined;
}
