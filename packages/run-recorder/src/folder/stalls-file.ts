import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "@x/user-text";
import * as z from "zod/mini";
import { readSmallFile } from "./read-run-folder.js";
import { count, time } from "./run-json.js";

export const STALLS_FILE = "stalls.jsonl";

export interface StackFrame {
  file: string;
  line: number;
  function: string;
  /** The line of code, with secrets masked. Only the frames that a report quotes have it. */
  code?: string;
}

export interface RankSnapshot {
  rank: number;
  localRank: number;
  pid: number;
  /** The kernel's letter for it, as `ps` shows. */
  state: string;
  /** Of one core, over a moment. */
  cpuPercent: number;
  /** The main thread's Python stack, innermost first. */
  stack?: StackFrame[];
  /** By torch's flight recorder: the oldest collective that it has not finished, or else its latest. */
  collective?: { name: string; group: string; number: number; isDone: boolean } | undefined;
}

/** One line of stalls.jsonl. docs/reference/run.md describes each field. */
export interface StallRecord {
  formatVersion: 1;
  at: string;
  step: number | null;
  ranks: RankSnapshot[];
}

const schema = z.lazy(() => {
  const frame = z.object({
    file: z.string(),
    line: count(),
    function: z.string(),
    code: z.nullish(z.string()),
  });
  const rank = z.object({
    rank: count(),
    localRank: count(),
    pid: count(),
    state: z.string(),
    cpuPercent: count(),
    stack: z.nullish(z.array(frame)),
    collective: z.nullish(
      z.object({ name: z.string(), group: z.string(), number: count(), isDone: z.boolean() }),
    ),
  });
  return z.object({
    formatVersion: z.literal(1),
    at: time(),
    step: z.nullish(count()),
    ranks: z.array(rank),
  });
});

export function saveStall(dir: string, record: StallRecord): void {
  appendFileSync(join(dir, STALLS_FILE), `${JSON.stringify(record)}\n`, { mode: 0o600 });
}

/** The run is still worth a report without them, so what is missing, torn or newer is passed over. */
export function readStalls(dir: string): { line: number; record: StallRecord }[] {
  let lines: string[];
  try {
    lines = decodeText(readSmallFile(join(dir, STALLS_FILE))).split("\n");
  } catch {
    return [];
  }
  return lines.flatMap((source, index) => {
    try {
      const record = JSON.parse(source);
      return schema.safeParse(record).success ? { line: index + 1, record } : [];
    } catch {
      return [];
    }
  });
}
