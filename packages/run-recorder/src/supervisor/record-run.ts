import { resolve } from "node:path";
import { isatty } from "node:tty";
import { maskSecrets, printable } from "@x/user-text";
import { startAttempt } from "../attempt.js";
import { createClock } from "../clock.js";
import type { JobExit } from "../folder/run-json.js";
import { checkCommand } from "../job/check-command.js";
import { exitAs } from "../job/exit-as.js";
import { inheritedFds } from "../job/inherited-fds.js";
import { openOomCounter } from "../job/oom-counter.js";
import { type ReceivedSignal, SignalRelay } from "../job/signal-relay.js";
import { makeProbeFolder, removeProbeFolder, withProbe } from "../probe/probe-folder.js";
import { asksToStop } from "../stop-requests.js";
import type { RecordingState } from "../writer/folder-writer.js";
import { Recording } from "./recording.js";

export interface StartedRun {
  id: string;
  dir: string;
  outputPath: string;
  pid: number;
  startedAtMs: number;
  /** The probe's private folder, unless it is off. */
  probeDir: string | undefined;
  /** Adds a record to probe.jsonl. */
  record(record: { type: string }): void;
  /** Queues a line for stderr, between two of the job's. It never blocks or throws. */
  say(line: string): void;
}

export interface EndedRun {
  id: string;
  /** null when there is no complete folder to read: it could not be made, or the disk does not answer. */
  dir: string | null;
  exit: JobExit;
  droppedBytes: number;
  /** Writes text to stderr, starting on a fresh line. Await it before `exitAsJob`. */
  say(text: string): Promise<void>;
  /** Ends this process with the job's exit code, or by its signal. */
  exitAsJob(): never;
}

/** A callback that throws or rejects costs a warning. */
export interface RecordOptions {
  command: readonly string[];
  name?: string;
  /** See `runsRoot`. */
  root: string;
  env: NodeJS.ProcessEnv;
  /** The folder that holds the probe's Python. Without it, the job runs with no probe. */
  probeFrom?: string | undefined;
  /** Files and folders that the job writes, to be read with its output. */
  attached?: readonly string[] | undefined;
  /** Where the cgroup's counter is looked for, under proc/ and sys/. Default: `/`. */
  systemRoot?: string;
  /** Words each warning, which is then printed like `say`. Each kind of trouble warns once. */
  onWarning?(message: string): string;
  /** Called once the folder's two files exist, so never if they cannot be made. */
  onStart?(run: StartedRun): void;
  /** Called on each change. The first state is `live`. */
  onRecording?(state: RecordingState): void;
  /** SIGCONT means that xtrain, and most likely the job, had been suspended. */
  onSignal?(received: ReceivedSignal): void;
  /** Called when the job begins, and ceases, to wait for its user. */
  onWaiting?(isWaiting: boolean): void;
}

/**
 * Runs a command on this process's stdin, stdout and stderr, and records it in a run folder. It takes
 * over the process's signals and uncaught errors for good: call it once, and end with `exitAsJob`.
 * Rejects with a `CommandError`, and makes no folder, if the command cannot start.
 */
export async function recordRun(options: RecordOptions): Promise<EndedRun> {
  const { command, env } = options;
  const nowMs = createClock();
  const relay = new SignalRelay(nowMs);
  checkCommand(command[0] ?? "", env.PATH);
  const terminalFds = [0, 1, 2].filter((fd) => isatty(fd));
  const extraFds = inheritedFds();
  const cwd = process.cwd();

  const warned = new Set<string>();
  const wordWarning = (kind: string, message: string) => {
    if (warned.has(kind)) return undefined;
    warned.add(kind);
    const safe = printable(maskSecrets(message));
    return options.onWarning?.(safe) ?? `warning: ${safe}`;
  };
  const say = (text: string) => attempt.say(text);
  const warn = (kind: string, message: string) => {
    const line = wordWarning(kind, message);
    if (line !== undefined) say(line);
  };
  const onBug = (error: unknown) => warn("bug", `a bug in xtrain, which does not affect the job: ${error}`);
  const later = (callback: () => void) => void Promise.resolve().then(callback).catch(onBug);

  const oomKills = openOomCounter(options.systemRoot);
  const probeFolder = options.probeFrom === undefined ? undefined : makeProbeFolder(options.probeFrom);
  const attempt = await startAttempt({
    command,
    env: probeFolder ? withProbe(env, probeFolder.dir) : env,
    extraFds,
    relay,
    wordWarning,
    onWaiting: (isWaiting) => later(() => options.onWaiting?.(isWaiting)),
  }).catch((error) => {
    if (probeFolder) removeProbeFolder(probeFolder.dir);
    throw error;
  });
  const { pid, streams } = attempt;
  // From here on, our death would break the job's pipes.
  process.on("uncaughtException", onBug);
  if (options.probeFrom !== undefined && !probeFolder && streams !== "none")
    warn("probe", "cannot set up the probe in /dev/shm, /tmp or TMPDIR, so the job runs without it.");

  const recording: Recording = new Recording({
    launch: { ...options, cwd, pid, streams },
    nowMs,
    oomKills,
    probeFolder,
    onReady: () =>
      later(() =>
        options.onStart?.({
          id: recording.id,
          dir: recording.dir,
          outputPath: resolve(recording.dir, "output.log"),
          pid,
          startedAtMs: recording.startedAtMs,
          say,
          probeDir: probeFolder?.dir,
          record: (record) => recording.addRecord(record),
        }),
      ),
    onProblem: (message) => warn("disk", message),
    onState: (state) => later(() => options.onRecording?.(state)),
  });
  attempt.listen((stream, bytes) => recording.addOutput(stream, bytes));
  if (streams === "none") later(() => options.onRecording?.("stopped"));
  let stopRequestedAtMs = -Infinity;
  relay.onSignal = (received) => {
    if (asksToStop(received)) stopRequestedAtMs = received.atMs;
    recording.note((journal) => journal.noteSignal(received));
    later(() => options.onSignal?.(received));
  };

  const exit = await attempt.exited;
  const endedAtMs = recording.noteExit();
  await attempt.drain();
  const isWhole = await recording.close(exit, endedAtMs);
  const delivered = await attempt.deliver(() => nowMs() - stopRequestedAtMs);

  // Node cannot exit with a code while a write is stuck, but a signal ends it.
  const leave = (stuck: boolean) =>
    exitAs(stuck ? { code: null, signal: exit.signal ?? "SIGTERM" } : exit, terminalFds);
  // With the job gone, Ctrl-C skips whatever the caller still had to say.
  relay.onSignal = (received) => asksToStop(received) && leave(attempt.isBusy());
  return {
    id: recording.id,
    dir: isWhole ? recording.dir : null,
    exit,
    droppedBytes: recording.droppedBytes,
    async say(text) {
      if (!delivered) return;
      say(text);
      await attempt.flushSaid();
    },
    exitAsJob: () => leave(!delivered && attempt.isBusy()),
  };
}
