import { createHash } from "node:crypto";

/** The value of the first of these flags, in any of a launcher's spellings, also inside `bash -c`. */
function flagOf(command: readonly string[], names: string): string | undefined {
  return new RegExp(`(?:^| )--(?:${names.replaceAll("_", "[-_]")})[= ]+(\\S+)`).exec(command.join(" "))?.[1];
}

/** Whether the launch plainly has several nodes. */
export function hasSeveralNodes(command: readonly string[], env: NodeJS.ProcessEnv): boolean {
  const nodes = flagOf(command, "nnodes|num_machines|num_nodes") ?? env.PET_NNODES;
  return nodes === undefined
    ? Number(env.WORLD_SIZE) > 1 || Number(env.SLURM_STEP_NUM_NODES) > 1
    : !/^1(?::1)?$/.test(nodes);
}

/** A key that every node's launch of one job shares. Undefined unless the launch plainly has several nodes. */
export function rendezvousOf(command: readonly string[], env: NodeJS.ProcessEnv): string | undefined {
  const address =
    flagOf(command, "rdzv_endpoint|master_addr|main_process_ip") ?? env.PET_RDZV_ENDPOINT ?? env.MASTER_ADDR;
  if (!hasSeveralNodes(command, env) || !address) return undefined;
  const port = flagOf(command, "master_port|main_process_port") ?? env.MASTER_PORT;
  const parts = [address, port, flagOf(command, "rdzv_id"), env.SLURM_JOB_ID];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}
