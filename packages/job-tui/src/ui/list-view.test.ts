import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findLocalJob } from "@x/run-session/jobs";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { startApp } from "../test-app.js";

const steps = (day, losses) =>
  losses.map((loss, at) => `2026-01-0${day}T00:00:0${at}Z step ${at + 1}/9 loss=${loss}\n`).join("");

it("lists each job's step, loss and cause, and finds the failed ones", async () => {
  const oom =
    'Traceback (most recent call last):\n  File "a.py", line 1, in f\ntorch.OutOfMemoryError: CUDA out of memory.\n';
  const dir = tempDir({
    "slurm-1.out": steps(1, [3, 2]) + oom,
    "slurm-2.out": steps(2, [3, 2, "nan", "nan"]),
    "slurm-3.out": steps(3, [9, 8, 7, 6, 5, 4, 3, 2, 1.25]),
    "slurm-4.out": steps(4, [3, 2, 1.5, 1.4, 1.3, 1.2]),
  });
  for (const [at, hours] of [5, 4, 3, 0.5].entries()) {
    const seconds = Date.now() / 1000 - hours * 3600;
    utimesSync(join(dir, `slurm-${at + 1}.out`), seconds, seconds);
  }
  const list = startApp({ source: findLocalJob([dir], { runsRoot: tempDir() }).source });
  const screen = await list.shows(/4 jobs {2}/);
  expect(screen).toMatch(/STATUS +NAME +STEP +LOSS +CAUSE/);
  expect(screen).toMatch(/stalled .*slurm-4.out +6\/9 +1\.2 /);
  expect(screen).toMatch(/succeeded .*slurm-3.out +9\/9 +1\.25 /);
  expect(screen).toMatch(/slurm-2.out +4\/9 +NaN +NaN loss/);
  expect(screen).toMatch(/failed .*slurm-1.out +2\/9 +2 +out of GPU memory/);
  expect(list.press("/", ..."failed")).toContain("2 of 4 jobs");
  expect(list.press(..." memory", "return")).toContain("1 of 4 jobs");
  list.press("return");
  await list.shows("FAILED  out of GPU memory");
});

it("finds a failed job whose source has another word for that", async () => {
  const jobs = [
    { id: "a", status: "ERROR", state: "failed", reason: "\x1b[2Jevicted" },
    { id: "b", status: "RUNNING", state: "live" },
  ];
  const list = startApp({ source: { title: "", listJobs: async () => jobs } });
  await list.shows("2 jobs");
  expect(list.press("/", ..."failed")).toMatch(/› ERROR +a +- +- +\\x1b\[2Jevicted.*1 of 2 jobs/s);
});

it.each(["slurm-9.out", "."])("waits for the log of a queued job, given %s", async (name) => {
  const dir = tempDir();
  const job = startApp(findLocalJob([join(dir, name)], { runsRoot: tempDir(), wait: true }));
  await job.shows(/WAITING.*(does\s+not\s+exist|holds\s+no\s+log)\s+yet/s);
  writeFileSync(join(dir, "slurm-9.out"), "step 1/9 loss=1.0\n");
  expect(await job.shows("RUNNING  at step 1 of 9")).not.toMatch(/waiting/i);
});

it("says when a source has given as many jobs as it will", async () => {
  const listJobs = async () => ["a", "b"].map((id) => ({ id, status: "RUNNING", state: "live" }));
  await startApp({ source: { title: "", maxJobs: 2, listJobs } }).shows("only the first 2 are listed");
  expect(await startApp({ source: { title: "", maxJobs: 3, listJobs } }).shows("2 jobs")).not.toContain(
    "first",
  );
});
