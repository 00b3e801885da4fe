import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cleanEnv, XTRAIN_BIN } from "@x/testkit/cli";
import { FAULTY_TRAINER_ENV, faultyTrainer } from "@x/testkit/faulty-trainer";
import { findPeer } from "@x/testkit/peers";
import type { Comparison } from "./benchmark.js";

const [STEPS, RESTARTS] = [50, "3"];
/** What each side waits for a hang. The Trainer's default timeout is 1,800 s. */
const [KILL_AFTER, TIMEOUT] = ["10", "60"];
// With a shared store, restarted gloo workers read the dead ones' addresses.
const THEIR_ENV = { TIMEOUT, FIND_CHECKPOINT: "1", TORCH_DISABLE_SHARE_RDZV_TCP_STORE: "1" };

function wallSeconds(program: string, args: string[], env: NodeJS.ProcessEnv, mustSucceed: boolean): number {
  const cwd = mkdtempSync(join(tmpdir(), "xtrain-bench-"));
  try {
    const fromMs = performance.now();
    const options = { cwd, env: cleanEnv({ ...FAULTY_TRAINER_ENV, ...env }), encoding: "utf8" } as const;
    const { status, stderr } = spawnSync(program, args, options);
    if ((status === 0) !== mustSucceed) throw new Error(`${env.FAULTS} exited with ${status}:\n${stderr}`);
    return (performance.now() - fromMs) / 1000;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** The wall time of a Trainer job on two ranks with one planted fault, restarted by xtrain and by torchrun. */
export async function run(): Promise<Comparison[]> {
  const python = findPeer("python");
  if (!python) return [];
  const resume = ["--resume-with", "--resume_from_checkpoint {checkpoint}"];
  const ours = [
    XTRAIN_BIN,
    "run",
    "--kill-after",
    KILL_AFTER,
    "--restarts",
    RESTARTS,
    ...resume,
    "--",
    python,
  ];
  const theirs = faultyTrainer(STEPS, ["--max-restarts", RESTARTS]);
  const faults = {
    hang: "a hang, to the last step",
    kill: "a killed rank, to the last step",
    typo: "a typo, to giving up",
  };
  return Object.entries(faults).map(([fault, what]) => {
    const [env, mustSucceed] = [{ FAULTS: `${fault}@25` }, fault !== "typo"];
    return {
      what: `wall time with ${what}`,
      unit: "s",
      ours: wallSeconds(process.execPath, [...ours, ...faultyTrainer(STEPS)], env, mustSucceed),
      peer: {
        name: "torchrun --max-restarts",
        value: wallSeconds(python, theirs, { ...env, ...THEIR_ENV }, mustSucceed),
      },
    };
  });
}
