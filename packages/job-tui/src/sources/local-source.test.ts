import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { readRun, resolveTargets } from "@x/run-session";
import { findLocalJob, runsSource } from "@x/run-session/jobs";
import { corpusPath } from "@x/testkit/corpus";
import { until } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { replayedFolder, torchrunRuns } from "@x/testkit/torchrun-corpus";
import { describe, expect, it } from "vitest";
import { JobSession } from "../session/job-session.js";
import { startApp, testClock } from "../test-app.js";

const runsRoot = "/nonexistent";
const HOUR_MS = 3_600_000;

async function watchedReport(target) {
  const { source, jobId } = findLocalJob([target], { runsRoot, now: () => Date.now() + HOUR_MS });
  const clock = Object.assign(testClock(), { nowMs: Date.now() + 2 * HOUR_MS });
  const session = new JobSession(source, jobId, { clock, onChange() {} });
  const running = session.poller.run();
  await until(() => session.poller.updatedMs);
  session.poller.stop();
  await running;
  return session.report;
}

it.each(torchrunRuns())("gives %s the report that xtrain report does", async (run) => {
  const folder = corpusPath("torchrun", run);
  const packed = join(tempDir({ "a.log.gz": gzipSync(readFileSync(join(folder, "raw.log"))) }), "a.log.gz");
  for (const target of [
    join(folder, "raw.log"),
    join(folder, "stamped.log"),
    folder,
    packed,
    replayedFolder(run),
  ])
    expect(await watchedReport(target), target).toEqual(
      (await readRun(resolveTargets([target], { runsRoot }).at(-1), { nowMs: 0 })).report(),
    );
});

function watchFile(text) {
  const path = join(tempDir({ "a.log": text }), "a.log");
  const clock = testClock(true);
  return { path, start: () => startApp(findLocalJob([path], { runsRoot, now: clock.now }), { clock }) };
}

it("goes on through a rotation, and takes a log that is written again for another job's", async () => {
  const { path, start } = watchFile("step 7/9 loss=1.0\n");
  const job = start();
  await job.shows("at step 7 of 9");
  renameSync(path, `${path}.1`);
  await job.shows(/a\.log is\s+gone/);
  writeFileSync(path, "step 8/9 loss=0.5\n");
  expect(await job.shows(/at step 8 of 9.*step 7\/9 loss=1.0\n {2}step 8\/9/s)).not.toMatch(/gone|restart/);
  writeFileSync(path, "step 1/9 loss=1.0\nstep 3/9 loss=1.0\n");
  expect(await job.shows("at step 3 of 9")).not.toMatch(/8\/9|restart/);
});

it("does not call a stale log running, until it grows", async () => {
  const { path, start } = watchFile("step 7/9 loss=1.0\n");
  utimesSync(path, 1e9, 1e9);
  const job = start();
  await job.shows(/UNKNOWN {2}the log stops at step 7 of 9.*\n {2}The log was last written .* ago/);
  appendFileSync(path, "step 8/9 loss=0.5\n");
  await job.shows("RUNNING  at step 8 of 9");
});

describe("a log that was silent before it was opened", () => {
  const stamp = (seconds) => new Date(Date.UTC(2020, 0, 1, 0, 0, seconds)).toISOString();
  const steps = (line) => Array.from({ length: 9 }, (_, at) => line(at + 1)).join("");
  const stamped = (seconds) => steps((step) => `${stamp(step * seconds)} step ${step}/50 loss=1.0\n`);
  const bars = steps(
    (step) =>
      `\r 1%|█| ${step}/50 [00:${10 + 2 * step}<01:00,  2.00s/it]\n{'loss': 1.0, 'epoch': 0.${step}}\n`,
  );

  async function opened(text, silentSeconds) {
    const path = join(tempDir({ "a.log": text }), "a.log");
    const clock = testClock();
    const writtenAt = new Date(clock.nowMs - silentSeconds * 1000 - 200);
    utimesSync(path, writtenAt, writtenAt);
    const job = startApp(findLocalJob([path], { runsRoot, now: clock.now }), { clock });
    await job.shows("RUNNING  at step 9 of 50");
    await job.polled();
    return job.screen();
  }

  it.each([
    ["timestamps", stamped(2), 120],
    ["a progress bar", bars, 120],
    ["chatter after its last step", `${stamped(2)}${stamp(138)} INFO engine is idle\n`, 0],
  ])("has stalled, by the pace of %s", async (_, text, silentSeconds) => {
    expect(await opened(text, silentSeconds)).toMatch(
      /may have stalled: no progress for 2m 00s since step 9/,
    );
  });

  it("has not stalled when its steps are slow, or it was just written", async () => {
    expect(await opened(stamped(100), 120)).not.toContain("stalled");
    const everyNinth = [0, 9].map((step) => `${stamp(step * 5)} step ${step}/50 loss=1.0\n`);
    expect(await opened(everyNinth.join(""), 120)).not.toContain("stalled");
    expect(await opened(stamped(2), 5)).not.toMatch(/stalled|last written/);
  });

  it("tells of the silence when it has no clock", async () => {
    expect(await opened("step 9/50 loss=1.0\n", 120)).toContain("The log was last written 2m 00s ago.");
  });
});

it("finds evidence in a log whose lines all end in carriage returns", async () => {
  const lines = Array.from({ length: 60 }, (_, at) => `step ${at + 1}/99 loss=1.0`);
  const failure = ["Traceback (most recent call last):", '  File "a.py", line 1, in f', "ValueError: late"];
  const job = watchFile(`${[...lines, ...failure, "bye"].join("\r")}\r`).start();
  expect(await job.shows("FAILED")).toContain("\n  ValueError: late\n  bye\n");
  job.press("return");
  await job.shows("▶ ValueError: late\n");
});

it("shows the end of a long log, and reads the rest again for evidence", async () => {
  const failure = 'Traceback (most recent call last):\n  File "a.py", line 1, in f\nValueError: early\n';
  const job = watchFile(`${failure}${`${"x".repeat(999)}\n`.repeat(10_000)}the end\n`).start();
  expect(await job.shows("FAILED")).toContain("the end");
  job.press("return");
  await job.shows(/▶ ValueError: early.*PAUSED at line 3/s);
});

it("waits for an empty file's first line", async () => {
  const { path, start } = watchFile("");
  const job = start();
  await job.shows("No output yet");
  appendFileSync(path, Buffer.from("\ufeffstep 8/9 loss=0.5\r\n", "utf16le"));
  expect(await job.shows("at step 8 of 9")).toContain("  step 8/9 loss=0.5\n");
});

it("picks up a folder's new logs, and goes on when one is deleted", async () => {
  const dir = tempDir({ "a.log": "step 1/9 loss=1.0\n", "core.out": Buffer.alloc(5000, 1) });
  const clock = testClock(true);
  const job = startApp(findLocalJob([dir], { runsRoot, now: clock.now }), { clock });
  await job.shows("step 1/9");
  writeFileSync(join(dir, "b.log"), "from b\n");
  await job.shows("(1 of 2)");
  job.press("5", "right");
  await job.shows(/from b\n› b\.log/);
  rmSync(join(dir, "b.log"));
  await job.shows("step 1/9");
});

it("goes from a run to the list of runs, and back", async () => {
  const dir = join(tempDir(), "20260101-000000-sft");
  renameSync(replayedFolder("exception"), dir);
  const job = startApp({ source: runsSource(dirname(dir)), jobId: basename(dir) });
  await job.shows("FAILED");
  job.press("b");
  await job.shows(/› failed +\S+ +16\/40 +2\.134 +IndexError.*20260101-000000-sft · \d{4}-/s);
  job.press("return");
  await job.shows("FAILED");
});

it("opens all nodes of a job from one node's row", async () => {
  const root = tempDir();
  for (const [node, code, text] of [
    ["a", 0, "step 3/9 loss=1.0"],
    ["b", 1, "from the other node"],
  ]) {
    const [startedAt, endedAt] = ["2026-01-01T00:00:00Z", "2026-01-01T00:00:09Z"];
    const run = {
      formatVersion: 1,
      command: ["t"],
      startedAt,
      endedAt,
      exit: { code, signal: null },
      rendezvous: "r",
    };
    mkdirSync(join(root, node));
    writeFileSync(join(root, node, "run.json"), JSON.stringify(run));
    writeFileSync(join(root, node, "output.log"), `2026-01-01T00:00:05.000000Z stdout F ${text}\n`);
  }
  const job = startApp({ source: runsSource(root), jobId: "a" });
  await job.shows(/FAILED.*step 3 of 9|FAILED {2}after step 3/);
  job.press("/", ..."other node", "return");
  await job.shows("▶ from the other node");
});

it("refuses what cannot be watched", async () => {
  expect(() => findLocalJob(["no-such.log"], { runsRoot })).toThrow(/no-such.log is not a file/);
  expect(() => findLocalJob(["-"], { runsRoot })).toThrow(/is a pipe.*xtrain report -/);
  const job = watchFile(Buffer.alloc(5000, 1)).start();
  expect(await job.ended()).toMatchObject({
    code: "bad_input",
    message: expect.stringContaining("binary file"),
  });
});
