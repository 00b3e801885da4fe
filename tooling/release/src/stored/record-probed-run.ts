import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { findPeer } from "@x/testkit/peers";
import { type RunOptions, run } from "../run.js";

/** Prints nothing. The loss is 1 / step, and rank 1 waits before step 6 until xtrain has stored a stall. */
const JOB = `import argparse, glob, os, time, torch, torch.distributed as dist
def wait_for_data():
    while not glob.glob(".xtrain/runs/*/stalls.jsonl"): time.sleep(0.2)
args = argparse.Namespace(lr=0.01)
dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=args.lr)
for step in range(1, 13):
    if step == 6 and dist.get_rank() == 1: wait_for_data()
    out = model(torch.ones(4)).sum()
    (out - out.detach() + 1 / step).backward()
    optimizer.step()
    optimizer.zero_grad()
    if step % 4 == 0 and dist.get_rank() == 0: torch.save(model.state_dict(), f"step-{step}.pt")
dist.barrier()
time.sleep(1)
os._exit(0)
`;
const TORCHRUN =
  "env/bin/python -m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2";

/** Records a real torchrun job in `cwd` under the name `probed`, with no trace of this machine's name or folders. */
export async function recordProbedRun(xtrain: string, { cwd, env }: Required<RunOptions>): Promise<void> {
  const python = findPeer("python");
  if (!python) throw new Error("The job needs torch. Run .ci/install-peers, or set XTRAIN_PEERS.");
  const peers = dirname(dirname(python));
  symlinkSync(peers, join(cwd, "env"));
  writeFileSync(join(cwd, "train.py"), JOB);
  const command = `run --name probed -- ${TORCHRUN} train.py`.split(" ");
  await run(xtrain, command, { cwd, env: { ...env, GLOO_SOCKET_IFNAME: "lo", OMP_NUM_THREADS: "1" } });

  const runs = join(cwd, ".xtrain/runs");
  const dir = join(runs, readdirSync(runs).sort().at(-1) ?? "");
  for (const file of readdirSync(dir)) {
    const text = readFileSync(join(dir, file), "utf8");
    writeFileSync(
      join(dir, file),
      text.replaceAll(peers, join(cwd, "env")).replaceAll(JSON.stringify(hostname()), '"trainer-0"'),
    );
  }
}
