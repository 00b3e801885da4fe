import { randomBytes } from "node:crypto";
import { ownIdentity } from "../folder/recorder-alive.js";
import {
  type AttemptJson,
  FORMAT_VERSION,
  type JobExit,
  type JobStop,
  type RunJson,
} from "../folder/run-json.js";
import type { ReceivedSignal } from "../job/signal-relay.js";

// run.json is rewritten whole, so its lists must not grow with the job.
const MAX_ENTRIES = 100;

const stamp = (timeMs: number) => new Date(timeMs).toISOString();

/** Such as `20260102-030405-9f3a1c`: ids sort by UTC time, and differ between nodes that share a disk. */
export function newRunId(startedAtMs: number): string {
  const time = stamp(startedAtMs).slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${time}-${randomBytes(3).toString("hex")}`;
}

function noteSpan(spans: NonNullable<RunJson["gaps"]>, isOn: boolean, atMs: number): void {
  const last = spans.at(-1);
  if (last?.to === null) last.to = isOn ? null : stamp(atMs);
  else if (isOn && last && spans.length >= MAX_ENTRIES) last.to = null;
  else if (isOn) spans.push({ from: stamp(atMs), to: null });
}

type Launch = Pick<RunJson, "command" | "name" | "cwd" | "pid" | "streams" | "attached" | "rendezvous"> & {
  startedAtMs: number;
};

/** What run.json says, kept up to date in memory. */
export class RunJournal {
  readonly #json: RunJson;
  readonly #signals: NonNullable<RunJson["signals"]> = [];
  readonly #gaps: NonNullable<RunJson["gaps"]> = [];
  #oomKills = 0;

  constructor({ startedAtMs, ...launch }: Launch) {
    this.#json = {
      formatVersion: FORMAT_VERSION,
      ...launch,
      recorder: ownIdentity(),
      startedAt: stamp(startedAtMs),
      endedAt: null,
      exit: null,
      signals: this.#signals,
      gaps: this.#gaps,
    };
  }

  noteSignal({ signal, atMs, forwarded }: ReceivedSignal): void {
    this.#signals.push({ signal, at: stamp(atMs), forwarded });
    if (this.#signals.length > MAX_ENTRIES) this.#signals.shift();
  }

  noteDropping(dropping: boolean, atMs: number): void {
    noteSpan(this.#gaps, dropping, atMs);
  }

  noteWaiting(waiting: boolean, atMs: number): void {
    this.#json.waits ??= [];
    noteSpan(this.#json.waits, waiting, atMs);
  }

  /** Takes the cgroup's count since the launch, and returns whether it has risen. */
  noteOomKills(count: number | undefined, atMs: number): boolean {
    if (count === undefined) return false;
    this.#json.oomKills ??= [];
    if (count <= this.#oomKills) return false;
    this.#oomKills = count;
    this.#json.oomKills = [...this.#json.oomKills.slice(1 - MAX_ENTRIES), stamp(atMs)];
    return true;
  }

  noteAttempt(pid: number, atMs: number, checkpoint?: string): void {
    this.#json.pid = pid;
    this.#json.attempts = [...(this.#json.attempts ?? []), { startedAt: stamp(atMs), checkpoint }];
  }

  noteStop(stop: JobStop, atMs: number): void {
    this.#addToAttempt({ stop: { at: stamp(atMs), ...stop } });
  }

  noteAttemptEnd(exit: JobExit, atMs: number): void {
    this.#addToAttempt({ endedAt: stamp(atMs), exit });
  }

  noteDecision(decision: string): void {
    this.#addToAttempt({ decision });
  }

  #addToAttempt(fields: Partial<AttemptJson>): void {
    Object.assign(this.#json.attempts?.at(-1) ?? {}, fields);
  }

  noteEnd(exit: JobExit, atMs: number): void {
    Object.assign(this.#json, { exit, endedAt: stamp(atMs) });
  }

  text(nowMs: number, droppedBytes: number): string {
    return `${JSON.stringify({ ...this.#json, droppedBytes, aliveAt: stamp(nowMs) }, null, 2)}\n`;
  }
}
