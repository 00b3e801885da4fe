import { writev } from "node:fs";
import { isatty } from "node:tty";

const HIGH_WATER_BYTES = 256 * 1024;
const MAX_BUFFERS_PER_WRITE = 1024;
const NEWLINE = 0x0a;
const NOTE_WAITS_MS = 1000;
/** How Rich wipes a live display, before it prints above it or draws it again. */
const WIPE = /\r\x1b\[2K(?:\x1b\[1A\x1b\[2K)*/;
const ERASE_BELOW = "\x1b[J";

/**
 * Our stdout or stderr. Writes happen on the thread pool, so a reader that has stopped holds up neither
 * signals nor the other stream.
 */
export class OutputSink {
  readonly fd: number;
  readonly isTerminal: boolean;
  readonly #onError: (code: string) => void;
  #queue: Buffer[] = [];
  #queuedBytes = 0;
  #retryMs = 0;
  #atLineStart = true;
  #notes = "";
  #wipedAtMs = -Infinity;
  #noteTimer: NodeJS.Timeout | undefined;
  #waiting: (() => void)[] = [];
  /** Counts finished writes, to tell a slow reader from a stopped one. */
  progress = 0;
  /** The reader has gone for good, as `head` does. */
  broken = false;
  onBroken: () => void = () => {};
  /** While this holds, notes wait: the user is at a prompt, or in a pager. */
  isInUse: () => boolean = () => false;

  constructor(fd: number, onError: (code: string) => void) {
    this.fd = fd;
    this.isTerminal = isatty(fd);
    this.#onError = onError;
  }

  get busy(): boolean {
    return this.#queuedBytes > 0;
  }

  get full(): boolean {
    return this.#queuedBytes >= HIGH_WATER_BYTES;
  }

  write(bytes: Buffer): void {
    const place = this.#placeForNotes(bytes);
    if (place > 0) {
      this.#push(bytes.subarray(0, place));
      this.#atLineStart = true;
      this.writeNotes();
    }
    this.#push(bytes.subarray(place));
  }

  /** Adds a line of ours between two of the job's. A progress bar never ends its line, so the wait is short. */
  note(text: string): void {
    this.#notes += text.endsWith("\n") ? text : `${text}\n`;
    if (this.#atLineStart && !this.#isLive() && !this.isInUse()) this.writeNotes();
    else this.#noteTimer ??= setInterval(() => this.isInUse() || this.writeNotes(), NOTE_WAITS_MS);
  }

  writeNotes(): void {
    clearInterval(this.#noteTimer);
    this.#noteTimer = undefined;
    // Nested bars leave the cursor on the first of them.
    const freshLine = this.#atLineStart ? "" : this.isTerminal ? `\n${ERASE_BELOW}` : "\n";
    if (this.#notes !== "") this.#push(Buffer.from(freshLine + this.#notes));
    this.#notes = "";
  }

  async room(): Promise<void> {
    while (this.full) await this.#nextWrite();
  }

  async flushed(): Promise<void> {
    while (this.busy) await this.#nextWrite();
  }

  #isLive(): boolean {
    return performance.now() - this.#wipedAtMs < NOTE_WAITS_MS;
  }

  /** The offset at which waiting notes can go, or 0. One inside a live display would be wiped with it. */
  #placeForNotes(bytes: Buffer): number {
    const wipe = this.isTerminal ? WIPE.exec(bytes.toString("latin1")) : null;
    if (wipe) this.#wipedAtMs = performance.now();
    if (this.#notes === "" || (!wipe && this.#isLive())) return 0;
    const place = wipe ? wipe.index + wipe[0].length : bytes.lastIndexOf(NEWLINE) + 1;
    return place > 0 && !this.isInUse() ? place : 0;
  }

  #nextWrite(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #push(bytes: Buffer): void {
    if (this.broken || bytes.length === 0) return;
    const idle = !this.busy;
    this.#queue.push(bytes);
    this.#queuedBytes += bytes.length;
    this.#atLineStart = bytes.at(-1) === NEWLINE;
    if (idle) this.#send();
  }

  #send(): void {
    writev(this.fd, this.#queue.slice(0, MAX_BUFFERS_PER_WRITE), (error, written) => {
      // Any process that shares the descriptor can make it non-blocking.
      if (error?.code === "EAGAIN") {
        this.#retryMs = Math.min(this.#retryMs * 2 + 1, 50);
        setTimeout(() => this.#send(), this.#retryMs);
        return;
      }
      this.#retryMs = 0;
      this.progress++;
      // After a closed terminal or on a full disk, these bytes are lost but the job goes on.
      this.#remove(error ? this.#queuedBytes : written);
      if (this.busy) this.#send();
      if (error?.code === "EPIPE" || error?.code === "ECONNRESET") {
        this.broken = true;
        this.onBroken();
      } else if (error) this.#onError(error.code ?? error.message);
      for (const resolve of this.#waiting.splice(0)) resolve();
    });
  }

  #remove(count: number): void {
    this.#queuedBytes -= count;
    let left = count;
    this.#queue = this.#queue.flatMap((bytes) => {
      const taken = Math.min(left, bytes.length);
      left -= taken;
      return taken === bytes.length ? [] : [bytes.subarray(taken)];
    });
  }
}
