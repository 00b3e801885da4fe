import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { isatty } from "node:tty";
import { maskSecrets, printable } from "@x/user-text";
import { startAttempt } from "../attempt.js";
import { createClock } from "../clock.js";
import { checkCommand } from "../job/check-command.js";
import { exitAs } from "../job/exit-as.js";
import { inheritedFds } from "../job/inherited-fds.js";
import { openOomCounter } from "../job/oom-counter.js";
import { SignalRelay } from "../job/signal-relay.js";
import { makeProbeFolder, removeProbeFolder, withProbe } from "../probe/probe-folder.js";
import { asksToStop } from "../stop-requests.js";
import { prepareRestart } from "./prepare-restart.js";
import { ProcessTree } from "./process-tree.js";
import type { Decision, EndedRun, RecordOptions } from "./record-options.js";
import { Recording } from "./recording.js";
import { WatchedAttempt } from "./watched-attempt.js";

/**
 * Runs a command on this process's stdin, stdout and stderr, and records it in a run folder. It takes
 * over the process's signals and uncaught errors for good: call it once, and end with `exitAsJob`.
 * Rejects with a `CommandError`, and makes no folder, if the command cannot start.
 */
export async function recordRun(options: RecordOptions): Promise<EndedRun> {
  const { command, env, actions } = options;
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
  const tell = (message: string) => say(`xtrain: ${printable(maskSecrets(message))}`);
  const warn = (kind: string, message: string) => {
    const line = wordWarning(kind, message);
    if (line !== undefined) say(line);
  };
  const onBug = (error: unknown) => warn("bug", `a bug in xtrain, which does not affect the job: ${error}`);
  const later = (callback: () => void) => void Promise.resolve().then(callback).catch(onBug);

  const oomKills = openOomCounter(options.systemRoot);
  const probeFolder = options.probeFrom === undefined ? undefined : makeProbeFolder(options.probeFrom);
  let isWaiting = false;
  async function start(number: number, restart?: Decision["restart"]) {
    const tree = actions && new ProcessTree();
    const own = tree && { ...tree.mark, XTRAIN_ATTEMPT: `${number}`, XTRAIN_CHECKPOINT: restart?.checkpoint };
    isWaiting = false;
    const attempt = await startAttempt({
      command: [...command, ...(restart?.extraArguments ?? [])],
      env: { ...(probeFolder ? withProbe(env, probeFolder.dir) : env), ...own },
      extraFds,
      scratchDir: probeFolder?.dir,
      relay,
      wordWarning,
      onWaiting(waiting) {
        isWaiting = waiting;
        recording.note((journal) => journal.noteWaiting(waiting, nowMs()));
      },
    });
    tree?.adopt(attempt.pid, attempt.pipeNames);
    return { number, attempt, tree };
  }
  let { number, attempt, tree } = await start(1).catch((error) => {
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
          stop: (of, stop) => of === number && watched.stop(stop),
        }),
      ),
    onProblem: (message) => warn("disk", message),
    onState: (state) => later(() => options.onRecording?.(state)),
  });
  function watch(checkpoint?: string): WatchedAttempt {
    if (actions) recording.note((journal) => journal.noteAttempt(attempt.pid, nowMs(), checkpoint));
    return new WatchedAttempt({
      number,
      attempt,
      tree,
      graceMs: actions?.graceMs ?? 0,
      recording,
      nowMs,
      isWaitingForUser: () => isWaiting,
      onPulse: (pulse) => later(() => options.onPulse?.(pulse)),
      say: tell,
    });
  }
  let watched = watch();
  if (streams === "none") later(() => options.onRecording?.("stopped"));
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  let stopRequestedAtMs = -Infinity;
  relay.onSignal = (received) => {
    if (asksToStop(received)) {
      stopRequestedAtMs = received.atMs;
      stopping.abort(received.signal);
    }
    watched.noteSignal(received.signal);
    recording.note((journal) => journal.noteSignal(received));
  };

  for (;;) {
    const { end, endedAtMs } = await watched.ended();
    const { exit } = end;
    let delivery: Promise<boolean> | undefined;
    const deliver = () => (delivery ??= attempt.deliver(() => nowMs() - stopRequestedAtMs));
    const decide = exit.code === 0 && !end.stop ? undefined : actions?.decide;
    if (decide) recording.endLines();
    if (actions) recording.note((journal) => journal.noteAttemptEnd(exit, endedAtMs));
    const around = { end, watched, recording, stopped: stopping.signal, deliver, say: tell };
    let decision = decide && (await prepareRestart({ ...around, decide }));
    try {
      if (decision?.restart) {
        const { restart } = decision;
        checkCommand(command[0] ?? "", env.PATH);
        await attempt.flushSaid();
        ({ number, attempt, tree } = await start(number + 1, restart));
        watched = watch(restart.checkpoint);
        later(() => options.onRestart?.({ attempt: number, pid: attempt.pid }));
        continue;
      }
    } catch (error) {
      const why = `The restart failed: ${(error as Error).message}`;
      decision = { why };
      tell(why);
      recording.note((journal) => journal.noteDecision(why));
    }

    const isWhole = await recording.close(exit, endedAtMs);
    const delivered = await deliver();
    // Node cannot exit with a code while a write is stuck, but a signal ends it.
    const leave = (stuck: boolean, status = exit) =>
      exitAs(stuck ? { code: null, signal: exit.signal ?? "SIGTERM" } : status, terminalFds);
    // With the job gone, Ctrl-C skips whatever the caller still had to say.
    relay.onSignal = (received) => asksToStop(received) && leave(attempt.isBusy());
    return {
      id: recording.id,
      dir: isWhole ? recording.dir : null,
      exit,
      last: { ...end, signals: [...watched.signals] },
      decision: decision?.why,
      droppedBytes: recording.droppedBytes,
      async say(text) {
        if (!delivered) return;
        if (text !== "") say(text);
        await attempt.flushSaid();
      },
      exitAsJob: (code) =>
        leave(!delivered && attempt.isBusy(), code === undefined ? exit : { code, signal: null }),
    };
  }
}
