import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { probeLines, writeProbedRun } from "@x/testkit/simulated-probe";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { replayedFolder } from "@x/testkit/torchrun-corpus";
import { expect, it } from "vitest";
import { groupFailures } from "../runs/group-failures.js";
import { LocalRuns, localQueries } from "./local-queries.js";

const queriesIn = (cwd, now = Date.now) => localQueries({ cwd, runsRoot: join(cwd, ".xtrain", "runs"), now });
const names = (runs) => runs.map(({ name }) => name);

it("lists a NaN run as NaN, with the best that it reached, and sorts it last either way", async () => {
  const queries = queriesIn(writeSweep(tempDir()));
  const runs = await queries.listRuns({ sort: "loss" });
  expect(names(runs)).toEqual(["good", "slow", "oom-2", "oom-1", "nan"]);
  expect(runs.at(-1)).toMatchObject({
    verdict: "failed",
    values: { loss: { last: "NaN", best: 1.4, bestStep: 60 } },
    durationSeconds: 103,
  });
  expect(runs[0].settings).toEqual({ "args.lr": 1e-4 });
  expect((await queries.listRuns({ sort: "-loss" })).at(-1).name).toBe("nan");
  expect(groupFailures(runs)[0]).toMatchObject({ id: "cuda/out-of-memory", runs: ["run-4", "run-3"] });
});

it.each([
  [{ where: ["loss<1.55"] }, ["slow", "good"]],
  [{ where: ["lr = 0.0001", "step>=50"] }, ["good"]],
  [{ where: ["loss=NaN"] }, ["nan"]],
  [{ q: "FAILED lr=0.0002" }, ["oom-2"]],
  [{ cause: "cuda_oom", limit: 1 }, ["oom-2"]],
  [{ cause: "cud" }, []],
])("filters by %j", async (query, expected) => {
  expect(names(await queriesIn(writeSweep(tempDir())).listRuns(query))).toEqual(expected);
});

it("takes a run's row from the cache until its files change, and survives a damaged cache", async () => {
  const cwd = writeSweep(tempDir());
  const [cache, stepOf] = [
    join(cwd, ".xtrain/cache/summaries.json"),
    async () => (await queriesIn(cwd).listRuns({ run: ["run-3"] }))[0].step,
  ];
  await stepOf();
  writeFileSync(
    cache,
    readFileSync(cache, "utf8").replace('"step":40,"totalSteps"', '"step":7,"totalSteps"'),
  );
  expect(await stepOf()).toBe(7);
  appendFileSync(join(cwd, ".xtrain/runs/run-3/output.log"), "2026-01-02T03:00:43.000Z stdout F bye\n");
  expect(await stepOf()).toBe(40);
  writeFileSync(cache, "[1");
  expect(await stepOf()).toBe(40);
});

it("gives a window exactly when it holds no more than points, and else keeps spikes and NaN", async () => {
  const lossAt = (step) => ({ 4312: "11.00492", 7001: "nan" })[step] ?? (1 + (step % 7) / 10).toFixed(1);
  const log = Array.from({ length: 12_000 }, (_, at) => `step ${at + 1}/12000 loss=${lossAt(at + 1)}\n`).join(
    "",
  );
  const queries = queriesIn(tempDir({ "a.log": log }));
  const get = (window) => queries.getSeries("a.log", { name: "loss", ...window });
  expect(await get({ from: 4312, to: 4312 })).toMatchObject({ points: [[4312, 11.00492]], exact: true });
  expect(await get({ from: 1001, to: 3000 })).toMatchObject({ exact: true, count: 2000 });
  expect(await get({ from: 1001, to: 3001 })).toMatchObject({ exact: false, count: 2001 });
  expect(await get({ from: 20_000 })).toMatchObject({ points: [], exact: true });
  for (const points of [20, 2000]) {
    const thinned = (await get({ points })).points;
    expect(thinned.length).toBeLessThanOrEqual(points);
    expect(thinned).toEqual(
      expect.arrayContaining([
        [1, 1.1],
        [4312, 11.00492],
        [7001, "NaN"],
        [12_000, 1.2],
      ]),
    );
  }
  expect((await get({ points: 2 })).points.map(([step]) => step)).toEqual([1, 12_000]);
  expect((await get({ points: 3 })).points[1]).toEqual([4312, 11.00492]);
  await expect(get({ x: "time" })).rejects.toThrow("no times");
  await expect(get({ from: 2, to: 1 })).rejects.toMatchObject({ code: "bad_query" });
});

it("gives a series by time, step times, and the line of a step", async () => {
  const cwd = writeSweep(tempDir());
  writeProbedRun(join(cwd, ".xtrain/runs/probed"), { lines: probeLines({ steps: 9 }) });
  const queries = queriesIn(cwd);
  expect(await queries.getSeries("good", { name: "loss", x: "time", from: 9.5, to: 11 })).toMatchObject({
    points: [
      [10, 1.9],
      [11, 1.89],
    ],
    steps: [10, 11],
    x: "time",
  });
  expect((await queries.getSeries("probed", { name: "step_seconds", from: 5, to: 5 })).points).toEqual([
    [5, 1],
  ]);
  expect(await queries.getLog("good", { step: 77, limit: 1 })).toMatchObject({
    at: { line: 77 },
    lines: [{ text: expect.stringMatching(/^step 77\//) }],
  });
  await expect(queries.getLog("probed", { step: 5 })).rejects.toMatchObject({ code: "not_found" });
});

it("marks a real run's restart and saves, and leads from its evidence to the line", async () => {
  const [queries, run] = [queriesIn(tempDir()), replayedFolder("kill-restart")];
  const [{ marks }, { attempts }] = [await queries.getRun(run), await queries.getReport(run)];
  expect(marks).toContainEqual(expect.objectContaining({ kind: "restart", step: attempts[1].resumedFrom }));
  expect(marks).toContainEqual(expect.objectContaining({ kind: "save", step: attempts[1].resumedFrom }));
  const [{ file, line, text }] = attempts[0].failure.evidence;
  expect((await queries.getLog(run, { file, line, limit: 1 })).lines[0].text).toContain(text);
});

it("calls a silent job stalled, until it goes on", async () => {
  const cwd = tempDir({ "a.log": "step 1/9 loss=1\nstep 2/9 loss=1\n" });
  let aheadMs = 0;
  const queries = queriesIn(cwd, () => Date.now() + aheadMs);
  expect((await queries.getRun("a.log")).verdict).toBe("running");
  aheadMs = 20 * 60_000;
  expect(await queries.getRun("a.log")).toMatchObject({ status: "running", verdict: "stalled" });
  aheadMs = 0;
  appendFileSync(join(cwd, "a.log"), "step 3/9 loss=1\n");
  expect(await queries.getRun("a.log")).toMatchObject({ verdict: "running", step: 3 });
});

it("keeps tags and a note in the run's folder, and does not replace a file that it cannot read", async () => {
  const cwd = writeSweep(tempDir());
  await queriesIn(cwd).setNotes("good", { tags: [" best ", "best", ""], note: "HF_TOKEN=abcdef123" });
  await queriesIn(cwd).setNotes("good", { tags: ["best", "b"] });
  expect(await queriesIn(cwd).listRuns({ tag: ["b"] })).toMatchObject([
    { tags: ["best", "b"], note: "HF_TOKEN=***" },
  ]);
  writeFileSync(join(cwd, ".xtrain/runs/run-0/notes.json"), '{"tags": ["c"], "note": null}');
  expect(await queriesIn(cwd).listRuns({ tag: ["c"] })).toMatchObject([{ tags: ["c"], note: "" }]);
  writeFileSync(join(cwd, ".xtrain/runs/run-0/notes.json"), "{ my notes");
  await expect(queriesIn(cwd).setNotes("good", { note: "" })).rejects.toThrow("Mend or delete it");
  expect(await queriesIn(cwd).listRuns()).toHaveLength(5);
});

it("takes a bare name for the run, though the job's output folder has that name too", async () => {
  const cwd = writeSweep(tempDir());
  mkdirSync(join(cwd, "good"));
  writeFileSync(join(cwd, "good", "a.log"), "step 1/9 loss=2\nstep 2/9 loss=1\n");
  const queries = queriesIn(cwd);
  expect(await queries.getRun("good")).toMatchObject({ id: "run-0" });
  expect(await queries.getRun("./good")).toMatchObject({ step: 2 });
});

it("lists a job of several nodes once, with the exit of the node that failed", async () => {
  const runsRoot = tempDir();
  const at = (minute) => `2026-01-01T00:${minute}:00.000Z`;
  for (const [id, from, to, code] of [
    ["a0", 10, 20, 0],
    ["a1", 11, 21, 3],
    ["b0", 30, 32, 0],
    ["b1", 31, 40, 0],
    ["b2", 35, 40, 0],
  ]) {
    const json = { rendezvous: "ab", startedAt: at(from), endedAt: at(to), exit: { code, signal: null } };
    writeProbedRun(join(runsRoot, id), { lines: [], json });
  }
  const listed = await new LocalRuns({ cwd: runsRoot, runsRoot, now: Date.now }).listFolders();
  expect(
    listed.map(({ folder }) => [folder.id, folder.exit.code, folder.endedAtMs - folder.startedAtMs]),
  ).toEqual([
    ["b1", 0, 600_000],
    ["a0", 3, 660_000],
  ]);
});

it("gives one point if asked for one, and says whether that is all", async () => {
  const queries = queriesIn(writeSweep(tempDir()));
  for (const [from, exact] of [
    [7, true],
    [6, false],
  ])
    expect(await queries.getSeries("good", { name: "loss", from, to: 7, points: 1 })).toMatchObject({
      points: [[7, expect.any(Number)]],
      exact,
    });
});
