import { JobSourceError, watchJobs } from "@x/job-tui";
import { printable } from "@x/user-text";
import { ExitError } from "../../exit.js";
import { keepHeapTight } from "../../keep-heap-tight.js";
import { knownErrorsOrExit } from "../../known-errors.js";
import { terminalOf } from "../../terminal.js";
import { openTarget } from "./open-target.js";

export async function watch(
  targets: string[],
  { list, plain }: { list?: boolean; plain?: boolean },
): Promise<void> {
  try {
    const knownErrors = await knownErrorsOrExit();
    const { source, jobId, otherJobs } = await openTarget(targets, { list, knownErrors });
    if (otherJobs && !list) {
      const notice = `These logs are of ${otherJobs + 1} separate jobs, and the latest is ${jobId}. --list shows all.`;
      process.stderr.write(`${printable(notice)}\n`);
    }
    // It stays open for days, on a machine whose memory is for the job.
    keepHeapTight();
    const { signal } = await watchJobs(source, {
      jobId: list ? undefined : jobId,
      knownErrors,
      input: process.stdin,
      output: process.stdout,
      plain: plain || process.env.TERM === "dumb",
      color: terminalOf(process.stdout).color,
      onNotice: (message) => process.stderr.write(`${message}\n`),
    });
    if (signal) process.kill(process.pid, signal);
  } catch (error) {
    if (!(error instanceof JobSourceError)) throw error;
    throw new ExitError(error.code === "bad_input" ? 2 : 1, error.message, { cause: error });
  }
}
