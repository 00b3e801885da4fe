import { join, resolve } from "node:path";
import {
  cortexSource,
  findLocalJob,
  type JobSource,
  type LocalJobOptions,
  runsSource,
  sidecarSource,
} from "@x/job-tui";
import { runsRoot } from "@x/run-recorder/folder";
import { ExitError } from "../../exit.js";

const CORTEX_VARIABLES = {
  URL: "the account's URL",
  PAT: "a programmatic access token",
  DATABASE: "the database that holds the jobs",
};

function cortex(root: string): JobSource {
  const read = (name: string): string => process.env[`XTRAIN_SNOWFLAKE_${name}`]?.trim() ?? "";
  const missing = Object.entries(CORTEX_VARIABLES).filter(([name]) => !read(name));
  if (missing.length > 0) {
    const lines = missing.map(([name, what]) => `\n  XTRAIN_SNOWFLAKE_${name} to ${what}`);
    throw new ExitError(2, `to watch Cortex jobs, set:${lines.join("")}`);
  }
  return cortexSource({
    baseUrl: read("URL"),
    pat: read("PAT"),
    database: read("DATABASE"),
    schema: read("SCHEMA"),
    cacheDir: join(root, "..", "cache", "cortex"),
  });
}

async function foundry(): Promise<JobSource> {
  const [{ foundrySource }, { findProject }, { asExitError }] = await Promise.all([
    import("@x/job-tui/foundry"),
    import("../foundry/find-job.js"),
    import("../foundry/as-exit-error.js"),
  ]);
  try {
    return foundrySource(await findProject({}));
  } catch (error) {
    // This command has none of the flags that the message names.
    if (!(error instanceof ExitError)) throw asExitError(error);
    throw new ExitError(2, "no Foundry project is known here. Set XTRAIN_FOUNDRY_ENDPOINT to its endpoint.", {
      cause: error,
    });
  }
}

/** The source that the command's arguments name, and the job in it if they name one. */
export async function openTarget(
  targets: readonly string[],
  { list = false, knownErrors }: { list?: boolean | undefined } & Pick<LocalJobOptions, "knownErrors">,
): Promise<{ source: JobSource; jobId?: string; otherJobs?: number }> {
  const root = runsRoot(process.env, process.cwd());
  const remote = targets.map((target) => /^(cortex|foundry|https?):(.*)$/is.exec(target)).find(Boolean);
  if (!remote) {
    const isRoot =
      targets.length === 0
        ? list
        : targets.length === 1 && [root, join(root, "..")].includes(resolve(targets[0] ?? ""));
    return isRoot
      ? { source: runsSource(root, { knownErrors }) }
      : findLocalJob(targets, { runsRoot: root, wait: true, knownErrors });
  }
  if (targets.length > 1)
    throw new ExitError(2, "a service or a sidecar is watched on its own. Give just one target.");
  const [target, scheme = "", job] = remote;
  if (/^http/i.test(scheme)) {
    // The dashboard's own addresses work too: #runs, #compare/..., and #run/<id>, each with a view after `?`.
    const [url = "", fragment = ""] = target.split(/#(.*)/s);
    const run = /^(?:runs(?:\?|$)|compare\/)/.test(fragment)
      ? ""
      : (/^run\/([^?]*)/.exec(fragment)?.[1] ?? fragment);
    return {
      source: sidecarSource({ url, token: process.env.XTRAIN_SIDECAR_TOKEN }),
      jobId: run || undefined,
    };
  }
  return { source: /^cortex/i.test(scheme) ? cortex(root) : await foundry(), jobId: job || undefined };
}
