import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { pathOfFd } from "../capture/terminal/terminal-readers.js";
import { readProc } from "../inspect/find-ranks.js";
import {
  bytesMovedBy,
  hasProc,
  type ListedProcess,
  listWithPs,
  pidsInProc,
  readProcess,
} from "./list-processes.js";

const POLL_MS = 100;
/** A process may take minutes to leave a driver or a network disk. */
const LEAVE_MS = 5 * 60_000;
const MARK = "XTRAIN_ATTEMPT_ID";

/** Totals since the attempt began. They never fall. */
export interface TreeUsage {
  cpuSeconds: number;
  movedBytes: number;
}

type Member = ListedProcess & { movedBytes: number };

/**
 * The processes of one attempt, and no others. A process group will not do: the job shares ours, and so the
 * user's pipeline's, and torchrun's workers leave it. A member is the command, a child of a member, or a
 * process that inherited the attempt's mark or its pipes, which finds those that were orphaned between two looks.
 */
export class ProcessTree {
  /** To be added to the job's environment. */
  readonly mark: Record<string, string> = { [MARK]: randomBytes(12).toString("hex") };
  /** Undefined where the system does not tell. */
  usage: TreeUsage | undefined;
  readonly #hasProc: boolean;
  #members = new Map<number, Member>();
  /** Pids that were not the job's at the last look. On a large node, reading them all each time would cost. */
  #strangers = new Set<number>();
  #pipeNames: readonly string[] = [];
  #looking: Promise<void> = Promise.resolve();
  #root: { pid: number; started?: string | undefined } | undefined;

  constructor(useProc: boolean = hasProc()) {
    this.#hasProc = useProc;
    if (useProc) this.usage = { cpuSeconds: 0, movedBytes: 0 };
  }

  /** Whether the command's own process was stopped at the last look, by a signal or a debugger. */
  get isPaused(): boolean {
    return /[Tt]/.test(this.#members.get(this.#root?.pid ?? 0)?.state ?? "");
  }

  /** Whether any process was waiting in the kernel at the last look, as for a disk. */
  get isInKernel(): boolean {
    return [...this.#members.values()].some(({ state }) => state === "D");
  }

  /** Whether any process was on a core, or waiting for one, at the last look. */
  get isRunnable(): boolean {
    return [...this.#members.values()].some(({ state }) => state === "R");
  }

  /** Call it as soon as the command has started. */
  adopt(pid: number, pipeNames: readonly string[] = []): void {
    this.#pipeNames = pipeNames;
    const take = (root: ListedProcess | undefined) => {
      this.#root = { pid, started: root?.started };
      if (root) this.#members.set(pid, { ...root, movedBytes: 0 });
    };
    if (this.#hasProc) take(readProcess(pid));
    else
      this.#looking = listWithPs().then(
        (all) => take(all.find((each) => each.pid === pid)),
        () => {},
      );
  }

  /** Follows the tree. Call it often: a child that clears its environment is known only by its parent. */
  look({ isThorough = false }: { isThorough?: boolean } = {}): Promise<void> {
    const looking = this.#looking.then(() => this.#look(isThorough));
    this.#looking = looking.catch(() => {});
    return looking;
  }

  /** SIGTERM, then after `graceMs` SIGKILL. Resolves, once all have gone, to the pids that would not. */
  async end(graceMs: number, onForce: (count: number) => void): Promise<number[]> {
    await this.look({ isThorough: true });
    if (graceMs > 0) {
      this.#signal("SIGTERM");
      // A stopped process cannot act on SIGTERM.
      this.#signal("SIGCONT");
      if (await this.#emptiesWithin(graceMs, () => {})) return [];
      onForce(this.#members.size);
    }
    await this.#emptiesWithin(LEAVE_MS, () => this.#signal("SIGKILL"));
    return [...this.#members.keys()];
  }

  /** It counts polls, not time, so that a spell under Ctrl-Z does not use up the grace period. */
  async #emptiesWithin(limitMs: number, eachPoll: () => void): Promise<boolean> {
    for (let waitedMs = 0; waitedMs < limitMs && this.#members.size > 0; waitedMs += POLL_MS) {
      eachPoll();
      await sleep(POLL_MS);
      await this.look();
      // The last to go may have left a child.
      if (this.#members.size === 0) await this.look({ isThorough: true });
    }
    return this.#members.size === 0;
  }

  async #look(isThorough: boolean): Promise<void> {
    if (!this.#hasProc) return this.#keep(await listWithPs());
    const pids = pidsInProc();
    const unknown = pids.filter((pid) => isThorough || !this.#strangers.has(pid));
    const listed = unknown.flatMap((pid) => readProcess(pid) ?? []);
    const entry = `${MARK}=${this.mark[MARK]}`;
    for (const each of listed) {
      const isOlder = Number(each.started) < Number(this.#root?.started ?? 0);
      if (isOlder || this.#members.has(each.pid) || this.#members.has(each.parent)) continue;
      const printsHere = [1, 2].some((fd) => this.#pipeNames.includes(pathOfFd(each.pid, fd) ?? ""));
      if (printsHere || (await readProc(each.pid, "environ")).split("\0").includes(entry))
        this.#members.set(each.pid, { ...each, movedBytes: 0 });
    }
    this.#keep(listed);
    this.#strangers = new Set(pids.filter((pid) => !this.#members.has(pid)));
  }

  #keep(listed: readonly ListedProcess[]): void {
    const before = this.#members;
    const kept = new Set(listed.filter(({ pid, started }) => before.get(pid)?.started === started));
    const others = listed.filter((each) => !kept.has(each));
    for (const { pid } of kept) for (const each of others) if (each.parent === pid) kept.add(each);
    this.#members = new Map();
    for (const each of kept) {
      const last = before.get(each.pid);
      // Reading a stuck process's counts may wait for it.
      const movedBytes = this.usage && each.state !== "D" ? bytesMovedBy(each.pid) : (last?.movedBytes ?? 0);
      this.#members.set(each.pid, { ...each, movedBytes });
      if (!this.usage) continue;
      this.usage.cpuSeconds += Math.max(0, (each.cpuSeconds ?? 0) - (last?.cpuSeconds ?? 0));
      this.usage.movedBytes += Math.max(0, movedBytes - (last?.movedBytes ?? 0));
    }
  }

  #signal(signal: NodeJS.Signals): void {
    for (const { pid, started } of this.#members.values()) {
      try {
        if (!this.#hasProc || readProcess(pid)?.started === started) process.kill(pid, signal);
      } catch {
        // It has just ended, or is another user's. One that stays is reported.
      }
    }
  }
}
