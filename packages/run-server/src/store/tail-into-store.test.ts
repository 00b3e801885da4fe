import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { xtrain } from "@x/testkit/cli";
import { corpusPath } from "@x/testkit/corpus";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished } from "vitest";
import { essentials, OUT_OF_MEMORY, reportOf, start, stepLines, until } from "../../test/setup.js";

const HOUR_MS = 3_600_000;
const RUNS = readdirSync(corpusPath("torchrun")).filter((name) => !name.includes("."));

it.each(["raw.log", "stamped.log"])(
  "explains every %s as xtrain report does, to the last field",
  async (file) => {
    const cwd = tempDir(
      Object.fromEntries(
        RUNS.map((name) => [`${name}/${file}`, readFileSync(corpusPath("torchrun", name, file))]),
      ),
    );
    const server = await start({ cwd, tail: [`*/${file}`], now: () => Date.now() + 2 * HOUR_MS });
    const runs = await server.get("/api/runs");
    expect(runs).toHaveLength(RUNS.length);
    for (const { id, name } of runs) {
      expect(await server.get(`/api/runs/${id}/report`), name).toEqual(await reportOf(server.path(name)));
    }
  },
);

it("gives the same steps, curves, attempts and failure when the logs arrive live, cut anywhere", async () => {
  const logs = RUNS.map((name) => ({
    name: `${name}.log`,
    bytes: readFileSync(corpusPath("torchrun", name, "raw.log")),
  }));
  const server = await start({
    cwd: tempDir(Object.fromEntries(logs.map(({ name }) => [name, ""]))),
    tail: ["*.log"],
  });
  const size = () => server.store.db.number("SELECT total(size) FROM chunks");
  let written = 0;
  for (let part = 0; part < 12; part++) {
    for (const { name, bytes } of logs) {
      const piece = bytes.subarray(
        Math.floor((bytes.length * part) / 12),
        Math.floor((bytes.length * (part + 1)) / 12),
      );
      appendFileSync(server.path(name), piece);
      written += piece.length;
    }
    await until(() => expect(size()).toBe(written));
  }
  server.skip(120_000);
  for (const { id, name } of await server.get("/api/runs")) {
    const expected = essentials(await reportOf(server.path(name)));
    expect(essentials(await server.get(`/api/runs/${id}/report`)), name).toEqual(expected);
  }
});

it("stamps live lines, so that a log with no clock gets a ledger, and leaves a backlog without one", async () => {
  const server = await start({
    cwd: tempDir({ "old.log": stepLines(1, 6), "live.log": "" }),
    tail: ["*.log"],
  });
  for (let step = 1; step <= 6; step++) {
    appendFileSync(server.path("live.log"), stepLines(step, step));
    await until(() => expect(server.stored()[1]).toBe(stepLines(1, step)));
    server.skip(1000);
  }
  const [live, old] = await server.get("/api/runs");
  expect(live).toMatchObject({
    id: expect.any(String),
    name: "live.log",
    stalled: false,
    status: "running",
    step: 6,
    totalSteps: 100,
    updatedAt: expect.any(String),
  });
  const { time } = await server.get(`/api/runs/${live.id}/report`);
  expect(time.buckets.productive.seconds).toBeGreaterThan(3);
  expect((await server.get(`/api/runs/${old.id}/report`)).time.wallSeconds).toBeNull();
});

it("gives no ledger to a log that is copied in whole", async () => {
  const server = await start({ tail: ["logs/**/*.log"] });
  mkdirSync(server.path("logs/a"), { recursive: true });
  writeFileSync(server.path("logs/a/late.log"), stepLines(1, 100));
  await until(async () =>
    expect(await server.report()).toMatchObject({ status: "succeeded", time: { wallSeconds: null } }),
  );
});

it("counts a value at the end of the log only once its line has ended", async () => {
  const server = await start({
    cwd: tempDir({ "a.log": `${stepLines(1, 4)}step 5/100 loss=0.1` }),
    tail: ["a.log"],
  });
  await until(async () => expect((await server.report()).series.loss.at(-1)).toEqual([4, 0.25]));
  appendFileSync(server.path("a.log"), "25\n");
  await until(async () => expect((await server.report()).series.loss.at(-1)).toEqual([5, 0.125]));
});

it("makes no second run of a rotated file that the glob matches", async () => {
  const server = await start({ cwd: tempDir({ "a.log": stepLines(1, 3) }), tail: ["*.log*"] });
  renameSync(server.path("a.log"), server.path("a.log.1"));
  writeFileSync(server.path("a.log"), stepLines(4, 6));
  writeFileSync(server.path("a.log.2.gz"), gzipSync(stepLines(1, 50)));
  await until(() => expect(server.warnings.join()).toContain("a.log.2.gz is compressed or binary"));
  expect(server.stored()).toEqual([stepLines(1, 6)]);
});

it("joins files into one run, by time", async () => {
  const logs = corpusPath("torchrun", "clean-tee", "logs");
  const server = await start({ tail: [logs], run: "my job/1" });
  server.skip(120_000);
  expect(await server.get("/api/runs")).toMatchObject([{ name: "my job/1" }]);
  expect(essentials(await server.report())).toEqual(essentials(await reportOf(logs)));
});

it("keeps a run folder's report after the folder is gone", async () => {
  const cwd = tempDir();
  const server = await start({ cwd, tail: [".xtrain/runs/*"] });
  const script = `console.log(${JSON.stringify(stepLines(1, 5))}); process.exitCode = 3`;
  await xtrain(["run", "--name", "tiny", "--", process.execPath, "-e", script], { cwd });
  const [id] = readdirSync(server.path(".xtrain/runs")).filter((name) => !name.startsWith("."));
  const expected = await reportOf(server.path(`.xtrain/runs/${id}`));
  await until(async () => expect(await server.report()).toEqual(expected));
  await server.close();
  rmSync(server.path(".xtrain"), { recursive: true });

  const again = await start({ cwd });
  expect(await again.get("/api/runs")).toMatchObject([{ id, name: "tiny", status: "failed" }]);
  expect(await again.report()).toEqual(expected);
  expect((await again.get(`/api/runs/${id}/log`)).lines[0]).toMatchObject({
    text: "step 1/100 loss=1.0000",
    timeMs: expect.any(Number),
  });
});

it("reads to the end of the files as it closes, new ones included", async () => {
  const server = await start({ tail: ["*.log"] });
  writeFileSync(server.path("a.log"), stepLines(1, 100));
  expect(await server.close()).toBe(true);
  expect((await start({ cwd: server.cwd })).stored()).toEqual([stepLines(1, 100)]);
});

it("keeps the stalls that a run folder recorded", async () => {
  const at = (second) => `2026-01-02T03:04:${second}.000Z`;
  const rank = (n, name) => ({
    rank: n,
    localRank: n,
    pid: n + 1,
    state: "S",
    cpuPercent: 0,
    stack: [{ file: "train.py", line: n === 1 ? 7 : 9, function: name }],
  });
  const stall = {
    formatVersion: 1,
    at: at(40),
    step: 3,
    ranks: [rank(0, "all_reduce"), rank(1, "load_batch"), rank(2, "all_reduce")],
  };
  const cwd = tempDir({
    "r/run.json": JSON.stringify({
      formatVersion: 1,
      command: ["t"],
      startedAt: at(10),
      endedAt: at(50),
      exit: { code: null, signal: "SIGTERM" },
    }),
    "r/output.log": [1, 2, 3].map((step) => `${at(10 + step)} stdout F ${stepLines(step, step)}`).join(""),
    "r/stalls.jsonl": `${JSON.stringify(stall)}\n`,
  });
  const expected = JSON.stringify(await reportOf(`${cwd}/r`));
  expect(expected).toContain("load_batch");
  await (await start({ cwd, tail: ["r"] })).close();
  rmSync(`${cwd}/r`, { recursive: true });
  expect(await (await start({ cwd })).report()).toEqual(JSON.parse(expected));
});

it("makes another run of a log that is written again, on the node and at its head", async () => {
  const head = await start();
  for (const run of [undefined, "job"]) {
    const cwd = tempDir({ "train.log": stepLines(1, 40) });
    const node = await start({ cwd, tail: ["train.log"], run, head: { url: head.url } });
    writeFileSync(node.path("train.log"), `loading\n${stepLines(1, 3)}${OUT_OF_MEMORY}`);
    for (const server of [node, head])
      await until(async () =>
        expect((await server.get("/api/runs")).slice(0, 2)).toMatchObject([
          { name: run ?? "train.log", status: "failed", step: 3 },
          { status: "unknown", step: 40 },
        ]),
      );
    const { attempts, failure } = await node.report();
    expect([attempts.length, failure.evidence[0].line]).toEqual([1, 7]);
  }
});

it("keeps a folder's unrelated logs apart, and joins the ranks of one job", async () => {
  const cwd = tempDir({
    "logs/sft.log": stepLines(1, 100),
    "logs/dpo/rank0.log": stepLines(1, 5, 50),
    "logs/dpo/rank1.log": "loading\n",
  });
  const server = await start({ tail: [`${cwd}/logs`] });
  appendFileSync(`${cwd}/logs/dpo/rank1.log`, OUT_OF_MEMORY);
  await until(async () =>
    expect(await server.get("/api/runs")).toMatchObject([
      { name: `${cwd}/logs/dpo/rank0.log`, status: "failed", step: 5 },
      { name: `${cwd}/logs/sft.log`, status: "succeeded", step: 100 },
    ]),
  );
});

it("moves a log to the job that it turns out to resume", async () => {
  const dir = tempDir({ "slurm-1001.out": stepLines(1, 40), "slurm-1002.out": "loading\n" });
  const server = await start({ tail: [dir] });
  expect(await server.get("/api/runs")).toHaveLength(2);
  appendFileSync(`${dir}/slurm-1002.out`, stepLines(31, 100));
  await until(async () => {
    expect(await server.get("/api/runs")).toHaveLength(1);
    expect(essentials(await server.report())).toEqual(essentials(await reportOf(dir)));
  });
});

it("merges the trainer's latest state with its log, as xtrain report does", async () => {
  const state = JSON.parse(readFileSync(corpusPath("torchrun/clean/trainer_state.json"), "utf8"));
  const stateAt = (step) =>
    JSON.stringify(
      { ...state, global_step: step, log_history: state.log_history.filter((each) => each.step <= step) },
      null,
      2,
    );
  const log = readFileSync(corpusPath("torchrun/clean/raw.log"));
  const cwd = tempDir({ "job/train.log": log, "job/checkpoint-10/trainer_state.json": stateAt(10) });
  const server = await start({ cwd, tail: ["job"] });
  mkdirSync(server.path("job/checkpoint-30"));
  for (const step of [20, 30]) {
    writeFileSync(server.path("job/checkpoint-30/trainer_state.json"), stateAt(step));
    const expected = essentials(await reportOf(server.path("job")));
    expect(Object.fromEntries(expected.series.loss)[step - (step % 4)]).toBe(
      state.log_history.find((each) => each.step === step - (step % 4)).loss,
    );
    await until(async () => expect(essentials(await server.report())).toEqual(expected));
  }
  expect(await server.get("/api/runs")).toHaveLength(1);
});

/** A job that took 2 s for each of 20 steps, and has printed nothing for `quietMs`. */
function hungLog(quietMs) {
  const lines = stepLines(1, 20).match(/.*\n/g);
  const cwd = tempDir({
    "a.log": lines.map((line, at) => `2026-01-02 03:04:${10 + 2 * at} ${line}`).join(""),
  });
  const written = new Date(Date.now() - quietMs);
  utimesSync(`${cwd}/a.log`, written, written);
  return { cwd, tail: ["a.log"] };
}
const isStalled = (server) =>
  until(async () =>
    expect(await server.get("/api/runs")).toMatchObject([{ status: "running", stalled: true }]),
  );

it("calls a job stalled that hung before the first read, for hours and through a restart", async () => {
  const options = hungLog(600_000);
  const server = await start(options);
  await isStalled(server);
  server.skip(5 * HOUR_MS);
  await isStalled(server);
  await server.close();
  expect(server.warnings).toEqual([expect.stringContaining("may have stalled")]);
  const again = await start({ ...options, now: () => Date.now() + 9 * HOUR_MS });
  await isStalled(again);
  expect((await again.report()).stall).toMatchObject({ step: 20, usualMs: 2000 });
  expect((await again.report()).stall.silentMs).toBeGreaterThan(9 * HOUR_MS);
  expect(await again.scrape()).toMatch(/^xtrain_run_stalled\{.*\} 1$/m);
});

it("raises nothing for a log that was quiet for an hour at the first read, here or at the head", async () => {
  const head = await start();
  const node = await start({ ...hungLog(2 * HOUR_MS), head: { url: head.url } });
  for (const server of [node, head]) {
    await until(async () =>
      expect(await server.get("/api/runs")).toMatchObject([{ status: "unknown", stalled: false }]),
    );
    await server.close();
    expect(server.warnings).toEqual([]);
  }
});

it.runIf(process.platform === "linux")("calls that log stalled if a process still has it open", async () => {
  const [head, options] = [await start(), hungLog(2 * HOUR_MS)];
  const fd = openSync(`${options.cwd}/a.log`, "a");
  onTestFinished(() => closeSync(fd));
  // The list of open files is kept for a second.
  await setTimeout(1100);
  await isStalled(await start({ ...options, head: { url: head.url } }));
  await isStalled(head);
});
