import type { Job, JobSource } from "@x/run-session/jobs";
import { type Clock, Poller } from "./poller.js";

const RELOAD_MS = 20_000;

/** A source's jobs, newest first and undated last, kept up to date. */
export class JobList {
  readonly poller: Poller;
  /** Unset until the source has answered. Each change makes a new array. */
  jobs: readonly Job[] | undefined;
  /** How many jobs' logs are yet to be read for the first time. */
  unread = 0;
  /** Empty unless the source may have more jobs than it gave. */
  cut = "";

  constructor(source: JobSource, options: { clock: Clock; onChange(): void }) {
    const summarized = new Map<string, Job>();
    this.poller = new Poller({
      ...options,
      idleAfterMs: source.idleAfterMs,
      poll: async (signal) => {
        const listed = newestFirst(await source.listJobs(signal));
        this.cut = cutNote(source, listed);
        this.jobs = listed.map((job) => summarized.get(job.id) ?? job);
        if (!source.summarizeJob) return RELOAD_MS;
        this.unread = listed.filter(({ id }) => !summarized.has(id)).length;
        // The list shows at once, and fills from the top.
        for (const [at, job] of listed.entries()) {
          options.onChange();
          const whole = await source.summarizeJob(job, signal);
          signal.throwIfAborted();
          if (!summarized.has(job.id)) this.unread--;
          summarized.set(job.id, whole);
          this.jobs = this.jobs.with(at, whole);
        }
        return RELOAD_MS;
      },
    });
  }
}

export const cutNote = ({ maxJobs = Infinity }: JobSource, jobs: readonly Job[]): string =>
  jobs.length >= maxJobs ? `only the first ${maxJobs} are listed` : "";

export const newestFirst = (jobs: readonly Job[]): Job[] =>
  jobs.toSorted((a, b) => (b.createdAtMs ?? 0) - (a.createdAtMs ?? 0));
