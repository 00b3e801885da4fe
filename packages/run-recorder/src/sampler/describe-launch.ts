import { outputOf } from "./output-of.js";

/** The settings that are around the job and not in it: the commit that `folder` is at, and Slurm's job. */
export async function describeLaunch(
  env: NodeJS.ProcessEnv,
  folder: string,
): Promise<Record<string, string | boolean | undefined>> {
  // Without the lock, it cannot get in the way of the job's own git.
  const args = ["--no-optional-locks", "status", "--porcelain=v2", "--branch", "--untracked-files=no"];
  const status = await outputOf("git", ["-C", folder, ...args], env);
  const commit = /^# branch\.oid ([\da-f]+)$/m.exec(status ?? "")?.[1];
  return {
    "git.commit": commit,
    "git.dirty": commit && /^[^#\n]/m.test(status ?? ""),
    "slurm.job_id": env.SLURM_JOB_ID,
  };
}
