import { writeSync, writev } from "node:fs";
import { isatty } from "node:tty";
import { quickFdOf } from "./quick-fd.js";

/** A write that takes this long has waited for the reader. */
const SLOW_WRITE_MS = 20;
const MAX_BUFFERS_PER_WRITE = 1024;
const NEWLINE = 0x0a;
const NOTE_WAITS_MS = 1000;
/** How Rich wipes a live display, before it prints above it or draws it again. */
const WIPE = /\r\x1b\[2K(?:\x1b\[1A\x1b\[2K)*/;
const ERASE_BELOW = "\x1b[J";

/**
 * Our stdout or stderr. Bytes that wait here would die with xtrain, so they are written at once where that cannot
 * block. Other writes happen on the thread pool, so a reader that has stopped holds up neither signals nor the
 * other stream.
 */
export class OutputSink {
  readonly fd: number;
  readonly isTerminal: boolean;
  readonly #onError: (code: string) => void;
  readonly #quickFd: number | undefined;
  #queue: Buffer[] = [];
  #busySinceMs = 0;
  #slowAtMs = -Infinity;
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
    this.#quickFd = quickFdOf(fd);
  }

  get busy(): boolean {
    return this.#queuedBytes > 0;
  }

  /** The reader is keeping a write waiting, or did in the last second. */
  get isBehind(): boolean {
    const nowMs = performance.now();
    return (this.busy && nowMs - this.#busySinceMs >= SLOW_WRITE_MS) || nowMs - this.#slowAtMs < 1000;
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
    const rest = idle ? bytes.subarray(this.#writeAtOnce(bytes)) : bytes;
    this.#atLineStart = bytes.at(-1) === NEWLINE;
    if (rest.length === 0) return;
    this.#queue.push(rest);
    this.#queuedBytes += rest.length;
    if (!idle) return;
    this.#busySinceMs = performance.now();
    this.#send();
  }

  /** Gives the count written. An error is left for the queued write to meet. */
  #writeAtOnce(bytes: Buffer): number {
    try {
      return this.#quickFd === undefined ? 0 : writeSync(this.#quickFd, bytes);
    } catch {
      return 0;
    }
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
      if (performance.now() - this.#busySinceMs >= SLOW_WRITE_MS) this.#slowAtMs = performance.now();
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
