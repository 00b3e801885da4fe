import { xtrain } from "@x/testkit/cli";
import { findPeer } from "@x/testkit/peers";
import { launch } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { fixture } from "./run-cases.js";

const python = findPeer("python");
const env = { PYTHONPATH: `${fixture("fake-cuda")}:${fixture("")}` };

async function settingsOf(files: Record<string, string>, args: string) {
  const run = launch(`"$NODE" "$XTRAIN" run -- "${python}" -B ${args}`, "", { cwd: tempDir(files), env });
  expect((await run.closed).code, run.output.stderr).toBe(0);
  const { config } = JSON.parse((await xtrain(["report", "--json"], { cwd: run.cwd })).stdout);
  return Object.fromEntries(Object.entries(config).filter(([name]) => /^(config\.|arg)/.test(name)));
}

it.skipIf(!python)("gives a Hydra job's composed config, and none of Hydra's own", async () => {
  const job = `import hydra
from on_fake_cuda import *
hydra.main(version_base=None, config_path=".", config_name="job")(lambda config: train(3))()`;
  const files = { "train.py": job, "job.yaml": "lr: 0.05\nmodel: {width: 16}\n" };
  expect(await settingsOf(files, "train.py lr=0.01")).toEqual({
    argv: "train.py lr=0.01",
    "config.lr": 0.01,
    "config.model.width": 16,
  });
});

it.skipIf(!python)("leaves out the arguments that Ray starts a worker with", async () => {
  const worker = `import argparse, ray
from on_fake_cuda import *
args, the_jobs = argparse.Namespace(worker_id="65fb"), argparse.Namespace(lr=0.1)
train(3)`;
  const files = { "default_worker.py": worker, "ray.py": "" };
  expect(await settingsOf(files, "default_worker.py --worker-id=65fb")).toEqual({ "args.lr": 0.1 });
});
