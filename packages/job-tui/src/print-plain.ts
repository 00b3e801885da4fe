import type { Writable } from "node:stream";
import type { SafeLine } from "@x/run-session";
import type { Job, JobSource } from "@x/run-session/jobs";
import { renderText } from "@x/run-view";
import type { KnownError } from "@x/train-logs";
import { printable } from "@x/user-text";
import { shownText } from "./log/line-text.js";
import { cutNote, newestFirst } from "./session/job-list.js";
import { JobSession } from "./session/job-session.js";
import type { Clock } from "./session/poller.js";
import { jobTable, joinCells } from "./ui/draw/job-table.js";

export interface PlainOptions {
  clock: Clock;
  knownErrors?: readonly KnownError[] | undefined;
  output: Writable;
  onNotice(message: string): void;
}

const QUIET_MS = 2000;

/** Resolves to false once the reader has closed the pipe. */
const print = (output: Writable, lines: readonly string[]): Promise<boolean> =>
  new Promise((resolve) =>
    lines.length > 0 ? output.write(`${lines.join("\n")}\n`, (error) => resolve(!error)) : resolve(true),
  );

export async function printJobs(source: JobSource, { output, onNotice }: PlainOptions): Promise<void> {
  const { signal } = new AbortController();
  const jobs: Job[] = [];
  for (const job of newestFirst(await source.listJobs(signal)))
    jobs.push((await source.summarizeJob?.(job, signal)) ?? job);
  if (jobs.length === 0) onNotice("There are no jobs yet.");
  else await print(output, jobTable(jobs).map(joinCells));
  const cut = cutNote(source, jobs);
  if (cut) onNotice(`There may be more jobs: ${cut}.`);
}

/** Prints a job's log and events as they come and, when it has ended, its report. */
export async function printJob(
  source: JobSource,
  id: string,
  { clock, output, onNotice, knownErrors }: PlainOptions,
): Promise<void> {
  const unfinished = new Map<string, SafeLine>();
  const textOf = ({ file, text }: SafeLine): string =>
    session.logs.size > 1 ? `${shownText(file)}: ${text}` : text;
  let isOpen = true;
  let trouble = "";
  let hasWaited = false;
  let outputMs = clock.now();

  const session: JobSession = new JobSession(source, id, {
    clock,
    knownErrors,
    async onOutput(lines, events) {
      if (lines.length > 0) outputMs = clock.now();
      for (const line of lines) line.partial ? unfinished.set(line.file, line) : unfinished.delete(line.file);
      const told = events.map(({ kind, text }) => shownText(`[${kind}] ${text}`));
      isOpen &&= await print(output, [...lines.filter(({ partial }) => !partial).map(textOf), ...told]);
      if (!isOpen) session.poller.stop();
    },
    onChange() {
      const { poller, job, report } = session;
      const message = poller.error?.message ?? "";
      if (poller.error && (poller.updatedMs === undefined || poller.error.code !== "unreachable"))
        throw poller.error;
      if (message !== trouble) onNotice(message ? `${message}. Retrying.` : "The connection is back.");
      trouble = message;
      if (job.status === "waiting" && job.reason && !hasWaited) {
        hasWaited = true;
        onNotice(shownText(job.reason));
      }
      if (poller.state === "resting") {
        onNotice(
          `Stopped after ${Math.round((source.idleAfterMs ?? 0) / 60_000)} minutes, because following a job keeps its GPUs reserved.`,
        );
        poller.stop();
      }
      // A plain file never says that it is done, so its lines must, and then no more of them may come.
      const hasEnded =
        job.status === "" &&
        poller.updatedMs !== undefined &&
        report !== undefined &&
        report.status !== "running";
      if (hasEnded && (!session.isLive || (poller.updatedMs ?? 0) - outputMs >= QUIET_MS)) poller.stop();
    },
  });
  await session.poller.run();
  if (!isOpen) return;
  session.refreshReport();
  const { report, job } = session;
  const reason = job.reason ? [printable(`[status] ${job.status}: ${job.reason}`)] : [];
  await print(output, [
    ...[...unfinished.values()].map(textOf),
    ...reason,
    ...(report ? ["", renderText(report)] : []),
  ]);
}
