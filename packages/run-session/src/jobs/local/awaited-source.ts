import type { JobFeed, JobSource } from "../job-source.js";

const POLL_MS = 500;

export interface Awaited {
  /** The id under which the job is opened, before and after it is there. */
  jobId: string;
  /** What is shown meanwhile. */
  reason: string;
  /** Has the other jobs meanwhile. */
  others: JobSource;
  /** Undefined while the logs are not there. */
  find(): { source: JobSource; jobId: string } | undefined;
}

/** A source whose job has no log yet, as while it is in Slurm's queue. It becomes the log's own source. */
export function awaitedSource({ jobId, reason, others, find }: Awaited): JobSource {
  let found: ReturnType<typeof find>;
  const job = { id: jobId, status: "waiting", state: "live", reason } as const;
  const waiting: JobFeed = {
    diagnosis: "report",
    async poll(tell) {
      found ??= find();
      if (found) return "reopen";
      await tell({ job });
      return POLL_MS;
    },
  };
  return {
    title: others.title,
    async listJobs(signal) {
      found ??= find();
      return found ? found.source.listJobs(signal) : [job, ...(await others.listJobs(signal))];
    },
    summarizeJob: async (each, signal) =>
      each === job ? job : ((await (found?.source ?? others).summarizeJob?.(each, signal)) ?? each),
    openJob(id) {
      if (found) return found.source.openJob(id === jobId ? found.jobId : id);
      return id === jobId ? waiting : others.openJob(id);
    },
  };
}
