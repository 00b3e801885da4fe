import { type ChildProcess, fork } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { AttemptEnd, Decision, EndedRun, Pulse, StartedRun } from "@x/run-recorder";
import { maskSecrets, printable } from "@x/user-text";
import { exitWaitMs } from "../../otlp/exit-wait.js";
import { terminalOf } from "../../terminal.js";
import type { AnalystOptions, FromAnalyst, ToAnalyst } from "./messages.js";

const FINISH_TIMEOUT_MS = 30_000;
/** A wait for the backend that is shorter than this is not worth a line. */
const UNNOTICED_MS = 500;

const DECIDE_TIMEOUT_MS = 5 * 60_000;
const UNDECIDED: Decision = {
  why: "Not restarting: the analysis did not answer, so why the job ended is unknown.",
};
const EXPORT_STOPPED = "the OTLP export stopped before it was done.";

const warning = (message: string): string => `xtrain: warning: ${printable(maskSecrets(message))}`;

/** The analyst leads a process group, so this also ends any py-spy that it has started. */
function killGroup({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid === undefined || exitCode !== null || signalCode !== null) return;
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}

/** The analysis has a process of its own, so that neither a bug in it nor a hung disk can hold up the job. */
export class AnalystProcess {
  readonly #options: AnalystOptions;
  #running: { id: string; child: ChildProcess; gone: Promise<undefined> } | undefined;
  #finishing = false;
  #isPulseOnItsWay = false;

  constructor(options: AnalystOptions) {
    this.#options = options;
  }

  start({ id, dir, pid, say, probeDir, startedAtMs, record, stop }: StartedRun): void {
    // Its own session keeps it from the terminal's Ctrl-C, after which there is still a report to make.
    const child = fork(new URL("./xtrain-analyst.cjs", import.meta.url), {
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      detached: true,
      execArgv: [],
    });
    let fault = "";
    child.on("message", (message: FromAnalyst) => {
      if (message.type === "warning") say(warning(message.message));
      else if (message.type === "fault") fault = `: ${message.message}`;
      else if (message.type === "record") record(message.record);
      else if (message.type === "stop") stop(message.attempt, message.stop);
      else if (message.type === "ranks")
        say(message.lines.map((line) => `xtrain: ${printable(line)}`).join("\n"));
    });
    const { maySignal, webhook } = this.#options.plan;
    const lost = maySignal || webhook ? ", and xtrain will not end, restart or alert on it" : "";
    const gone = new Promise<undefined>((resolve) => {
      child.on("error", () => resolve(undefined));
      child.on("close", () => {
        if (fault || !this.#finishing)
          say(warning(`the analysis stopped${fault}. The job is not affected${lost}.`));
        resolve(undefined);
      });
    });
    this.#running = { id, child, gone };
    this.send({ type: "start", id, dir, pid, probeDir, startedAtMs, ...this.#options });
    const price = { type: "price", perGpuHour: this.#options.gpuPrice };
    if (price.perGpuHour) record(price);
  }

  send(message: ToAnalyst, onSent: () => void = () => {}): void {
    this.#running?.child.send(message, onSent);
  }

  /** Pulses are not piled up for an analyst that has hung. */
  pulse(pulse: Pulse): void {
    if (!this.#running || this.#isPulseOnItsWay) return;
    this.#isPulseOnItsWay = true;
    this.send({ type: "pulse", pulse }, () => {
      this.#isPulseOnItsWay = false;
    });
  }

  async decide(end: AttemptEnd): Promise<Decision> {
    const answer = this.#next("decision");
    this.send({ type: "decide", end });
    return (await Promise.race([answer, sleep(DECIDE_TIMEOUT_MS, undefined)]))?.decision ?? UNDECIDED;
  }

  /** Prints the report, waits for any export or alert, and ends the process. Gives a code to exit with, if any. */
  async finish({ dir, say, last, decision }: EndedRun): Promise<number | undefined> {
    const { exportTo, plan } = this.#options;
    if (!this.#running || dir === null) {
      this.#finishing = true;
      if (this.#running) killGroup(this.#running.child);
      if (plan.webhook)
        await say(warning("the run was not recorded, so the webhook was not told of its end."));
      return undefined;
    }
    const { id, child } = this.#running;
    this.#finishing = true;
    const [reported, sent] = [this.#next("report"), this.#next("sent")];
    this.send({ type: "finish", terminal: terminalOf(process.stderr), last, decision });
    const report = await Promise.race([reported, sleep(FINISH_TIMEOUT_MS, undefined)]);
    const isSending = report && (exportTo || plan.webhook);
    if (!isSending) killGroup(child);
    await say(
      report
        ? `\n${report.text}\n\nTo see this again: xtrain report ${id}`
        : warning(`no report was made. Try: xtrain report ${id}`),
    );
    if (isSending) {
      if (exportTo && (await Promise.race([sent.then(() => false), sleep(UNNOTICED_MS, true)])))
        await say(`xtrain: waiting up to ${exitWaitMs(process.env) / 1000} s for the OTLP backend`);
      const result = await Promise.race([
        sent,
        sleep(exitWaitMs(process.env) + FINISH_TIMEOUT_MS, undefined),
      ]);
      killGroup(child);
      const loss = result ? result.loss : exportTo && EXPORT_STOPPED;
      // With nothing to add, this still waits for the webhook's warnings to be written.
      await say(loss ? warning(loss) : "");
    }
    const exitCode = report?.exitCode;
    if (exitCode !== undefined) {
      const why =
        exitCode === plan.retryExitCode
          ? "a restart can help"
          : `${plan.retryExitCode} would ask for a restart`;
      await say(`xtrain: exiting with ${exitCode}, because ${why}.`);
    }
    return exitCode;
  }

  /** The analyst's next message of a type; undefined if it has gone. */
  async #next<Type extends FromAnalyst["type"]>(
    type: Type,
  ): Promise<(FromAnalyst & { type: Type }) | undefined> {
    if (!this.#running) return undefined;
    const { child, gone } = this.#running;
    const answer = new Promise<FromAnalyst & { type: Type }>((resolve) => {
      const listen = (message: FromAnalyst) => {
        if (message.type !== type) return;
        child.off("message", listen);
        resolve(message as FromAnalyst & { type: Type });
      };
      child.on("message", listen);
    });
    return Promise.race([answer, gone]);
  }
}
