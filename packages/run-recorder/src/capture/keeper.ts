import { spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { systemEnv } from "../system-env.js";

// Its descriptors: 0 our orders, 1 the destination, 3 the FIFO, and with a pty, 2 its master and 4 the FIFO's other end.
// It ignores every signal but SIGPIPE (13) and SIGCHLD (17 or 20), since a scheduler signals all of a job's processes.
// A pager that would get no more keys is told to quit, as it does when it loses a real terminal.
// A closed reader kills the last `cat` by SIGPIPE, and the job learns of it. A closed terminal must not.
const SCRIPT = `exec 5<&2 2>/dev/null
n=0
while [ $((n += 1)) -le 64 ]; do case $n in 13|17|20) ;; *) command trap '' $n;; esac; done
if [ "$1" ]; then cat <&5 >&4 3<&- & exec 4>&-; fi
while read -r order text; do
  case $order in quit) exit;; go) set --; break;; type) printf "$text" >&5;; modes) modes=$text;; esac
done
[ -z "$modes" ] || { stty "$modes" <&1; printf q >&5; }
exec <&3 3<&- 5<&-
cat; [ $? -gt 128 ] || cat >/dev/null
[ -z "$2" ] || exec rm -rf -- "$2"`;

export interface KeeperOptions {
  destination: number;
  fifoRead: number;
  /** What the job writes to this pty is copied into the FIFO. */
  pty?: { master: number; fifoWrite: number } | undefined;
  /** Removed after the last copy, if xtrain has died. */
  scratchDir: string | undefined;
}

/**
 * An idle shell that holds the read end of one of the job's outputs. When xtrain has gone, however that came
 * about, the shell copies the output to its destination, and it ends with the last process that writes there.
 */
export class Keeper {
  readonly #orders: Writable | undefined;

  constructor({ destination, fifoRead, pty, scratchDir = "" }: KeeperOptions) {
    // In a session of its own, it is neither stopped with xtrain's process group nor killed with it.
    const shell = spawn("/bin/sh", ["-c", SCRIPT, "xtrain-keeper", pty ? "pty" : "", scratchDir], {
      cwd: "/",
      env: systemEnv(),
      detached: true,
      // Node makes a child's first three descriptors blocking, as `cat` needs the master to be.
      stdio: ["pipe", destination, pty?.master ?? "ignore", fifoRead, pty?.fifoWrite ?? "ignore"],
    }).on("error", () => {});
    shell.unref();
    if (shell.pid !== undefined) this.#orders = shell.stdin?.on("error", () => {});
  }

  get hasStarted(): boolean {
    return this.#orders !== undefined;
  }

  /** Sends keys to whoever reads the pty. */
  type(keys: Buffer): void {
    this.#orders?.write(`type ${[...keys].map((byte) => `\\${byte.toString(8)}`).join("")}\n`);
  }

  /** The modes, from `stty -g`, to give the destination if xtrain dies. Empty for none. */
  restoreModes(modes: string): void {
    this.#orders?.write(`modes ${modes}\n`);
  }

  takeOver(): void {
    this.#orders?.end("go\n");
  }

  quit(): void {
    this.#orders?.end("quit\n");
  }
}
