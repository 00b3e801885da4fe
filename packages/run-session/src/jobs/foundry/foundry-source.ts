import { type FoundryConnection, listJobs } from "@x/foundry-submit";
import type { Job, JobSource } from "../job-source.js";
import { foundryFeed } from "./foundry-feed.js";
import { callFoundry, toJob } from "./foundry-job.js";

const MAX_JOBS = 500;

/** The jobs of a Foundry project, with the log of each rank. */
export function foundrySource(project: FoundryConnection): JobSource {
  return {
    title: `Foundry ${project.endpoint.replace(/\/$/, "").split("/").at(-1)}`,
    maxJobs: MAX_JOBS,
    listJobs: (signal) =>
      callFoundry(project, signal, async (connection) => {
        const jobs: Job[] = [];
        for await (const job of listJobs(connection)) if (jobs.push(toJob(job)) === MAX_JOBS) break;
        return jobs;
      }),
    openJob: (id) => foundryFeed(project, id),
  };
}
