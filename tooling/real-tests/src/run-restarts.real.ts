import { readdirSync } from "node:fs";
import { join } from "node:path";
import { xtrain } from "@x/testkit/cli";
import { FAULTY_TRAINER_ENV, faultyTrainer } from "@x/testkit/faulty-trainer";
import { findPeer } from "@x/testkit/peers";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

const python = findPeer("python");

it.skipIf(!python)(
  "resumes a stock Trainer script under torchrun after a rank is killed",
  async () => {
    const cwd = tempDir();
    const flags = ["--restarts", "2", "--resume-with", "--resume_from_checkpoint {checkpoint}"];
    const env = { ...FAULTY_TRAINER_ENV, FAULTS: "kill@15" };
    const { stderr } = await xtrain(["run", ...flags, "--", python, ...faultyTrainer(30)], { cwd, env });
    expect(stderr).toContain(`The last good checkpoint is ${join(cwd, "out", "checkpoint-10")}.`);

    const report = JSON.parse((await xtrain(["report", "--json"], { cwd })).stdout);
    expect(report).toMatchObject({ status: "succeeded", exit: { code: 0 }, steps: { last: 30, redone: 5 } });
    expect(report.attempts).toMatchObject([
      { failure: { id: "signals/killed", rank: 1 }, lastStep: 15, recoverSeconds: expect.any(Number) },
      { failure: null, resumedFrom: 10, lastStep: 30 },
    ]);
    expect(readdirSync(join(cwd, "out"))).toContain("checkpoint-30");
  },
  300_000,
);
