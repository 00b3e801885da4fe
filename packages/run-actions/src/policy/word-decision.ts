import { formatDuration } from "@x/run-report";
import { describeCause, plural } from "@x/run-view";
import type { Refusal, RestartFacts, RestartVerdict } from "./decide-restart.js";

function reasonOf(because: Refusal, { report, end, allowed }: RestartFacts, ending: string): string {
  const reasons: Record<Refusal, string> = {
    succeeded: "the job exited with 0.",
    "told-to-stop": "xtrain was told to stop.",
    "stopped-by-flag":
      end.stop?.reason === "would-overwrite"
        ? "the job does not resume from its checkpoint."
        : `--stop-on ${end.stop?.reason} ended the job.`,
    "stopped-from-outside": `${ending}, and somebody meant it to stop.`,
    "unknown-cause": `${ending}, which is not a failure that a restart is known to help.`,
    "would-fail-again": `${ending}, which would happen again.`,
    "no-reader": `${ending}, and nothing reads its output any more, so its first print would fail.`,
    scheduler: `${ending}, and only the scheduler can start it again.`,
    "several-nodes":
      "the job has ranks on other nodes, which must all start again together. Use --retry-exit-code.",
    trained: `${ending}, with training done and no checkpoint to go on from.`,
    "same-step": `two attempts ended at step ${report.attempts.at(-1)?.lastStep}, so a third would too.`,
    "none-left": `${ending}, and --restarts ${allowed} allows no more than ${plural(allowed + 1, "attempt")}.`,
  };
  return reasons[because];
}

/** Says whether the job is started again, and why. */
export function wordDecision(
  verdict: RestartVerdict,
  facts: RestartFacts,
  checkpoint: string | undefined,
): string {
  const { report, end, allowed } = facts;
  const { failure } = report;
  const cause = failure ? describeCause(failure) : (end.exit.signal ?? `exit code ${end.exit.code}`);
  const id = failure?.id && !failure.id.startsWith("xtrain/") ? `, ${failure.id}` : "";
  const lastStep = report.attempts.at(-1)?.lastStep ?? null;
  const ending = `attempt ${end.attempt} ended${lastStep === null ? "" : ` after step ${lastStep}`} (${cause}${id})`;
  if (!verdict.restart) return `Not restarting: ${reasonOf(verdict.because, facts, ending)}`;
  const from = checkpoint
    ? `The last good checkpoint is ${checkpoint}.`
    : "No complete checkpoint was found.";
  return `Restarting in ${formatDuration(verdict.delayMs / 1000)} (${end.attempt} of ${allowed}): ${ending}, which a restart can help. ${from}`;
}
