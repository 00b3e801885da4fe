import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { findLocalJob } from "@x/run-session/jobs";
import { corpusPath } from "@x/testkit/corpus";
import { probeLines, writeProbedRun } from "@x/testkit/simulated-probe";
import { tempDir } from "@x/testkit/temp-dir";
import { replayedFolder } from "@x/testkit/torchrun-corpus";
import { cellWidth } from "@x/user-text";
import { describe, expect, it } from "vitest";
import { startApp, testClock } from "../test-app.js";

const BRAILLE = /[\u2801-\u28ff]/;
const watch = (target, options) =>
  startApp(findLocalJob([target], { runsRoot: tempDir(), now: options?.clock?.now }), options);
const numbered = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, at) => `line ${from + at}.\n`).join("");

function watchText(text, options) {
  const path = join(tempDir({ "train.log": text }), "train.log");
  return { ...watch(path, options), append: (more) => appendFileSync(path, more) };
}

describe("a job's first screen at 80x24", () => {
  it("has the status, the cause of the failure and the loss curve", async () => {
    const screen = await watch(replayedFolder("exception")).shows(
      /^FAILED {2}exception on rank 1, after step \d+ of 40/m,
    );
    expect(screen).toMatch(/^ {2}\w+Error: /m);
    expect(screen).toMatch(/^loss {2}[\d.]+ +step time/m);
    expect(screen).toMatch(BRAILLE);
    expect(screen).toMatch(/^Time .*training \d+%/m);
  });

  it("names no cause when only the source says that the job failed", async () => {
    const job = { id: "a", status: "failed", state: "failed", reason: "The pod was evicted" };
    const lines = [{ file: "log", text: "step 3/9 loss=1.0" }];
    const poll = (tell) => tell({ job, lines }).then(() => "done");
    const source = { title: "", listJobs: async () => [job], openJob: () => ({ poll }) };
    await startApp({ source, jobId: "a" }).shows(
      "FAILED  after step 3; the log does not say why\n  The pod was evicted\n",
    );
  });

  it("draws no chart of a stray value", async () => {
    expect(
      await watchText("step:3 - perf/throughput:30.5 - timing_s/gen:2.0\n").shows("at step 3"),
    ).not.toMatch(BRAILLE);
  });

  it("gives long advice on a failure whole", async () => {
    const screen = await watch(replayedFolder("nan-loss-unfiltered")).shows(/^Next /m);
    expect(screen).toMatch(/^Next [^…\n]+\n( {6}[^…\n]+\n){2,}── Log/m);
  });

  it("marks where the loss stopped being a number", async () => {
    expect(await watch(replayedFolder("nan-loss-unfiltered")).shows("NaN loss")).toMatch(
      /loss {2}NaN.*\n.*×/,
    );
  });

  it("times the steps of a log with no clock, tells the time left, and notices a stall", async () => {
    const clock = testClock();
    const job = watchText("step 1/100 loss=2.0 reward=0.1\n", { clock });
    expect(await job.shows("RUNNING  at step 1 of 100")).not.toContain("left");
    for (const step of [2, 3, 4]) {
      clock.nowMs += 3000;
      job.append(`step ${step}/100 loss=1.${9 - step} reward=0.${step}\n`);
      await job.shows(`step ${step}/100`);
      await job.polled();
    }
    clock.nowMs += 1000;
    expect(await job.shows("at step 4 of 100, about 4m 48s left")).toMatch(
      /loss {2}1.5 +reward {2}0.4 +step time {2}3.0 s/,
    );
    clock.nowMs += 60_000;
    expect(await job.shows("The job may have stalled: no progress for 1m 01s since step 4")).not.toContain(
      "left",
    );
    expect(job.press("4")).toMatch(/stall +the job may have stalled/);
  });
});

it("fills every size exactly, in every view, with wide characters", async () => {
  const raw = readFileSync(corpusPath("torchrun", "restart-then-crash", "stamped.log"));
  const dir = tempDir({
    "損失 a.log": Buffer.concat([raw, Buffer.from("損失🙂".repeat(90))]),
    "b.log": "x\n",
  });
  const job = watch(dir);
  await job.shows("FAILED");
  for (const key of ["1", "2", "3", "4", "5", "right", "6", "l", "m", "escape", "b", "?"]) {
    job.press(key);
    for (const columns of [10, 30, 41, 59, 80, 119, 120, 250]) {
      for (const rows of [2, 8, 13, 24, 70]) {
        const drawn = job.app.draw({ columns, rows }).map(stripVTControlCharacters);
        expect(drawn).toHaveLength(rows);
        expect(
          drawn.filter((row) => cellWidth(row) > columns),
          `${key} at ${columns}x${rows}`,
        ).toEqual([]);
      }
    }
  }
});

it("lists restarts, checkpoints and refits as events", async () => {
  const restarted = watch(replayedFolder("kill-restart"));
  await restarted.shows("SUCCEEDED");
  expect(restarted.press("4", "g")).toMatch(
    /checkpoint +after step 10.*failure +killed on rank 1.*restart +attempt 2, from step/s,
  );
  const refits = watch(replayedFolder("refit-slow-rank"));
  await refits.shows("SUCCEEDED");
  expect(refits.press("4")).toMatch(/\d\d:\d\d:\d\d {2}refit +weights \S+, [\d.]+ m?s/);
});

it("lists the saves and evaluations of a log with no clock, each with its line", async () => {
  const lines = [1, 2, 3, 4].map(
    (step) =>
      `{"step": ${step}, "loss": 1.0}\n${step % 2 ? "" : `{"step": ${step}, "eval_loss": 0.${step}}\nSaving model checkpoint to out/checkpoint-${step}\n`}`,
  );
  const job = watchText(`${lines.join("")}{"step": 5, "loss": 1.0}\n`);
  await job.shows("at step 5");
  const screen = job.press("4");
  for (const kind of ["checkpoint", "evaluation"])
    expect(screen).toMatch(new RegExp(`${kind} +after step 2\n.*${kind} +after step 4\n`, "s"));
  job.press("return");
  await job.shows(/▶ .*(checkpoint-4|"eval_loss": 0\.4)/);
});

it("jumps from a finding to its evidence, long after that left memory, and back", async () => {
  const failure =
    'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\nValueError: bad batch\n';
  const job = watchText(`step 1/9 loss=1.0\n${failure}${numbered(1, 30_000)}`);
  await job.shows("FAILED");
  job.press("3", "return");
  expect(await job.shows("▶ ValueError: bad batch")).toContain("PAUSED at line 4");
  job.press("c");
  expect(job.copied).toEqual(["ValueError: bad batch"]);
  expect(job.press("escape")).toContain("[3 Findings");
});

describe("the log", () => {
  it("follows, holds still while paused however much arrives, and follows again", async () => {
    const job = watchText(numbered(1, 100));
    await job.shows("line 100.");
    job.press("5", "p");
    job.append(numbered(101, 30_000));
    await job.polled();
    expect(job.screen()).toMatch(/line 100\.\n.*PAUSED/);
    expect(job.press("up", "up")).toMatch(/line 98\.\n.*PAUSED/);
    expect(job.press("g")).toMatch(/─\n +1 {3}line 1\./);
    expect(job.press("pagedown")).toMatch(/─\n +18 {3}line 18\./);
    expect(job.press("p")).toContain("line 30000.");
    expect(job.press("up", "down", "down")).not.toContain("PAUSED");
  });

  it("filters by text and by least level, and saves and copies what passes", async () => {
    const job = watchText("DEBUG q one\nINFO q two\nWARNING Q three\nERROR four\nbare q\n");
    await job.shows("bare q");
    const body = (screen) => screen.match(/one|two|three|four|bare/g).join(" ");
    expect(body(job.press("&", "q", "return"))).toBe("one two three bare");
    expect(body(job.press("L", "L"))).toBe("three bare");
    expect(job.screen()).toContain("&q · ≥WARNING");
    for (const keys of [["s"], ["y", "s"]]) {
      job.press(...keys);
      await job.shows("Saved 2 matching lines");
    }
    expect(readdirSync(job.saveDir)).toEqual(["xtrain-train-2.log", "xtrain-train.log"]);
    expect(readFileSync(join(job.saveDir, "xtrain-train.log"), "utf8")).toBe("WARNING Q three\nbare q\n");
    expect(job.copied).toEqual(["WARNING Q three\nbare q"]);
    expect(body(job.press("escape", "L"))).toBe("four bare");
    expect(job.endings).toEqual([]);
    job.press("q");
    expect(job.endings).toEqual([undefined]);
  });

  it("shows escape sequences harmless and secrets masked, in every view", async () => {
    const error = "ValueError: \x1b]52;c;eA==\x07\x1b[2J HF_TOKEN=abc123";
    const job = watchText(
      `\x1b[31mred\x1b[0m\nTraceback (most recent call last):\n  File "a.py", line 1, in f\n${error}\n`,
    );
    await job.shows("FAILED");
    for (const key of ["1", "2", "3", "4", "5"])
      expect(job.press(key)).not.toMatch(/[\x00-\x09\x0b-\x1f]|abc123/);
    expect(job.screen()).toContain("  red\n");
    expect(job.screen()).toContain("\\x1b]52;c;eA==\\x07\\x1b[2J HF_TOKEN=***");
  });

  it("is beside the diagnosis on a wide screen, and the left pane can be resized", async () => {
    const job = watchText("step 1/9 loss=1.0\n", { columns: 140 });
    const divider = (screen) => /^.*(?= │ ── Log)/m.exec(screen)[0].length;
    const usual = divider(await job.shows("RUNNING"));
    expect([divider(job.press("]")), divider(job.press("[", "["))]).toEqual([usual + 4, usual - 4]);
  });
});

it("shows a slow rank among eight, whole, in a pane beside the log", async () => {
  const step = (_, rank) => ({ ms: { backward: 100, optimizer: rank === 5 ? 550 : 50, other: 20 } });
  const dir = writeProbedRun(tempDir(), { lines: probeLines({ ranks: [0, 1, 2, 3, 4, 5, 6, 7], step }) });
  const screen = await watch(dir, { columns: 120, rows: 50 }).shows("Ranks  8 ranks");
  expect(screen).toMatch(/^ +5 +1\.0 s [^…]*▲ 550 ms[^…\n]*│/m);
  expect(screen.match(/^ +\d +1\.0 s /gm)).toHaveLength(4);
});
