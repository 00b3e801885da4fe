import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cleanEnv, XTRAIN_BIN } from "@x/testkit/cli";
import { until } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

const SCRIPT = fileURLToPath(new URL("../../../deploy/train.sbatch", import.meta.url));
const traceback = (error) =>
  `printf 'Traceback (most recent call last):\\n  File "t.py", line 9, in f\\n%s\\n' '${error}'; exit 1`;
const LOST = traceback(
  "RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:1",
);

/** Runs the script on two nodes, with stand-ins for Slurm and torchrun. Node 0 prints three steps first. */
function submit([first, second], env = {}) {
  const programs = {
    scontrol: 'if [ "$1" = show ]; then echo 127.0.0.1; else echo "$@" >requeued; fi',
    // Like srun, it outlasts a SIGTERM to the job, and exits with its tasks' highest code.
    srun: `while [[ $1 == --* ]]; do shift; done
      trap : TERM
      for n in 0 1; do (trap : TERM; SLURM_NODEID=$n "$@"; echo $? >exit-$n) & done
      until wait; do :; done
      exit "$(sort -n exit-* | tail -n 1)"`,
    xtrain: `exec "${process.execPath}" "${XTRAIN_BIN}" "$@"`,
    torchrun: `if [ "$SLURM_NODEID" = 0 ]; then for n in 1 2 3; do echo "step $n/9 loss=1.$n"; done; fi
      touch up-$SLURM_NODEID
      # Steps that are recorded after an error would mean that the job survived it.
      until [ -e up-0 ] && [ -e up-1 ] && grep -qs "step 3/9" .xtrain/runs/*/output.log; do sleep 0.05; done
      if [ "$SLURM_NODEID" = 0 ]; then ${first}; else ${second}; fi`,
  };
  const files = Object.entries(programs).map(([name, body]) => [name, `#!/usr/bin/env bash\n${body}\n`]);
  const cwd = tempDir(Object.fromEntries(files));
  for (const name of Object.keys(programs)) chmodSync(join(cwd, name), 0o755);
  const slurm = {
    SLURM_JOB_ID: "7",
    SLURM_JOB_NODELIST: "n[0-1]",
    SLURM_NNODES: "2",
    SLURM_CPUS_PER_TASK: "64",
  };
  const child = spawn("bash", [SCRIPT, "train.py"], {
    cwd,
    env: cleanEnv({ ...slurm, ...env, PATH: `${cwd}:${process.env.PATH}` }),
    stdio: "ignore",
    detached: true,
  });
  const has = (name) => existsSync(join(cwd, name));
  const ended = once(child, "exit").then(([status]) => ({
    status,
    isRequeued: has("requeued"),
    report: JSON.parse(readFileSync(join(cwd, "xtrain-7.json"), "utf8")),
  }));
  return { pid: child.pid, has, ended };
}

it("reports one node's bug for the whole job, and does not requeue for the other's lost connection", async () => {
  expect(await submit([LOST, traceback("NameError: name x is not defined")]).ended).toMatchObject({
    status: 2,
    isRequeued: false,
    report: { steps: { last: 3 }, failure: { message: expect.stringContaining("NameError") } },
  });
});

it("requeues when every node says that a restart can help, up to a limit", async () => {
  expect(await submit([LOST, LOST]).ended).toMatchObject({ status: 1, isRequeued: true });
  expect(await submit([LOST, LOST], { SLURM_RESTART_COUNT: "3" }).ended).toMatchObject({ isRequeued: false });
});

it("leaves a report, and does not requeue, when Slurm signals every process", async () => {
  const { pid, has, ended } = submit(["exec sleep 600", "exec sleep 600"]);
  await until(() => has("up-0") && has("up-1"));
  process.kill(-pid, "SIGTERM");
  expect(await ended).toMatchObject({ isRequeued: false, report: { status: "failed", steps: { last: 3 } } });
});
