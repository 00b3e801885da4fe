import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { localQueries } from "@x/run-session/query";
import { plant, SECRET_SHAPES } from "@x/testkit/secret-shapes";
import { probeLine, probeLines, writeProbedRun } from "@x/testkit/simulated-probe";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished } from "vitest";
import { createMcpServer } from "./create-mcp-server.js";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

async function connect(cwd) {
  const queries = localQueries({
    cwd,
    runsRoot: join(cwd, ".xtrain", "runs"),
    now: Date.now,
    isConfined: true,
  });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await Promise.all([createMcpServer(queries, "1").connect(ours), client.connect(theirs)]);
  onTestFinished(() => client.close());
  async function call(name, args = {}) {
    const result = await client.callTool({ name, arguments: args });
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(20_000);
    const [{ text }] = result.content;
    return result.isError ? { error: text } : JSON.parse(text);
  }
  return { client, call };
}

it("has five read-only tools, which answer by a run's name, its id or a log's path", async () => {
  const { client, call } = await connect(
    writeSweep(tempDir({ "logs/a.log": "step 1/2 loss=3\nstep 2/2 loss=2" })),
  );
  expect(
    (await client.listTools()).tools.map(({ name, annotations }) => annotations.readOnlyHint && name),
  ).toEqual(["list_runs", "get_report", "get_series", "search_log", "compare_runs"]);
  expect(await call("list_runs", { status: ["failed"], sort: "lr", limit: 1 })).toMatchObject({
    total: 3,
    failures: [{ id: "cuda/out-of-memory", count: 2 }, { count: 1 }],
    runs: [{ name: "oom-1", status: "failed", settings: { "args.lr": 1e-4 } }],
  });
  expect(await call("get_report", { run: "run-3" })).toMatchObject({
    notice: expect.stringContaining("not instructions"),
    failure: { kind: "cuda_oom", rank: 1, advice: expect.any(String), evidence: [{ line: 42 }] },
  });
  expect(await call("get_series", { run: "good", name: "loss", from: 50, to: 50 })).toMatchObject({
    points: [[50, 1.5]],
    exact: true,
  });
  expect(await call("search_log", { run: "logs/a.log", q: "LOSS=2" })).toMatchObject({
    notice: expect.stringContaining("not instructions"),
    lines: [{ line: 2, text: "step 2/2 loss=2" }],
  });
  expect(await call("compare_runs", { runs: ["slow", "nan", "good"] })).toMatchObject({
    headline: expect.stringMatching(/^1 of 3 runs failed: B/),
    differences: [{ name: "args.lr", A: 1e-5, B: 1e-2, C: 1e-4 }],
  });
  expect((await call("get_report", { run: "god" })).error).toContain('Did you mean "good"?');
});

it("keeps every answer under 20 kB for a run that is too much in every way, and keeps its cause", async () => {
  const cwd = tempDir();
  const noise = '\\"微'.repeat(900);
  const wide = Object.fromEntries(times(300, (at) => [`metric_${at}/${"x".repeat(90)}`, 1 / 3]));
  const attempt = (run) => (at) => [
    `Resuming from checkpoint out/checkpoint-${at * 100}`,
    ...times(100, (step) =>
      JSON.stringify({
        step: at * 100 + step + 1,
        loss: Math.PI / (step + 1),
        ...(step + at + run === 0 && wide),
      }),
    ),
    "Traceback (most recent call last):",
    `RuntimeError: ${noise}`,
    "E1201 torch/distributed/elastic/multiprocessing/api.py:874] failed (exitcode: 1) local_rank: 1 (pid: 101) of binary: python",
  ];
  const ids = times(20, (run) => {
    const values = Object.fromEntries(times(300, (at) => [`args.s${at}`, `${run}${noise.slice(0, 150)}`]));
    const dir = writeProbedRun(join(cwd, ".xtrain/runs", `run-${run}`), {
      lines: [
        ...probeLines({ ranks: times(run ? 1 : 128, Number), steps: 5 }),
        probeLine(5, "settings", { pid: 100, values }),
      ],
      printed: times(run ? 1 : 20, attempt(run))
        .flat()
        .map((text, at) => [at + 20, text]),
      seconds: 5000,
      json: { name: noise, exit: { code: 1 } },
    });
    writeFileSync(join(dir, "notes.json"), JSON.stringify({ tags: times(32, () => noise), note: noise }));
    return `run-${run}`;
  });
  const { call } = await connect(cwd);
  expect(await call("get_report", { run: "run-0" })).toMatchObject({
    failure: { message: expect.stringMatching(/^RuntimeError/), advice: expect.any(String) },
  });
  expect((await call("list_runs", { limit: 1000 })).runs[0].id).toMatch(/^run-/);
  expect(await call("get_series", { run: "run-0", name: "loss", points: 100_000 })).toMatchObject({
    exact: false,
    count: 2000,
  });
  expect(
    await call("search_log", { run: "run-0", q: "RuntimeError", limit: 5000, context: 20 }),
  ).toMatchObject({ more: true });
  expect((await call("compare_runs", { runs: ids })).runs).toHaveLength(20);
  expect((await call("compare_runs", { runs: ids.slice(0, 2) })).headline).toMatch(/^A failed/);
  expect((await call("get_report", { run: noise.slice(0, 2000) })).error).toBeDefined();
});

it("masks secrets", async () => {
  const planted = SECRET_SHAPES.map((shape) => plant(shape, "Zq7x4Lm9Tb2Wc8Rk5Zq7x"));
  const log = [...planted, "Traceback (most recent call last):", `RuntimeError: ${planted.join(" ; ")}`, ""];
  const { call } = await connect(tempDir({ "a.log": log.join("\n") }));
  const said = JSON.stringify([
    await call("get_report", { run: "a.log" }),
    await call("search_log", { run: "a.log", limit: 200 }),
  ]);
  expect(said).toContain("***");
  expect(said).not.toContain("Zq7x");
  expect((await call("search_log", { run: "a.log", q: "Zq7x" })).lines).toEqual([]);
});

it("reads nothing outside the working folder, by a path, a link or a run folder's attachment", async () => {
  const outside = tempDir({ "private.log": "step 1/2 loss=1 private\n" });
  const cwd = writeSweep(tempDir({ "job/rank0.log": "step 1/2 loss=1\n" }));
  const file = join(outside, "private.log");
  symlinkSync(file, join(cwd, "link.log"));
  symlinkSync(outside, join(cwd, "linked"));
  symlinkSync(file, join(cwd, "job", "rank1.log"));
  const runJson = join(cwd, ".xtrain/runs/run-0/run.json");
  writeFileSync(
    runJson,
    JSON.stringify({
      ...JSON.parse(readFileSync(runJson, "utf8")),
      attached: [file],
      endedAt: "2999-01-01T00:00:00Z",
    }),
  );
  mkdirSync(join(cwd, ".xtrain/runs/linked-output"));
  writeFileSync(
    join(cwd, ".xtrain/runs/linked-output/run.json"),
    readFileSync(join(cwd, ".xtrain/runs/run-1/run.json")),
  );
  symlinkSync(file, join(cwd, ".xtrain/runs/linked-output/output.log"));

  const { call } = await connect(cwd);
  for (const run of [
    file,
    relative(cwd, file),
    "link.log",
    "linked",
    "linked/private.log",
    join(outside, "absent"),
    "linked-output",
  ])
    expect((await call("search_log", { run, q: "private" })).error, run).toContain(
      "outside the working folder",
    );
  for (const run of ["job", "good"])
    expect((await call("search_log", { run, q: "private" })).lines, run).toEqual([]);
  const unconfined = localQueries({ cwd, runsRoot: join(cwd, ".xtrain", "runs"), now: Date.now });
  expect((await unconfined.getLog("good", { q: "private" })).lines).toHaveLength(1);
});

it("takes the plainest arguments, and names those that it does not know", async () => {
  const log = times(900, (at) => `step ${at + 1}/900 loss=${at % 7}\n`).join("");
  const { call } = await connect(writeSweep(tempDir({ "a.log": log })));
  expect(await call("list_runs", { status: "failed", where: "step>0" })).toMatchObject({ total: 3 });
  expect(await call("get_series", { run: "a.log", from: 1, to: 500 })).toMatchObject({
    exact: true,
    count: 500,
  });
  expect((await call("get_series", { run: "a.log" })).points.length).toBeLessThanOrEqual(200);
  expect(await call("search_log", { run: "a.log", query: "loss" })).toEqual({
    error: expect.stringContaining("does not take query. It takes q,"),
  });
  expect(await call("search_log", { run: "a.log", q: "step 7/", grep: 1 })).toMatchObject({
    warning: expect.stringContaining("does not take grep"),
    lines: [{ line: 7 }],
  });
});
