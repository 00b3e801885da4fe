import { join } from "node:path";
import { compareRanks, type JobExit, STALLS_FILE } from "@x/run-recorder/folder";
import { type EventBody, type Evidence, type RunEvent, troubleOfSignal } from "@x/train-logs";
import type { FolderState } from "./folder-state.js";

const STOP_SIGNALS = new Set(["SIGTERM", "SIGINT", "SIGQUIT"]);

interface Placing {
  place?: Omit<Evidence, "text">;
  dueMs?: number;
}

const describeExit = ({ code, signal }: JobExit): string =>
  signal ? `the job ended by ${signal}` : `the job exited with code ${code}`;

/** What the recorder of a run folder saw, as events to be placed among those of the job's lines. */
export class RecorderEvents {
  readonly #dir: string;
  readonly #seen = new Set<string>();
  /** In order of `dueMs`: each goes before the job's first event of that time or later. */
  readonly #waiting: { event: RunEvent; dueMs: number }[] = [];
  /** The latest time of the job's own events so far. */
  #passedMs = -Infinity;
  /** A restart was learnt of only after some of its output, which then went to the wrong attempt. */
  isLate = false;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** Takes what is new in the folder, except for the job's exit. */
  update(folder: FolderState): void {
    const { state, startedAtMs, endedAtMs, signals, gaps, oomKillsMs, stalls = [] } = folder;
    this.#add("launch", { type: "launch" }, startedAtMs);
    for (const { signal, atMs } of signals.filter((each) => STOP_SIGNALS.has(each.signal))) {
      const verdict = troubleOfSignal(signal, "The job");
      const body = { type: "trouble", ...verdict, weight: "sign", rank: null, localRank: null } as const;
      this.#add(`${signal} ${atMs}`, body, atMs, `xtrain received ${signal}`);
    }
    for (const { fromMs, toMs } of gaps.filter((gap) => gap.toMs !== null || state !== "running"))
      this.#add(`gap ${fromMs}`, { type: "gap", untilMs: toMs }, fromMs);
    for (const { fromMs, toMs } of (folder.waits ?? []).filter(
      (wait) => wait.toMs !== null || state !== "running",
    ))
      this.#add(`wait ${fromMs}`, { type: "gap", untilMs: toMs, isWait: true }, fromMs);

    const countedMs = endedAtMs ?? oomKillsMs?.at(-1);
    if (oomKillsMs && countedMs !== undefined) {
      const complete = endedAtMs !== null;
      const body = { type: "observation", of: "oom-kills", timesMs: oomKillsMs, complete } as const;
      const text = `the job's cgroup counted ${oomKillsMs.length > 0 ? "an" : "no"} out-of-memory kill`;
      this.#add(`oom ${countedMs} ${complete}`, body, countedMs, text);
    }
    for (const { line, record } of stalls.filter((each) => !this.#seen.has(`stall ${each.line}`))) {
      const hasStacks = record.ranks.some(({ stack }) => stack);
      const ranks = { ...compareRanks(record.ranks), ranks: record.ranks.length, hasStacks };
      const body = { type: "observation", of: "stall", step: record.step ?? null, ...ranks } as const;
      const place = { file: join(this.#dir, STALLS_FILE), line };
      this.#add(`stall ${line}`, body, Date.parse(record.at), ranks.groups[0], { place });
    }
    this.#addAttempts(folder);
  }

  #addAttempts({ attempts = [], endedAtMs }: FolderState): void {
    for (const [index, { startedAt, stop, endedAt, exit }] of attempts.entries()) {
      const [type, key] = ["observation" as const, `attempt ${index}`];
      if (index > 0) {
        this.isLate ||= !this.#seen.has(key) && this.#passedMs >= Date.parse(startedAt);
        this.#add(key, { type, of: "restart" }, Date.parse(startedAt), "xtrain restarted the job");
      }
      if (stop) {
        const { at, reason, message, quietSeconds } = stop;
        const body = { type, of: "stop", reason, message, quietSeconds } as const;
        this.#add(`${key} stop`, body, Date.parse(at), "xtrain ended the job");
      }
      if (exit && endedAt) {
        const body = {
          type,
          of: "attempt-exit",
          code: exit.code ?? null,
          signal: exit.signal ?? null,
        } as const;
        // An attempt's last lines may arrive after its exit was seen, which must still follow them.
        const next = attempts[index + 1];
        const dueMs = next ? Date.parse(next.startedAt) : (endedAtMs ?? Infinity);
        this.#add(`${key} exit`, body, Date.parse(endedAt), describeExit(exit), { dueMs });
      }
    }
  }

  /** The exit follows all of the output, whatever the times say. */
  addExit({ state, exit, endedAtMs, aliveAtMs }: FolderState): void {
    if (state === "lost") {
      const body = { type: "observation", of: "recording-stopped" } as const;
      this.#add(
        "lost",
        body,
        Math.max(aliveAtMs, this.#passedMs),
        "xtrain run died without seeing the job end",
      );
    }
    if (!exit || endedAtMs === null) return;
    this.#add("exit", { type: "exit", ...exit }, endedAtMs, describeExit(exit));
  }

  /** Moves the events up to `timeMs` to the end of `events`. */
  moveUntil(timeMs: number, events: RunEvent[]): void {
    if (timeMs < Infinity) this.#passedMs = timeMs;
    while (this.#waiting[0] && this.#waiting[0].dueMs <= timeMs)
      events.push(...this.#waiting.splice(0, 1).map(({ event }) => event));
  }

  #add(
    key: string,
    body: EventBody,
    timeMs: number,
    text = "",
    { place, dueMs = timeMs }: Placing = {},
  ): void {
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    const at = { file: join(this.#dir, "run.json"), line: 0, ...place, text };
    this.#waiting.push({ event: { ...body, at, timeMs, speaker: "" }, dueMs });
    this.#waiting.sort((a, b) => Math.sign(a.dueMs - b.dueMs) || 0);
  }
}
