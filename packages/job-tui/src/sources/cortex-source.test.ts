import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { cortexSource } from "@x/run-session/jobs";
import { startCortex } from "@x/testkit/cortex";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it } from "vitest";
import { startApp, testClock } from "../test-app.js";

const numbered = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, at) => `line ${from + at}`).join("\n");

/** Polls a job by hand, each time after the wait that its feed asked for. */
function follow(cortex, options) {
  const clock = testClock();
  const feed = cortexSource({ ...cortex.options, now: clock.now, ...options }).openJob("j");
  const seen = { lines: [], events: [] };
  const tell = async ({ lines = [], events = [] }) => {
    seen.lines.push(...lines.map(({ text }) => text));
    seen.events.push(...events.map(({ text }) => text));
  };
  const tails = () => cortex.operations.filter((each) => each.operation_type === "tail-logs");
  /** Resolves to the time at which the log was next asked for. */
  async function tail() {
    for (const before = tails().length; ; ) {
      const [atMs, waitMs] = [clock.nowMs, await feed.poll(tell, new AbortController().signal)];
      if (waitMs === "done") return waitMs;
      clock.nowMs += waitMs;
      if (tails().length > before) return atMs;
    }
  }
  return { ...seen, tail, payloads: () => tails().map(({ payload }) => payload) };
}

describe("following a log", () => {
  it("reads the end, then passes the cursor back", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    job.print(numbered(1, 2500));
    const log = follow(cortex);
    await log.tail();
    job.print(numbered(2501, 2502));
    await log.tail();
    expect(log.payloads()).toEqual([{ max_lines: 2000 }, { cursor: expect.any(String) }]);
    expect(log.lines).toEqual([
      "— lines before this one were not read —",
      ...numbered(501, 2502).split("\n"),
    ]);
  });

  it("waits 1 s, then 1.25 times longer up to 6 s, and 0.2 s after a full page", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    const log = follow(cortex);
    const times = [];
    for (const output of [
      "a",
      ...Array(10).fill(""),
      numbered(1, 1000),
      "x".repeat(50_000).concat("\n").repeat(3),
      "b",
      "",
    ]) {
      if (output) job.print(output);
      times.push(await log.tail());
    }
    const waits = times.slice(1).map((atMs, at) => Math.round(atMs - times[at]));
    expect(waits).toEqual([1000, 1250, 1563, 1953, 2441, 3052, 3815, 4768, 5960, 6000, 6000, 200, 200, 1000]);
  });

  it("waits out a start, and drops a cursor that is refused without repeating a line", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j", { status: "pending" });
    job.print("one");
    const log = follow(cortex);
    for (job.status of ["pending", "initializing", "running"]) await log.tail();
    cortex.expireCursors();
    job.print("two");
    await log.tail();
    expect(log.lines).toEqual(["one", "two"]);
    expect(log.payloads().at(-1)).toEqual({ max_lines: 2000 });
  });

  it("repeats no line when the end that it reads again takes several pages", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    job.print(numbered(1, 900).replaceAll("line", "x".repeat(1000)));
    const log = follow(cortex);
    while (log.lines.length < 900) await log.tail();
    cortex.expireCursors();
    job.print("new");
    while (log.lines.length === 900) await log.tail();
    expect(log.lines.slice(900)).toEqual(["new"]);
  });

  it("gets past a line that jams the cursor, after 45 s", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    job.print("before");
    const log = follow(cortex);
    const startMs = await log.tail();
    job.print(`${"x".repeat(300_000)}\n${numbered(1, 20)}`);
    let atMs;
    while (log.lines.length === 1) atMs = await log.tail();
    expect(atMs - startMs).toBeGreaterThanOrEqual(45_000);
    expect(log.payloads().slice(-3)).toEqual([{ max_lines: 200 }, { max_lines: 50 }, { max_lines: 10 }]);
    expect(log.lines).toEqual([
      "before",
      "— lines before this one were not read —",
      ...numbered(11, 20).split("\n"),
    ]);
  });

  it("replays its cache, goes on from the stored cursor, and has only that once the job has ended", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    const cacheDir = join(tempDir(), "cache");
    job.print("one");
    await follow(cortex, { cacheDir }).tail();
    const path = join(
      cacheDir,
      readdirSync(cacheDir).find((name) => name !== ".gitignore"),
    );
    expect(statSync(path).mode & 0o777).toBe(0o600);
    appendFileSync(path, '{"version":1,"entries":[{"_raw":"torn');
    job.print("two");
    const again = follow(cortex, { cacheDir });
    await again.tail();
    expect(again.lines).toEqual(["one", "— live —", "two"]);
    expect(again.payloads().at(-1)).toEqual({ cursor: expect.any(String) });
    job.status = "JOB_STATE_CANCELLED";
    const ended = follow(cortex, { cacheDir });
    expect(await ended.tail()).toBe("done");
    expect(ended.lines).toEqual(["one", "two"]);
  });

  it("gives each scheduling event once, where the server has them", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    job.events = [{ ts: "2026-06-12T00:01:00Z", kind: "zone_transition", to: "creating" }];
    const log = follow(cortex);
    await log.tail();
    job.events.push({ kind: "zone_transition", from: "creating", to: "ready" });
    for (let count = 0; count < 8; count++) await log.tail();
    expect(log.events).toEqual(["zone_transition ?→creating", "zone_transition creating→ready"]);
  });
});

describe("the UI on Cortex", () => {
  function watch(cortex, jobId, overrides) {
    const clock = testClock(true);
    return startApp(
      {
        source: {
          ...cortexSource({ ...cortex.options, now: clock.now }),
          idleAfterMs: Infinity,
          ...overrides,
        },
        jobId,
      },
      { clock },
    );
  }

  it("lists jobs newest first and undated last, and filters them", async () => {
    const cortex = await startCortex();
    cortex.addJob("undated", { status: "unknown", types: [] });
    cortex.addJob("old", { status: "JOB_STATE_FAILED", createdAt: "2026-06-01T12:00:00Z" });
    cortex.addJob("new", { createdAt: "2026-06-12T12:00:00Z", types: ["training", "sampling"] });
    const list = watch(cortex);
    expect(await list.shows("3 jobs")).toMatch(
      /› RUNNING +new .* 2026-06-1\d \d\d:\d\d +training, sampling\n {2}FAILED +old .*\n {2}unknown +undated/,
    );
    expect(list.press(..."/qwen", "return")).toContain("2 of 3 jobs");
    list.press("down", "return");
    await list.shows("old  training Qwen/Qwen3-0.6B gpus=1 seq=128 bs=1 opt=adamw/lr=1e-05");
  });

  it("diagnoses the log, says that scheduling events are unavailable, and only reads", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j", { types: ["training", "sampling"] });
    job.print("step 1/9 loss=2.0\nstep 2/9 loss=1.0");
    job.print("engine is up", { type: "sampling" });
    const ui = watch(cortex, "j");
    await ui.shows("RUNNING  at step 2 of 9");
    expect(ui.press("5", "right")).toMatch(/training #0 +│ +1 +engine is up\n› sampling #0/);
    Object.assign(job, { status: "JOB_STATE_FAILED", reason: "The node was lost." });
    await ui.shows(/FAILED.*\n {2}The node was lost./);
    expect(ui.press("4")).toMatch(/Scheduling events are unavailable: .*400.*status +RUNNING→FAILED/s);
    expect(cortex.operations.filter((each) => each.operation_type === "zmd-events")).toHaveLength(1);
    expect(new Set(cortex.requests)).toEqual(new Set(["GET /j", "POST /j/operation"]));
  });

  it("stops polling 15 minutes after the last key, and goes on at the next", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    const clock = testClock();
    const ui = startApp(
      { source: cortexSource({ ...cortex.options, now: clock.now }), jobId: "j" },
      { clock },
    );
    for (const key of ["5", "1"]) {
      clock.nowMs += 14.9 * 60_000;
      await ui.polled();
      expect(ui.press(key)).not.toContain("STOPPED");
    }
    clock.nowMs += 15 * 60_000;
    await ui.shows("STOPPED after 15 min with no key press");
    const asked = cortex.requests.length;
    job.print("while away");
    clock.nowMs += 60_000;
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect(cortex.requests).toHaveLength(asked);
    ui.press("x");
    expect(await ui.shows("while away")).not.toContain("STOPPED");
  });

  it("shows a lost connection, and heals with nothing lost", async () => {
    const cortex = await startCortex();
    const job = cortex.addJob("j");
    job.print("one");
    const ui = watch(cortex, "j");
    await ui.shows("one");
    await cortex.stop();
    await ui.shows("CONNECTION LOST, retrying: cannot reach 127.0.0.1");
    job.print("two");
    await cortex.restart();
    await ui.shows(/ {2}one\n {2}two\n(?!.*CONNECTION)/s);
  });

  it("ends with the request's id for a wrong token or job, and sends no token in the clear", async () => {
    const cortex = await startCortex();
    const refused = await startApp({ source: cortexSource({ ...cortex.options, pat: "wrong" }) }).ended();
    expect(refused.message).toMatch(/answered 401: invalid token \(request req-1\)\. Check that the PAT/);
    expect(await watch(cortex, "a/../b").ended()).toMatchObject({
      code: "not_found",
      message: expect.stringContaining("job a/../b was not found"),
    });
    expect(() => cortexSource({ ...cortex.options, baseUrl: "http://account.invalid" })).toThrow(/https/);
  });
});
