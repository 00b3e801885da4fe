import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemEnv } from "../system-env.js";

/** The open ends of one FIFO, whose name is already gone. */
export interface Fifo {
  /** Blocking, for the job. */
  writeFd: number;
  /** For the event loop, which closes it. */
  pollFd: number;
  /** For the last reads. */
  tailFd: number;
  /** Blocking, for whoever takes over from us. */
  keeperFd: number;
  /** On Linux, a handle that is neither reader nor writer, through which the FIFO can be opened again. */
  pathFd: number | undefined;
}

export const READ_NOW: number = constants.O_RDONLY | constants.O_NONBLOCK;
const O_PATH = 0o10000000;

function makeIn(parent: string, count: number): Fifo[] {
  const dir = mkdtempSync(join(parent, "xtrain-"));
  try {
    const paths = Array.from({ length: count }, (_, at) => join(dir, `pipe${at}`));
    execFileSync("mkfifo", ["-m", "600", ...paths], { env: systemEnv(), stdio: "ignore", timeout: 10_000 });
    return paths.map((path) => ({
      // Readers first, or the writer's open would wait for one.
      pollFd: openSync(path, READ_NOW),
      tailFd: openSync(path, READ_NOW),
      writeFd: openSync(path, constants.O_WRONLY),
      keeperFd: openSync(path, constants.O_RDONLY),
      pathFd: process.platform === "linux" ? openSync(path, O_PATH) : undefined,
    }));
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Node's own "pipes" are sockets, on which opening /dev/stdout fails. Gives none if none can be made. */
export function makeFifos(count: number): Fifo[] {
  // Memory first: it is seldom full and never hangs, while TMPDIR on a cluster may be a network disk.
  for (const parent of new Set(["/dev/shm", "/tmp", tmpdir()])) {
    try {
      return makeIn(parent, count);
    } catch {
      // Try the next place.
    }
  }
  return [];
}
