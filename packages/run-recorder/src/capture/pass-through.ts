import { fstatSync } from "node:fs";
import { isatty } from "node:tty";
import type { OutputStream } from "../folder/encode-records.js";
import { Channel } from "./channel.js";
import { makeFifos } from "./make-fifos.js";
import { OutputSink } from "./output-sink.js";
import { openPty, type Pty } from "./terminal/open-pty.js";
import { pathOfFd, TerminalReaders } from "./terminal/terminal-readers.js";
import { UserWait } from "./terminal/user-wait.js";

const WAIT_POLL_MS = 250;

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

export interface PassThroughOptions {
  /** May be called many times for one kind, but never before the constructor has returned. */
  onTrouble(kind: string, message: string): void;
  /** Called when the job begins, and ceases, to wait for its user. */
  onWaiting(isWaiting: boolean): void;
  scratchDir: string | undefined;
}

/**
 * The way from the job's stdout and stderr to ours. Where ours is a terminal, the job's is a pty. Its stdin and
 * controlling terminal stay the real ones, so that typing, job control and signals need nothing from us.
 */
export class PassThrough {
  /** merged: both go to one place, where only one shared pipe can keep their order. */
  readonly streams: "separate" | "merged" | "none";
  readonly stderr: OutputSink;
  /** What /proc calls the pipes that the job prints to. A pty is left out, since its name is used again. */
  readonly pipeNames: string[];
  readonly #options: PassThroughOptions;
  readonly #sinks: OutputSink[];
  readonly #channels: Channel[];
  #stopWatching: (() => void) | undefined;

  constructor(options: PassThroughOptions) {
    this.#options = options;
    restoreBlocking();
    const merged = shareDestination();
    const stdout = this.#openSink(1, "stdout");
    this.stderr = merged ? stdout : this.#openSink(2, "stderr");
    this.#sinks = merged ? [stdout] : [stdout, this.stderr];
    const fifos = makeFifos(this.#sinks.length);
    this.#channels = this.#sinks.flatMap((sink, at) => {
      const fifo = fifos[at];
      return fifo ? new Channel(fifo, sink, this.#ptyFor(sink), options.scratchDir) : [];
    });
    this.pipeNames = this.#channels.flatMap(({ ptyPath, jobFd }) =>
      ptyPath ? [] : (pathOfFd(process.pid, jobFd) ?? []),
    );
    this.streams = fifos.length === 0 ? "none" : merged ? "merged" : "separate";
    if (this.streams === "none") {
      const why = "cannot make a pipe with mkfifo in /dev/shm, /tmp or TMPDIR";
      this.#warn("fifo", `${why}, so the job's output is not recorded.`);
    }
  }

  /** With no FIFOs, the job gets our own descriptors: better unrecorded than on a socket. */
  get jobFds(): { stdout: number; stderr: number } {
    return { stdout: this.#channels[0]?.jobFd ?? 1, stderr: this.#channels.at(-1)?.jobFd ?? 2 };
  }

  get busy(): boolean {
    return this.#sinks.some((sink) => sink.busy);
  }

  get isHeldBack(): boolean {
    return this.#sinks.some((sink) => sink.busy && sink.isBehind);
  }

  get hasLostReader(): boolean {
    return this.#sinks.some((sink) => sink.broken);
  }

  get progress(): number {
    return this.#sinks.reduce((sum, sink) => sum + sink.progress, 0);
  }

  /** Call it once the job holds its ends. */
  start(jobPid: number, tap: (stream: OutputStream, bytes: Buffer) => Promise<void> | undefined): void {
    const readers = new TerminalReaders(jobPid);
    const wait = this.#watchForUser(readers);
    for (const [at, channel] of this.#channels.entries()) {
      channel.start(
        (bytes) => {
          wait?.see(bytes);
          return tap(at === 0 ? "stdout" : "stderr", bytes);
        },
        (path) => readers.isReading([path], "main") ?? true,
      );
    }
  }

  async drain(): Promise<void> {
    this.#stopWatching?.();
    await Promise.all(this.#channels.map((channel) => channel.drain()));
  }

  async finish(): Promise<void> {
    this.stderr.writeNotes();
    await Promise.all(
      this.#sinks.map(async (sink, at) => {
        await sink.flushed();
        this.#channels[at]?.handOff();
      }),
    );
  }

  #warn(kind: string, message: string): void {
    queueMicrotask(() => this.#options.onTrouble(kind, message));
  }

  #openSink(fd: number, stream: OutputStream): OutputSink {
    return new OutputSink(fd, (code) => {
      // EIO is a closed terminal, where there is nobody to tell.
      if (code !== "EIO") this.#warn(stream, `cannot write to ${stream} (${code}). The job goes on.`);
    });
  }

  #ptyFor({ fd, isTerminal }: OutputSink): Pty | undefined {
    try {
      return isTerminal ? openPty(fd === 1 ? process.stdout : process.stderr) : undefined;
    } catch (error) {
      const [why] = (error as Error).message.split("\n");
      this.#warn("pty", `the job prints to a pipe, since no terminal can be made for it: ${why}`);
      return undefined;
    }
  }

  #watchForUser(readers: TerminalReaders): UserWait | undefined {
    const terminals = [0, 1, 2].filter((fd) => isatty(fd));
    if (terminals.length === 0) return undefined;
    const paths = [
      "/dev/tty",
      ...terminals.flatMap((fd) => pathOfFd(process.pid, fd) ?? []),
      ...this.#channels.flatMap(({ ptyPath }) => ptyPath ?? []),
    ];
    const wait = new UserWait((threads) => readers.isReading(paths, threads));
    let wasWaiting = false;
    const tell = (isWaiting: boolean) => {
      if (isWaiting !== wasWaiting) this.#options.onWaiting(isWaiting);
      wasWaiting = isWaiting;
    };
    const poll = setInterval(() => tell(wait.isWaiting()), WAIT_POLL_MS);
    this.stderr.isInUse = () => this.#channels.some((channel) => channel.isFullScreen) || wait.isWaiting();
    this.#stopWatching = () => {
      clearInterval(poll);
      this.stderr.isInUse = () => false;
      tell(false);
    };
    return wait;
  }
}
