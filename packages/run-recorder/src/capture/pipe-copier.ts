import { closeSync, openSync, readSync } from "node:fs";
import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Fifo, READ_NOW } from "./make-fifos.js";
import type { OutputSink } from "./output-sink.js";

// The most that a pipe can be made to hold, so one read empties it.
const READ_BYTES = 2 ** 20;
// What a slow reader has yet to take is safer in the job's pipe, which outlives xtrain. A pipe takes a page whole.
const SLOW_READ_BYTES = 4096;

/** Takes one arrival. It returns a promise to ask for a pause until that resolves. */
export type Tap = (bytes: Buffer) => Promise<void> | undefined;

/** Reads one of the job's pipes, no faster than its sink and its tap take the bytes. */
export class PipeCopier {
  readonly #fifo: Fifo;
  readonly #sink: OutputSink;
  readonly #tap: Tap;
  readonly #onEnd: () => void;
  readonly #buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  readonly #socket: Socket;
  #open = true;
  #releaseTimer: NodeJS.Timeout | undefined;

  /** `onEnd`: the pipe has no writer left, or the sink no reader. */
  constructor(fifo: Fifo, sink: OutputSink, tap: Tap, onEnd: () => void) {
    this.#fifo = fifo;
    this.#sink = sink;
    this.#tap = tap;
    this.#onEnd = onEnd;
    // With `onread` the socket holds no bytes of its own, so none are lost when it is destroyed.
    const page = this.#buffer.subarray(0, SLOW_READ_BYTES);
    const buffer = () => (sink.isBehind ? page : this.#buffer);
    const onread = { buffer, callback: (count: number) => this.#arrived(count) };
    const options = { fd: fifo.pollFd, readable: true, writable: false, onread };
    this.#socket = new Socket(options).on("error", () => {});
    sink.onBroken = () => this.#breakPipe();
  }

  /** After the job's exit: takes all that it wrote, without waiting for the sink or for a grandchild. */
  async drain(stragglerMs: number): Promise<void> {
    this.#socket.destroy();
    const deadline = performance.now() + stragglerMs;
    // The job's own bytes come first, and no more than this many can be on their way.
    let ownBytes = READ_BYTES;
    do {
      const count = ownBytes > 0 || !this.#sink.busy ? this.#readOnce() : 0;
      ownBytes -= count;
      if (count === 0 && this.#open) await sleep(2);
    } while (this.#open && performance.now() < deadline);
    clearInterval(this.#releaseTimer);
  }

  close(): void {
    this.#socket.destroy();
    if (!this.#open) return;
    this.#open = false;
    closeSync(this.#fifo.tailFd);
  }

  #pass(count: number): Promise<void> | undefined {
    return this.#tap(Buffer.from(this.#buffer.subarray(0, count)));
  }

  #arrived(count: number): boolean {
    const pause = this.#pass(count);
    if (!pause && !this.#sink.busy) return true;
    void Promise.all([pause, this.#sink.flushed()]).then(() => {
      if (!this.#socket.destroyed) this.#socket.resume();
    });
    return false;
  }

  #readOnce(): number {
    if (!this.#open) return 0;
    let count = 0;
    try {
      count = readSync(this.#fifo.tailFd, this.#buffer);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EAGAIN") return 0;
    }
    if (count === 0) this.#end();
    else void this.#pass(count);
    return count;
  }

  /** Gives the job the broken pipe that it would have had without us. */
  #breakPipe(): void {
    this.#end();
    const { pathFd } = this.#fifo;
    if (pathFd === undefined) return;
    // Unlike a nameless pipe, a FIFO with no reader makes `>/dev/stdout` wait. A passing reader frees it.
    this.#releaseTimer = setInterval(() => {
      try {
        closeSync(openSync(`/proc/self/fd/${pathFd}`, READ_NOW));
      } catch {
        // With no /proc, there is no /dev/stdout to wait on either.
      }
    }, 100).unref();
  }

  #end(): void {
    if (this.#open) this.#onEnd();
    this.close();
  }
}
