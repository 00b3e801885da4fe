import { closeSync, fstatSync } from "node:fs";
import { isatty } from "node:tty";
import type { OutputStream } from "../folder/encode-records.js";
import { type Fifo, makeFifos } from "./make-fifos.js";
import { OutputSink } from "./output-sink.js";
import { PipeCopier } from "./pipe-copier.js";

function shareDestination(): boolean {
  const [out, err] = [fstatSync(1, { bigint: true }), fstatSync(2, { bigint: true })];
  // Order means nothing to /dev/null, so the record may as well keep the streams apart.
  if (out.isCharacterDevice() && !isatty(1)) return false;
  return out.dev === err.dev && out.ino === err.ino && out.ino !== 0n;
}

/** Node makes an inherited pipe non-blocking, which slows us and fails others that write to it. */
function restoreBlocking(): void {
  for (const stream of [process.stdout, process.stderr]) {
    (stream as { _handle?: { setBlocking?(on: boolean): void } })._handle?.setBlocking?.(true);
  }
}

/** The way from the job's stdout and stderr to ours. */
export class PassThrough {
  /** merged: both go to one place, where only one shared pipe can keep their order. */
  readonly streams: "separate" | "merged" | "none";
  readonly stderr: OutputSink;
  readonly #sinks: OutputSink[];
  readonly #fifos: Fifo[];
  #copiers: PipeCopier[] = [];

  constructor(onError: (stream: OutputStream, code: string) => void) {
    restoreBlocking();
    const merged = shareDestination();
    const stdout = new OutputSink(1, (code) => onError("stdout", code));
    this.stderr = merged ? stdout : new OutputSink(2, (code) => onError("stderr", code));
    this.#sinks = merged ? [stdout] : [stdout, this.stderr];
    this.#fifos = makeFifos(this.#sinks.length);
    this.streams = this.#fifos.length === 0 ? "none" : merged ? "merged" : "separate";
  }

  /** With no FIFOs, the job gets our own descriptors: better unrecorded than on a socket. */
  get jobFds(): { stdout: number; stderr: number } {
    return { stdout: this.#fifos[0]?.writeFd ?? 1, stderr: this.#fifos.at(-1)?.writeFd ?? 2 };
  }

  get busy(): boolean {
    return this.#sinks.some((sink) => sink.busy);
  }

  get full(): boolean {
    return this.#sinks.some((sink) => sink.full);
  }

  get progress(): number {
    return this.#sinks.reduce((sum, sink) => sum + sink.progress, 0);
  }

  /** Call it once the job holds its ends. */
  start(tap: (stream: OutputStream, bytes: Buffer) => Promise<void> | undefined): void {
    this.#copiers = this.#sinks.flatMap((sink, at) => {
      const fifo = this.#fifos[at];
      if (!fifo) return [];
      closeSync(fifo.writeFd);
      return new PipeCopier(fifo, sink, (bytes) => tap(at === 0 ? "stdout" : "stderr", bytes));
    });
  }

  async drain(): Promise<void> {
    await Promise.all(this.#copiers.map((copier) => copier.drain()));
  }

  async finish(): Promise<void> {
    this.stderr.writeNotes();
    await Promise.all(
      this.#sinks.map(async (sink, at) => {
        await sink.flushed();
        this.#copiers[at]?.handOff(at + 1);
      }),
    );
  }
}
