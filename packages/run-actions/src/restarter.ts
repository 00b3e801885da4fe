import type { AttemptEnd, Decision } from "@x/run-recorder";
import type { JobStop, RunFolder } from "@x/run-recorder/folder";
import type { Report } from "@x/run-report";
import type { RunEvent } from "@x/train-logs";
import { findCheckpoints } from "./checkpoints/find-checkpoint.js";
import { outputFolders } from "./checkpoints/output-folders.js";
import { SaveLog } from "./checkpoints/save-log.js";
import type { ActionPlan } from "./options/plan-actions.js";
import { decideRestart, type PastAttempt } from "./policy/decide-restart.js";
import { OverwriteWatch } from "./policy/overwrite-watch.js";
import { wordDecision } from "./policy/word-decision.js";

const PLACEHOLDER = "{checkpoint}";

/** With a placeholder and no checkpoint, there are none. */
export function resumeArguments(words: readonly string[], checkpoint: string | undefined): string[] {
  if (checkpoint !== undefined) return words.map((word) => word.split(PLACEHOLDER).join(checkpoint));
  return words.some((word) => word.includes(PLACEHOLDER)) ? [] : [...words];
}

/** What a run's restarts need to remember: its saves, and how its attempts ended. */
export class Restarter {
  /** Two attempts ended at the same step. */
  hasGivenUp = false;
  readonly #plan: ActionPlan;
  readonly #earlier: PastAttempt[] = [];
  #saveLog = new SaveLog();
  #overwrite: OverwriteWatch | undefined;

  constructor(plan: ActionPlan) {
    this.#plan = plan;
  }

  /** Gives what is to hear the run's events, from the first. */
  listen(): (event: RunEvent) => void {
    const saveLog = new SaveLog();
    this.#saveLog = saveLog;
    return (event) => {
      saveLog.add(event);
      this.#overwrite?.add(event);
    };
  }

  /** Set once the job is known to have started over. */
  get stop(): JobStop | undefined {
    const step = this.#overwrite?.step;
    if (step === undefined) return undefined;
    const message = `The job started over, at step ${step}, and would overwrite the checkpoints of an earlier attempt.`;
    return { reason: "would-overwrite", message };
  }

  decide(report: Report, end: AttemptEnd, folder: RunFolder, cwd: string, nowMs: number): Decision {
    const { restarts, resumeWith, checkpointDir } = this.#plan;
    const { saves, countsAgain } = this.#saveLog;
    const badStep = report.failure?.kind === "nan_loss" ? (report.failure.lastStep ?? 0) : undefined;
    const [best] = findCheckpoints({
      saves,
      folders: checkpointDir ? [checkpointDir] : outputFolders(report.config, folder.command),
      isOnlyThere: checkpointDir !== undefined,
      cwd,
      sinceMs: folder.startedAtMs,
      badStep,
    });
    const facts = {
      report,
      end,
      earlier: this.#earlier,
      allowed: restarts,
      hasCheckpoint: best !== undefined,
    };
    const verdict = decideRestart(facts);
    const why = wordDecision(verdict, facts, best?.path);
    this.#earlier.push({ lastStep: report.attempts.at(-1)?.lastStep ?? null, seconds: end.seconds });
    this.#overwrite = undefined;
    this.hasGivenUp = !verdict.restart && verdict.because === "same-step";
    if (!verdict.restart) return { why };

    const savedSteps = [best?.step, ...saves.map(({ step, isDone }) => (isDone ? step : undefined))].filter(
      (step): step is number => step !== undefined && step > 0 && step < (badStep ?? Infinity),
    );
    if ((best || savedSteps.length > 0) && !countsAgain) {
      // A job that began at a checkpoint of another run may go back to that one.
      const firstSaved = report.attempts[0]?.resumedFrom ? 0 : Math.min(...savedSteps);
      this.#overwrite = new OverwriteWatch({
        sinceMs: nowMs,
        belowStep: Math.max(
          Math.max(0, ...savedSteps) === 1 ? 1 : 2,
          Number.isFinite(firstSaved) ? firstSaved : 0,
        ),
        totalSteps: report.steps.total,
        stepSeconds: report.time.medianStepSeconds,
      });
    }
    const checkpoint = best?.path;
    return {
      why,
      restart: {
        delayMs: verdict.delayMs,
        checkpoint,
        extraArguments: resumeArguments(resumeWith, checkpoint),
      },
    };
  }
}
