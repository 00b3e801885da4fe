import { closeSync, readSync } from "node:fs";
import { maskRecord } from "./mask-record.js";
import { type ProbeFolder, removeProbeFolder } from "./probe-folder.js";

/** A FIFO that is polled wakes nobody when a rank writes, which keeps that write cheap. It holds 64 kB. */
const [BUSY_POLL_MS, QUIET_POLL_MS] = [10, 100];
const BUSY_BYTES = 4096;
const MAX_READS = 64;
const MAX_RECORD_CHARS = 4 * 2 ** 20;
const FRAME = /^(\d+)([ +])/;

/** Takes the frames of all the job's Python processes, and the sampler's records, and gives whole, masked lines. */
export class ProbeChannel {
  readonly #folder: ProbeFolder;
  readonly #secrets: readonly string[];
  readonly #write: (lines: Buffer) => void;
  readonly #buffer = Buffer.allocUnsafe(2 ** 16);
  /** The start of a record that takes several frames, by pid. */
  readonly #begun = new Map<string, string>();
  /** A job with no torch and no GPU gets no file, so until one shows, the run's own records wait here. */
  #held: string[] | undefined = [];
  #rest = "";
  #timer: NodeJS.Timeout | undefined;

  constructor(folder: ProbeFolder, secrets: readonly string[], write: (lines: Buffer) => void) {
    this.#folder = folder;
    this.#secrets = secrets;
    this.#write = write;
    this.#poll();
  }

  /** Adds a record of xtrain's own. */
  add(record: { type: string }): void {
    if (!this.#timer) return;
    const line = JSON.stringify({ probe: 1, ...record, time: Date.now() / 1000 });
    if (this.#held && record.type !== "sample") this.#held.push(line);
    else this.#send([line]);
  }

  /** Takes what has been sent so far. */
  flush(): void {
    this.#read();
  }

  /** Takes what is left. A process that outlives the job finds the probe gone. */
  close(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#read();
    closeSync(this.#folder.fd);
    removeProbeFolder(this.#folder.dir);
  }

  #poll(): void {
    this.#timer = setTimeout(
      () => this.#poll(),
      this.#read() > BUSY_BYTES ? BUSY_POLL_MS : QUIET_POLL_MS,
    ).unref();
  }

  #read(): number {
    let text = "";
    try {
      for (let reads = 0; reads < MAX_READS; reads++)
        text += this.#buffer.toString("latin1", 0, readSync(this.#folder.fd, this.#buffer));
    } catch {
      // It is empty.
    }
    const frames = (this.#rest + text).split("\n");
    this.#rest = (frames.pop() as string).slice(0, MAX_RECORD_CHARS);
    this.#send(frames.flatMap((frame) => this.#join(frame) ?? []));
    return text.length;
  }

  #join(frame: string): string | undefined {
    const [head, pid = "", more] = FRAME.exec(frame) ?? [];
    if (!head) return undefined;
    const record = (this.#begun.get(pid) ?? "") + frame.slice(head.length);
    this.#begun.delete(pid);
    if (more === " ") return record;
    this.#begun.set(pid, record.slice(0, MAX_RECORD_CHARS));
    return undefined;
  }

  #send(records: string[]): void {
    if (records.length === 0) return;
    const lines = [...(this.#held ?? []), ...records].flatMap(
      (line) => maskRecord(line, this.#secrets) ?? [],
    );
    this.#held = undefined;
    if (lines.length > 0) this.#write(Buffer.from(`${lines.join("\n")}\n`));
  }
}
