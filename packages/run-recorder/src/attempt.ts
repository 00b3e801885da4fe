import { PassThrough } from "./capture/pass-through.js";
import type { OutputStream } from "./folder/encode-records.js";
import type { JobExit } from "./folder/run-json.js";
import type { SignalRelay } from "./job/signal-relay.js";
import { startJob } from "./job/start-job.js";
import { waitForReader } from "./stop-requests.js";

export interface AttemptOptions {
  command: readonly string[];
  env: NodeJS.ProcessEnv;
  extraFds: readonly number[];
  /** A folder of ours, to be removed after the job if xtrain dies first. */
  scratchDir: string | undefined;
  relay: SignalRelay;
  /** The line to print for a trouble, or undefined if one of its kind has been printed. */
  wordWarning(kind: string, message: string): string | undefined;
  /** Called when the job begins, and ceases, to wait for its user. */
  onWaiting(isWaiting: boolean): void;
}

/** One start of the job, on this process's stdin, stdout and stderr. */
export interface Attempt {
  pid: number;
  streams: "separate" | "merged" | "none";
  /** What /proc calls the pipes that only this attempt prints to. */
  pipeNames: readonly string[];
  exited: Promise<JobExit>;
  /** Our reader has yet to take some output. */
  isBusy(): boolean;
  /** Our reader is behind, so the job may have to wait for it. */
  isHeldBack(): boolean;
  /** Our reader has gone for good, as `head` does. */
  hasLostReader(): boolean;
  /** Starts passing the output on. `tap` sees each arrival, and returns a promise to ask for a pause. */
  listen(tap: (stream: OutputStream, bytes: Buffer) => Promise<void> | undefined): void;
  /** Queues a line for stderr, between two of the job's. It works after the end too. */
  say(text: string): void;
  /** Writes the queued lines now. */
  flushSaid(): Promise<void>;
  /** After the exit: resolves when the tap has seen all of the output, and every signal has been reported. */
  drain(): Promise<void>;
  /** After `drain`: waits for our reader. Resolves to false if it takes nothing although we were told to stop. */
  deliver(msSinceStopRequest: () => number): Promise<boolean>;
}

/** Rejects with a `CommandError` if the command cannot start. Call it in the tick that made the relay. */
export async function startAttempt(options: AttemptOptions): Promise<Attempt> {
  const { command, env, extraFds, relay, onWaiting, scratchDir } = options;
  const warn = (kind: string, message: string) => {
    const line = options.wordWarning(kind, message);
    if (line !== undefined) output.stderr.note(line);
  };
  const output = new PassThrough({ onTrouble: warn, onWaiting, scratchDir });
  const starting = startJob(command, { env, extraFds, ...output.jobFds });
  relay.attach(starting);
  const { pid, exited } = await starting;
  return {
    pid,
    streams: output.streams,
    pipeNames: output.pipeNames,
    exited,
    isBusy: () => output.busy,
    isHeldBack: () => output.isHeldBack,
    hasLostReader: () => output.hasLostReader,
    listen: (tap) => output.start(pid, tap),
    say: (text) => output.stderr.note(text),
    flushSaid() {
      output.stderr.writeNotes();
      return output.stderr.flushed();
    },
    async drain() {
      await Promise.all([output.drain(), relay.detach()]);
    },
    deliver: (msSinceStopRequest) =>
      waitForReader(output.finish(), () => output.progress, msSinceStopRequest),
  };
}
