import { hostname } from "node:os";
import type { AttemptEnd, Decision, EndedRun, Pulse } from "@x/run-recorder";
import { type JobStop, readRunFolder } from "@x/run-recorder/folder";
import { formatDuration, type Report, type Stall } from "@x/run-report";
import { folderSources, RunSession } from "@x/run-session";
import { describeStall } from "@x/run-view";
import type { KnownError, RunEvent } from "@x/train-logs";
import { alertOfEnd, alertOfRestart } from "./alerts/run-alerts.js";
import { Webhook } from "./alerts/webhook.js";
import { alertOfFailure, alertOfStall } from "./alerts/word-alert.js";
import { lookAtRanks, type WatchedJob } from "./look-at-ranks.js";
import type { ActionPlan } from "./options/plan-actions.js";
import { exitCodeFor } from "./policy/can-restart-help.js";
import { findWaste } from "./policy/find-waste.js";
import { HangWatch } from "./policy/hang-watch.js";
import { Restarter } from "./restarter.js";

const MIN_REPORT_GAP_MS = 2000;
/** Reports take longer as a run grows. This keeps them to 1% of a core. */
const GAP_PER_REPORT_MS = 100;
/** With no pulse for this long, xtrain is suspended, and most likely the job too. */
const PULSE_LOST_MS = 1500;
/** A job that stalls at every save must not fill a channel. */
const STALL_ALERT_GAP_MS = 10 * 60_000;
const WEBHOOK_WAIT_MS = 5000;

export interface GuardOptions extends WatchedJob {
  id: string;
  name: string | undefined;
  cwd: string;
  env: NodeJS.ProcessEnv;
  plan: ActionPlan;
  stallAfterMs: number | undefined;
  knownErrors: readonly KnownError[] | undefined;
  onEvent?: ((event: RunEvent) => void) | undefined;
  onWarning(message: string): void;
  onRanks(lines: string[]): void;
  onStop(attempt: number, stop: JobStop): void;
}

/** What is known of the attempt that is running. */
interface Current {
  number: number;
  pid: number;
  hangWatch: HangWatch | undefined;
  pulse?: Pulse;
  pulseAtMs: number;
  /** The ids of the waste that has been warned of. */
  said: Set<string>;
  stallAlertMs: number;
  /** Where the ranks were in a stall that has not been posted. */
  untoldRanks?: string[] | undefined;
  /** The ranks were looked at for a hang that is still going on. */
  hasLooked: boolean;
  lookedAtStep?: number | null;
}

/** Follows a run folder while it is recorded: warns, alerts, and says when to end and restart the job. */
export class RunGuard {
  readonly #options: GuardOptions;
  readonly #session: RunSession;
  readonly #restarter: Restarter;
  readonly #webhook: Webhook | undefined;
  #current: Current;
  #looking: Promise<string[]> | undefined;
  #hasChanged = false;
  #nextReportMs = 0;
  #isOver = false;

  constructor(options: GuardOptions) {
    const { id, name, dir, pid, env, plan, stallAfterMs, knownErrors, onEvent, onWarning } = options;
    this.#options = options;
    this.#restarter = new Restarter(plan);
    const run = { id, name: `${name ?? id} on ${hostname()}` };
    this.#webhook = plan.webhook === undefined ? undefined : new Webhook(plan.webhook, run, env, onWarning);
    this.#current = this.#attemptOf(1, pid);
    this.#session = new RunSession({
      sources: folderSources(dir),
      now: Date.now,
      knownErrors,
      stallAfterMs,
      untilExit: true,
      onReading: () => {
        const listen = plan.restarts > 0 ? this.#restarter.listen() : undefined;
        return (event) => {
          listen?.(event);
          onEvent?.(event);
        };
      },
    });
  }

  report(): Report {
    return this.#session.report();
  }

  noteRestart(attempt: number, pid: number): void {
    this.#current = this.#attemptOf(attempt, pid);
  }

  notePulse(pulse: Pulse): void {
    const current = this.#current;
    if (pulse.attempt !== current.number) return;
    if (!pulse.isHeard) this.#session.resetStallTimer();
    [current.pulse, current.pulseAtMs] = [pulse, Date.now()];
  }

  /** Call it several times a second. Gives a stall that is new. */
  async poll(): Promise<Stall | undefined> {
    const [current, session] = [this.#current, this.#session];
    const before = current.pulse;
    this.#hasChanged = (await session.refresh()) || this.#hasChanged;
    if (this.#isOver || current !== this.#current) return undefined;
    if (current.pulse?.isHeard === false || Date.now() - current.pulseAtMs > PULSE_LOST_MS)
      session.resetStallTimer();
    const stall = session.newStall();
    if (stall) void this.#tellStall(stall, current);
    this.#alertOfStall(current);
    if (this.#hasChanged && Date.now() >= this.#nextReportMs) this.#checkWaste(current);
    const { stop } = this.#restarter;
    if (stop) this.#options.onStop(current.number, stop);
    if (before && session.pace)
      this.#checkHang(current, current.hangWatch?.check(session.pace, before, current.pulse));
    return stall;
  }

  /** Whether to start the job again. The folder must have all of the attempt. */
  async decide(end: AttemptEnd): Promise<Decision> {
    const { dir, cwd } = this.#options;
    await this.#session.refresh();
    const report = this.report();
    const decision = this.#restarter.decide(report, end, readRunFolder(dir), cwd, Date.now());
    if (decision.restart) this.#webhook?.post(alertOfRestart(report, end.attempt, decision.why));
    return decision;
  }

  /** Reads the run to its end. `exitCode` is set if xtrain is to exit with it, and not as the job did. */
  async finish(
    ended: Pick<EndedRun, "last" | "decision">,
  ): Promise<{ report: Report; exitCode: number | undefined }> {
    this.#isOver = true;
    await this.#session.finish();
    const [report, { retryExitCode }] = [this.report(), this.#options.plan];
    this.#webhook?.post(alertOfEnd(report, ended));
    // What xtrain gave up on is not for a scheduler to try again.
    const judged = this.#restarter.hasGivenUp ? { failure: null } : report;
    return { report, exitCode: retryExitCode && exitCodeFor(retryExitCode, judged, ended.last) };
  }

  /** Waits a few seconds for the webhook. */
  async close(): Promise<void> {
    await this.#webhook?.close(WEBHOOK_WAIT_MS);
  }

  #attemptOf(number: number, pid: number): Current {
    const { killAfterMs: afterMs, isPartlyElsewhere } = this.#options.plan;
    const hangWatch = afterMs === undefined ? undefined : new HangWatch({ afterMs, isPartlyElsewhere });
    return {
      number,
      pid,
      hangWatch,
      pulseAtMs: Date.now(),
      said: new Set(),
      stallAlertMs: -Infinity,
      hasLooked: false,
    };
  }

  #look(step: number | null, current: Current, isLast = false): Promise<string[]> {
    // A stall's last look is for the record, if an earlier one has been shown.
    const isShown = isLast && current.lookedAtStep === step;
    current.lookedAtStep = step;
    this.#looking ??= lookAtRanks({ ...this.#options, pid: current.pid }, step, { isLast }).then((lines) => {
      this.#looking = undefined;
      if (lines.length > 0 && !this.#isOver && !isShown) this.#options.onRanks(lines);
      return lines;
    });
    return this.#looking;
  }

  async #tellStall(stall: Stall, current: Current): Promise<void> {
    this.#options.onWarning(describeStall(stall));
    current.untoldRanks = await this.#look(stall.step, current);
  }

  /** A stall that comes soon after another is posted only if it lasts. */
  #alertOfStall(current: Current): void {
    const lines = current.untoldRanks;
    if (!this.#webhook || !lines || Date.now() - current.stallAlertMs < STALL_ALERT_GAP_MS) return;
    current.untoldRanks = undefined;
    const stall = this.#session.stall();
    if (!stall) return;
    current.stallAlertMs = Date.now();
    const next =
      current.hangWatch === undefined
        ? "xtrain will not end it. --kill-after would."
        : "If this goes on, --kill-after will end it.";
    this.#webhook.post(alertOfStall(stall, current.number, [...lines, next]));
  }

  /** A look takes seconds, in which the job may go on. So it is ended only if it still hangs at a later poll. */
  #checkHang(current: Current, quietMs: number | undefined): void {
    if (quietMs === undefined) current.hasLooked = false;
    if (quietMs === undefined || this.#looking) return;
    const step = this.report().attempts.at(-1)?.lastStep ?? null;
    if (!current.hasLooked) {
      current.hasLooked = true;
      void this.#look(step, current, true);
      return;
    }
    const quietSeconds = Math.round(quietMs) / 1000;
    const message = `The job made no progress for ${formatDuration(quietSeconds)}${step === null ? "" : ` after step ${step}`}.`;
    this.#options.onStop(current.number, { reason: "hang", message, quietSeconds });
  }

  #checkWaste({ number, said }: Current): void {
    const { plan, onWarning, onStop } = this.#options;
    const cpu = process.cpuUsage();
    const result = this.#session.result();
    const costMs = process.cpuUsage(cpu).user / 1000;
    this.#nextReportMs = Date.now() + Math.max(MIN_REPORT_GAP_MS, GAP_PER_REPORT_MS * costMs);
    this.#hasChanged = false;
    const { failure, attempts } = result.report;
    // Until it has made a step, the curves are those of the attempt before.
    if (number > 1 && attempts.at(-1)?.lastStep === null && result.report.steps.basis !== "ordinal") return;
    for (const { id, summary, isSure } of findWaste(result)) {
      const reason = isSure ? plan.stopOn.find((waste) => waste === id) : undefined;
      if (!said.has(id) && id === "nan" && failure)
        this.#webhook?.post(alertOfFailure(failure, number, false));
      if (reason) onStop(number, { reason, message: summary });
      else if (!said.has(id)) onWarning(`${summary} The job is still running.`);
      said.add(id);
    }
  }
}
