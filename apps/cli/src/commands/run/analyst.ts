// The process that reads a run folder while `xtrain run` records it.
import { RunGuard } from "@x/run-actions";
import { sampleHost } from "@x/run-recorder/sampler";
import { renderText, withRelativeEvidence } from "@x/run-view";
import type { KnownError } from "@x/train-logs";
import { keepHeapTight } from "../../keep-heap-tight.js";
import { knownErrorsOrExit } from "../../known-errors.js";
import { type LiveExport, startLiveExport } from "../../otlp/live-export.js";
import type { FromAnalyst, ToAnalyst } from "./messages.js";

const POLL_MS = 200;

// The folder may be gone by the end of the job.
const startedIn = process.cwd();
let guard: RunGuard | undefined;
let live: LiveExport | undefined;
const sampling = new AbortController();
const send = (message: FromAnalyst) => process.send?.(message);
const warn = (message: string) => send({ type: "warning", message });

function start(message: ToAnalyst & { type: "start" }, knownErrors: readonly KnownError[] | undefined): void {
  const { dir, probeDir, startedAtMs } = message;
  live = message.exportTo && startLiveExport(message.exportTo, dir, warn);
  const onRecord = (record: { type: string }) => send({ type: "record", record });
  const around = { folders: [startedIn, dir], env: process.env, signal: sampling.signal };
  if (probeDir) void sampleHost({ probeDir, startedAtMs, onRecord, ...around });
  guard = new RunGuard({
    ...message,
    cwd: startedIn,
    env: process.env,
    knownErrors,
    onEvent: live?.add,
    onWarning: warn,
    onRanks: (lines) => send({ type: "ranks", lines }),
    onStop: (attempt, stop) => send({ type: "stop", attempt, stop }),
  });
}

async function finish(ended: RunGuard, message: ToAnalyst & { type: "finish" }): Promise<void> {
  guard = undefined;
  sampling.abort();
  const { report, exitCode } = await ended.finish(message);
  const text = renderText(withRelativeEvidence(report, startedIn), message.terminal);
  send({ type: "report", text, exitCode });
  const [loss] = await Promise.all([live?.finish(report), ended.close()]);
  send({ type: "sent", loss });
}

async function poll(): Promise<void> {
  const stall = await guard?.poll();
  const current = guard;
  if (current) live?.poll(stall, () => current.report());
  setTimeout(poll, POLL_MS);
}

process.title = "xtrain-analyst";
keepHeapTight();
// A scheduler signals every process of a job. This one is to explain what follows.
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP", "SIGUSR1", "SIGUSR2"] as const)
  process.on(signal, () => {});
process.on("disconnect", () => process.exit());
// xtrain may have died while this file was loading.
if (!process.connected) process.exit();
process.on("uncaughtException", (error) => {
  process.send?.({ type: "fault", message: error.message }, () => process.exit(1));
  guard = undefined;
});
const loading = knownErrorsOrExit().catch((error: Error) => {
  warn(`${error.message}\nThe job goes on, explained by the built-in errors alone.`);
  return undefined;
});
process.on("message", async (message: ToAnalyst) => {
  const knownErrors = await loading;
  if (message.type === "start") start(message, knownErrors);
  else if (!guard) return;
  else if (message.type === "pulse") guard.notePulse(message.pulse);
  else if (message.type === "restarted") guard.noteRestart(message.attempt, message.pid);
  else if (message.type === "decide") send({ type: "decision", decision: await guard.decide(message.end) });
  else await finish(guard, message);
});
void poll();
