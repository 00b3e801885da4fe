import { closeSync } from "node:fs";
import { Keeper } from "./keeper.js";
import type { Fifo } from "./make-fifos.js";
import type { OutputSink } from "./output-sink.js";
import { PipeCopier, type Tap } from "./pipe-copier.js";
import { followSize } from "./terminal/follow-size.js";
import { FullScreen } from "./terminal/full-screen.js";
import type { Pty } from "./terminal/open-pty.js";

// Workers and `tee` often end a moment after the job. Their last words belong in the record.
const STRAGGLER_MS = 200;
// A pty's bytes have one more process to pass, which may have to wait for a core.
const PTY_STRAGGLER_MS = 1000;

/** One of the job's outputs: job -> (pty -> keeper ->) FIFO -> xtrain -> sink. */
export class Channel {
  readonly #fifo: Fifo;
  readonly #sink: OutputSink;
  readonly #keeper: Keeper;
  readonly #pty: Pty | undefined;
  #copier: PipeCopier | undefined;
  #screen: FullScreen | undefined;
  #stopFollowing: (() => void) | undefined;

  constructor(fifo: Fifo, sink: OutputSink, pty: Pty | undefined, scratchDir: string | undefined) {
    this.#fifo = fifo;
    this.#sink = sink;
    this.#keeper = new Keeper({
      destination: sink.fd,
      fifoRead: fifo.keeperFd,
      pty: pty && { master: pty.master, fifoWrite: fifo.writeFd },
      scratchDir,
    });
    closeSync(fifo.keeperFd);
    if (!pty) return;
    closeSync(pty.master);
    if (!this.#keeper.hasStarted) {
      closeSync(pty.slave);
      return;
    }
    closeSync(fifo.writeFd);
    this.#pty = pty;
    this.#stopFollowing = followSize(sink.fd, pty.slave);
  }

  get jobFd(): number {
    return this.#pty?.slave ?? this.#fifo.writeFd;
  }

  get ptyPath(): string | undefined {
    return this.#pty?.path;
  }

  get isFullScreen(): boolean {
    return this.#screen?.isOn ?? false;
  }

  /** Call it once the job holds its end. */
  start(tap: Tap, isRead: (path: string) => boolean): void {
    const pty = this.#pty;
    if (pty) this.#screen = new FullScreen(this.#sink.fd, pty, this.#keeper, () => isRead(pty.path));
    else closeSync(this.#fifo.writeFd);
    const pass: Tap = (bytes) => {
      this.#screen?.see(bytes);
      this.#sink.write(bytes);
      return tap(bytes);
    };
    this.#copier = new PipeCopier(this.#fifo, this.#sink, pass, () => this.#keeper.quit());
  }

  async drain(): Promise<void> {
    this.#stopFollowing?.();
    this.#screen?.close();
    this.#screen = undefined;
    if (this.#pty) closeSync(this.#pty.slave);
    await this.#copier?.drain(this.#pty ? PTY_STRAGGLER_MS : STRAGGLER_MS);
  }

  /** Once the sink is flushed: leaves what a process that outlives the job still prints to the keeper. */
  handOff(): void {
    this.#copier?.close();
    this.#keeper.takeOver();
  }
}
