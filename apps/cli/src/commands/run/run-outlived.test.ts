import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AWAIT_GO, launch, launchJob, RUN_JOB, recorded, until } from "@x/testkit/run-harness";
import { expect, it } from "vitest";

const JOB = `echo "$PYTHONPATH" >probe; echo step 2/2 loss=1; ${AWAIT_GO}; echo later >&2; echo end`;

async function killXtrain({ cwd, pid, exited }, signal) {
  process.kill(pid, signal);
  await exited;
  writeFileSync(join(cwd, "go"), "");
}

it("keeps the job's pipes flowing after a SIGKILL, and reports that recording stopped", async () => {
  const run = launchJob(JOB);
  await until(() => recorded(run.cwd).stdout && run.output.stdout);
  await killXtrain(run, "SIGKILL");
  // The pipes close only when nothing of xtrain's is left holding them.
  await run.closed;
  expect(run.output).toEqual({ stdout: "step 2/2 loss=1\nend\n", stderr: "later\n" });
  expect(existsSync(readFileSync(join(run.cwd, "probe"), "utf8").trim())).toBe(false);

  const report = launch('"$NODE" "$XTRAIN" report', "", { cwd: run.cwd });
  await report.closed;
  expect(report.output.stdout).toMatch(/^UNKNOWN +recording stopped at step 2 of 2/);
});

it.runIf(process.platform === "linux")("keeps a file growing after a real-time signal", async () => {
  const run = launch(`exec ${RUN_JOB} >log 2>&1`, JOB);
  const log = () => readFileSync(join(run.cwd, "log"), "utf8");
  await until(log);
  await killXtrain(run, 40);
  await until(() => log().includes("end"));
  expect(log()).toBe("step 2/2 loss=1\nlater\nend\n");
});
