import { closeSync, constants, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { StackFrame } from "../folder/stalls-file.js";
import { readStat } from "../inspect/find-ranks.js";
import type { ProbedRank } from "./probed-ranks.js";

const POLL_MS = 20;
/** The dump has no last line, so it is over when nothing more has come for so many polls. */
const QUIET_POLLS = 25;
const MAX_POLLS = 150;
const MAX_FRAMES = 64;
const FIFO_BYTES = 1 << 20;

/** faulthandler writes what is not ASCII as Python's escapes. */
const decode = (text: string): string =>
  text.replace(/\\(?:x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5})/g, (code) =>
    String.fromCodePoint(Number.parseInt(code.slice(2), 16)),
  );

/** One thread's frames in what Python's faulthandler wrote, innermost first. */
export function framesOf(dump: string, thread: string): StackFrame[] {
  const own = dump.split(/^Thread 0x0*/m).findLast((part) => part.startsWith(`${thread} `));
  return [...(own ?? "").matchAll(/^ {2}File "(.*)", line (\d+) in (.*)$/gm)]
    .map(([, file = "", line, name = ""]) => ({
      file: decode(file),
      line: Number(line),
      function: decode(name),
    }))
    .filter(({ file }) => !file.includes("/xtrain_probe/"))
    .slice(0, MAX_FRAMES);
}

/**
 * The stack of a rank that holds the GIL, or none. Reading the rank's FIFO lets its timer walk the frames, as
 * held_gil.py explains, so call this only for a rank whose probe has not answered for seconds.
 */
export async function heldStack(dir: string, { pid, thread }: ProbedRank): Promise<StackFrame[]> {
  // A stopped rank would find its FIFO empty as it resumed.
  if (!/^[RSD]$/.test((await readStat(pid))?.state ?? "")) return [];
  const buffer = Buffer.alloc(FIFO_BYTES);
  let [dump, fd] = ["", -1];
  try {
    fd = openSync(join(dir, `${pid}.held`), constants.O_RDONLY | constants.O_NONBLOCK);
    for (let [polls, quiet] = [0, 0]; polls < MAX_POLLS && quiet < QUIET_POLLS; polls++) {
      const text = readReady(fd, buffer);
      // Zeros only fill the FIFO. More of them mean that the probe has got the GIL, and has set its timer again.
      if (polls > 0 && text.includes("\0")) break;
      dump += text.replaceAll("\0", "");
      quiet = text ? 0 : quiet + 1;
      await sleep(POLL_MS);
    }
  } catch {
    // The rank has no timer of ours.
  } finally {
    if (fd >= 0) closeSync(fd);
  }
  return framesOf(dump, thread);
}

function readReady(fd: number, buffer: Buffer): string {
  try {
    return buffer.toString("latin1", 0, readSync(fd, buffer));
  } catch {
    return "";
  }
}
