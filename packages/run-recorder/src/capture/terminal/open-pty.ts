import { closeSync, constants, openSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { stty } from "./stty.js";

export interface Pty {
  /** Every child inherits it, so close it before the job starts. */
  master: number;
  slave: number;
  path: string;
  /** As `stty -g` prints them. */
  modes: string;
}

/** The library's own `spawn` would put the job in a new session, away from the user's terminal. */
interface Native {
  open(columns: number, rows: number): { master: number; slave: number; pty: string };
}

/** Opens a pseudo-terminal that passes bytes on as they are written. Throws if there is none to be had. */
export function openPty({ columns, rows }: { columns: number; rows: number }): Pty {
  // While the last file that Node looked at is a FIFO, `require` does not follow links such as pnpm's.
  statSync("/");
  const { native }: { native: Native } = createRequire(import.meta.url)("@lydell/node-pty");
  const { master, slave: inheritable, pty: path } = native.open(columns, rows);
  try {
    // The real terminal turns \n into \r\n, so this one must not.
    const modes = stty(inheritable, "-opost") === undefined ? undefined : stty(inheritable, "-g");
    if (modes === undefined) throw new Error("stty failed");
    return { master, slave: openSync(path, constants.O_RDWR | constants.O_NOCTTY), path, modes };
  } catch (error) {
    closeSync(master);
    throw error;
  } finally {
    closeSync(inheritable);
  }
}
