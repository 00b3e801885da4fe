import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import { settlesWithin } from "../clock.js";
import type { OutputStream } from "../folder/encode-records.js";
import { FRAME_KINDS, HEADER_BYTES, spawnWriter, type WriterReply } from "./writer-process.js";

/** Unless it is `live`, silence in output.log says nothing about the job. Only `stopped` is final. */
export type RecordingState = "live" | "delayed" | "dropping" | "stopped";

const MAX_BACKLOG_BYTES = 16 * 2 ** 20;
const FRAME_OVERHEAD_BYTES = 256;
// A burst can outrun a healthy disk, so the job may be held back: this long in all, and 1% of its time.
const HOLD_BUDGET_MS = 10_000;
const PATIENCE_MS = 2000;
const FLUSH_IDLE_MS = 5000;
const FLUSH_MAX_MS = 30_000;

export interface WriterEvents {
  /** run.json and output.log exist. */
  onReady(): void;
  onState(state: RecordingState): void;
  /** Called with a few words on what went wrong, perhaps many times. */
  onProblem(problem: string): void;
}

/** Feeds the writer process through a bounded backlog, and counts what does not reach the disk. */
export class FolderWriter {
  droppedBytes = 0;
  ready = false;
  state: RecordingState = "live";
  readonly #events: WriterEvents;
  readonly #process: ChildProcess;
  readonly #watchdog: NodeJS.Timeout;
  readonly #startedAt = performance.now();
  readonly #backlog = { frames: 0, bytes: 0 };
  readonly #trouble = { stopped: false, overflowing: false, failing: false, silentTicks: 0 };
  readonly #waiting: (() => void)[] = [];
  #heldMs = 0;
  #probeBacklogBytes = 0;

  constructor(dir: string, events: WriterEvents) {
    this.#events = events;
    this.#process = spawnWriter(dir)
      .on("error", (error) => this.#stop(`its writer did not start: ${error.message}`))
      .on("close", () => this.#stop("its writer was killed"));
    this.#process.stdin?.on("error", () => {});
    if (this.#process.stdout) {
      createInterface(this.#process.stdout).on("line", (line) => {
        if (line.startsWith('{"what"')) this.#replied(JSON.parse(line));
      });
    }
    // Ticks, not times, so that a spell under Ctrl-Z does not count against the disk.
    this.#watchdog = setInterval(() => {
      if (this.#backlog.frames > 0) this.#trouble.silentTicks++;
      this.#updateState();
    }, 500).unref();
  }

  /** Returns a promise when the caller should pause until it resolves. */
  append(stream: OutputStream, timeMs: number, bytes: Buffer): Promise<void> | undefined {
    if (this.#trouble.stopped || this.#trouble.overflowing) {
      this.droppedBytes += bytes.length;
      if (!this.#trouble.stopped) this.#events.onProblem("the disk cannot keep up");
      return undefined;
    }
    this.#backlog.bytes += bytes.length;
    this.#send(FRAME_KINDS[stream], timeMs, bytes);
    return this.#load() > MAX_BACKLOG_BYTES ? this.#hold() : undefined;
  }

  /** Appends to probe.jsonl. The job is never held back for it, so a disk that is far behind gets none. */
  appendProbe(lines: Buffer): void {
    if (this.#trouble.stopped) return;
    if (this.#probeBacklogBytes > MAX_BACKLOG_BYTES) {
      this.#events.onProblem("the disk cannot keep up");
      return;
    }
    this.#probeBacklogBytes += lines.length;
    this.#send(FRAME_KINDS.probe, 0, lines);
  }

  /** Replaces run.json once all earlier output is written. */
  save(json: string): void {
    if (!this.#trouble.stopped) this.#send(FRAME_KINDS.json, 0, Buffer.from(json));
  }

  /** Saves `finalJson()` last. Resolves to false if the disk took too long and the writer was left at it. */
  async close(finalJson: () => string): Promise<boolean> {
    // Output goes first, so that the count of dropped bytes is final.
    const drained = await this.flush();
    this.save(finalJson());
    const flushed = drained && (await this.flush());
    this.#trouble.stopped = true;
    clearInterval(this.#watchdog);
    await settlesWithin(PATIENCE_MS, new Promise((sent) => this.#process.stdin?.end(() => sent(true))));
    this.#process.stdin?.destroy();
    this.#process.stdout?.destroy();
    this.#process.unref();
    return flushed;
  }

  #load(): number {
    return this.#backlog.bytes + this.#backlog.frames * FRAME_OVERHEAD_BYTES;
  }

  #send(kind: number, timeMs: number, bytes: Buffer): void {
    const header = Buffer.allocUnsafe(HEADER_BYTES);
    header.writeUInt8(kind, 0);
    header.writeDoubleLE(timeMs, 1);
    header.writeUInt32LE(bytes.length, 9);
    this.#backlog.frames++;
    const { stdin } = this.#process;
    stdin?.cork();
    stdin?.write(header);
    stdin?.write(bytes);
    stdin?.uncork();
  }

  #nextReply(limitMs: number): Promise<boolean> {
    return settlesWithin(limitMs, new Promise<void>((resolve) => this.#waiting.push(resolve)));
  }

  async #hold(): Promise<void> {
    while (this.#load() > MAX_BACKLOG_BYTES && !this.#trouble.overflowing) {
      const from = performance.now();
      const affordable = this.#heldMs < HOLD_BUDGET_MS + (from - this.#startedAt) / 100;
      if (!affordable || !(await this.#nextReply(PATIENCE_MS))) this.#trouble.overflowing = true;
      this.#heldMs += performance.now() - from;
    }
    this.#updateState();
  }

  /** Resolves to whether all so far is on the disk. */
  async flush(): Promise<boolean> {
    const deadline = performance.now() + FLUSH_MAX_MS;
    while (this.#backlog.frames > 0) {
      if (performance.now() > deadline || !(await this.#nextReply(FLUSH_IDLE_MS))) return false;
    }
    return true;
  }

  #replied({ what, frames, bytes, error }: WriterReply): void {
    if (this.#trouble.stopped) return;
    if (what === "folder") {
      this.#stop(`the folder cannot be made (${error})`);
      return;
    }
    this.#backlog.frames -= frames;
    if (what === "probe") this.#probeBacklogBytes -= bytes;
    else this.#backlog.bytes -= bytes;
    this.#trouble.silentTicks = 0;
    if (this.#load() < MAX_BACKLOG_BYTES / 2) this.#trouble.overflowing = false;
    if (what === "output") this.#trouble.failing = error !== undefined;
    if (error) {
      if (what !== "probe") this.droppedBytes += bytes;
      this.#events.onProblem(error === "ENOSPC" ? "the disk is full" : `a write failed (${error})`);
    } else if (what === "json" && !this.ready) {
      this.ready = true;
      this.#events.onReady();
    }
    this.#updateState();
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #stop(problem: string): void {
    if (this.#trouble.stopped) return;
    this.#trouble.stopped = true;
    this.droppedBytes += this.#backlog.bytes;
    Object.assign(this.#backlog, { frames: 0, bytes: 0 });
    this.#events.onProblem(problem);
    this.#updateState();
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #updateState(): void {
    const { stopped, overflowing, failing, silentTicks } = this.#trouble;
    let state: RecordingState = silentTicks > 2 ? "delayed" : "live";
    if (overflowing || failing) state = "dropping";
    if (stopped) state = "stopped";
    if (state === this.state) return;
    this.state = state;
    this.#events.onState(state);
  }
}
