import { appendFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { httpQueries, localQueries } from "@x/run-session/query";
import * as schemas from "@x/run-session/query-schemas";
import { listenOnLoopback } from "@x/testkit/loopback-server";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished } from "vitest";
import { start, stepLines, until } from "../../test/setup.js";
import { MIGRATIONS } from "../store/migrations.js";
import { openDatabase } from "../store/open-database.js";
import { QUERY_ROUTES } from "./query-routes.js";

async function withSweep() {
  const cwd = writeSweep(tempDir());
  const server = await start({ cwd, tail: [".xtrain/runs/*/run.json"] });
  const local = localQueries({ cwd, runsRoot: join(cwd, ".xtrain", "runs"), now: Date.now });
  return { server, local, remote: httpQueries(server) };
}
const patch = (server, body, headers = {}) =>
  fetch(`${server.url}/api/runs/r/notes`, {
    method: "PATCH",
    body,
    headers: { "content-type": "application/json", ...headers },
  });
const withLog = (text = stepLines(1, 5), options = {}) =>
  start({ cwd: tempDir({ "a.log": text }), tail: ["a.log"], run: "r", ...options });

it("gives the answers that the run folders give, in the shapes that it describes", async () => {
  const { local, remote } = await withSweep();
  const comparable = (answer) =>
    JSON.parse(
      JSON.stringify(answer, (key, value) => (["updatedAt", "cursor"].includes(key) ? undefined : value)),
    );
  for (const [name, ...args] of [
    ["listRuns", { status: ["failed", "succeeded"], where: ["step>40"], sort: "name" }],
    ["getRun", "nan"],
    ["getReport", "run-3", { series: "none" }],
    ["getSeries", "good", { name: "loss", from: 3, to: 90, points: 10, x: "time" }],
    ["getManySeries", { run: ["run-1", "run-0"], name: ["loss", "absent"] }],
    ["getLog", "oom-1", { q: "out.?of", regex: true, rank: 1, context: 1 }],
    ["getLog", "good", { step: 50, limit: 3 }],
    ["listFiles", "good"],
    ["compareRuns", ["run-2", "run-0"]],
    ["compareRuns", ["run-2", "run-0", "run-4"]],
  ]) {
    const answer = await remote[name](...args);
    expect(comparable(answer), name).toEqual(comparable(await local[name](...args)));
    expect(QUERY_ROUTES[name].answer(schemas).parse(answer), name).toEqual(answer);
  }
});

it("describes the series route in OpenAPI, with no reference that leads nowhere", async () => {
  const document = await (await withLog()).get("/api/openapi.json");
  expect(document.paths["/api/runs/{id}/series"].get.parameters).toMatchObject([
    { name: "id", in: "path" },
    { name: "name", required: true },
    { name: "from", required: false },
    { name: "to" },
    { name: "points", schema: { type: "integer", maximum: 100_000 } },
    { name: "x" },
    { name: "means" },
  ]);
  const names = [...JSON.stringify(document).matchAll(/"\$ref":"#\/(?:components\/schemas\/)?(.*?)"/g)].map(
    ([, name]) => name,
  );
  expect(new Set(names)).toEqual(new Set(Object.keys(document.components.schemas)));
});

it("gives the means that a thinned curve's extremes hide", async () => {
  const lines = Array.from({ length: 2000 }, (_, at) => `step ${at + 1} loss=${at % 100 === 50 ? 101 : 1}\n`);
  const server = await withLog(lines.join(""));
  const { points, means } = await server.get("/api/runs/r/series?name=loss&points=12&means=true");
  expect(points.map(([, value]) => value)).toContain(101);
  expect(means.map(Math.round)).toEqual(points.map(() => 2));
  expect(await server.get("/api/runs/r/series?name=loss&means=true")).not.toHaveProperty("means");
});

it("refuses what is wrong or past a limit, and names it", async () => {
  const server = await withLog();
  for (const [path, status, message] of [
    ["runs/r/series", 400, "name must be given"],
    ["runs/r/series?name=loss&points=100001", 400, "points must be a whole number from 1 to 100000"],
    ["runs/r/series?name=loss&from=x", 400, "from must be a number"],
    ["runs/r/series?name=constructor", 404, "It has loss"],
    [`series?name=loss&points=100000${"&run=r".repeat(21)}`, 400, "limit of 2000000"],
    [`runs/r/log?q=${"a".repeat(1001)}`, 400, "q may be 1000 characters"],
    ["runs/r/log?q=(&regex=1", 400, "not a regular expression"],
    ["runs?status=dead", 400, "status must be one of"],
    ["runs?where=loss", 400, "no condition"],
    ["compare?run=r", 400, "run must be a list of 2"],
  ]) {
    const response = await fetch(`${server.url}/api/${path}`);
    expect([response.status, (await response.json()).message], path).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  }
  expect(await server.get("/api/runs/r/series?name=loss&from=&to=2&points=")).toMatchObject({
    points: [
      [1, 1],
      [2, 0.5],
    ],
  });
});

it("shares a run folder's tags with the commands, and keeps them when the folder goes", async () => {
  const { server, local, remote } = await withSweep();
  await remote.setNotes("good", { tags: ["web"], note: "one" });
  expect(await local.getRun("good")).toMatchObject({ tags: ["web"], note: "one" });
  await local.setNotes("good", { note: "two" });
  expect(await remote.setNotes("good", { tags: ["both"] })).toEqual({ tags: ["both"], note: "two" });
  rmSync(server.path(".xtrain/runs/run-0"), { recursive: true });
  expect(await remote.listRuns({ tag: ["both"] })).toMatchObject([{ id: "run-0", note: "two" }]);
});

it.each([1, 2])("keeps notes through a restart, in a store that was of version %i", async (version) => {
  const cwd = tempDir();
  const { db, close } = await openDatabase(join(cwd, "store"), MIGRATIONS.slice(0, version));
  db.exec(
    `INSERT INTO runs (id, name, created_ms, updated_ms, summary, summary_tag) VALUES ('r', 'r', 1, 1, '{"loss":0}', '1:0')`,
  );
  close();
  const first = await start({ cwd });
  expect((await patch(first, '{"tags":["old"]}')).status).toBe(200);
  await first.close();
  expect(await (await start({ cwd })).get("/api/runs")).toMatchObject([
    { id: "r", tags: ["old"], note: "", values: {} },
  ]);
});

it("takes a write only from its own page or from a program, and only a small one", async () => {
  const server = await withLog();
  const statusOf = async (...args) => (await patch(server, ...args)).status;
  expect(await statusOf('{"note":"x"}', { origin: "http://other.example" })).toBe(403);
  expect(await statusOf('{"note":"x"}', { origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await statusOf('{"note":"x"}', { "sec-fetch-site": "same-site" })).toBe(403);
  expect(await statusOf('{"note":"x"}', { "content-type": "text/plain" })).toBe(415);
  expect(await statusOf(JSON.stringify({ note: "x".repeat(10_001) }))).toBe(400);
  expect(await statusOf('{"notes":"x"}')).toBe(400);
  expect(await statusOf(" ".repeat(200_000))).toBe(413);
  expect((await server.get("/api/runs/r")).note).toBe("");
  expect(await statusOf('{"note":"x"}', { origin: server.url })).toBe(200);
  expect((await fetch(`${server.url}/v1/logs`, { method: "POST", headers: { origin: "null" } })).status).toBe(
    403,
  );
});

it("pushes a heartbeat, a step, a note and a stall, and ends with the server", async () => {
  const server = await withLog(undefined, { stallAfterMs: 600_000 });
  const [remote, stop] = [httpQueries({ ...server, silenceMs: 100_000 }), new AbortController()];
  onTestFinished(() => stop.abort());
  const updates = remote.updates(stop.signal)[Symbol.asyncIterator]();
  async function pushedUntil(expected) {
    for (;;) {
      if (!(await updates.next()).value.changed.includes("r")) continue;
      const run = await remote.getRun("r");
      if (Object.entries(expected).every(([key, value]) => run[key] === value)) return;
    }
  }
  expect((await updates.next()).value).toEqual({ changed: [], removed: [], writable: true });
  appendFileSync(server.path("a.log"), stepLines(6, 6));
  await pushedUntil({ step: 6 });
  await remote.setNotes("r", { note: "seen" });
  await pushedUntil({ note: "seen" });
  server.skip(700_000);
  await pushedUntil({ verdict: "stalled" });
  void server.close({ timeoutMs: 1 });
  await expect(pushedUntil({ step: -1 })).rejects.toMatchObject({ code: "unavailable" });
});

it("tells its client of a server that hangs", async () => {
  const hung = await listenOnLoopback(createServer());
  onTestFinished(hung.stop);
  const updates = httpQueries({ url: `http://127.0.0.1:${hung.port}`, silenceMs: 20 }).updates(
    new AbortController().signal,
  );
  await expect(updates[Symbol.asyncIterator]().next()).rejects.toThrow("does not answer");
});

it("gives a long run's series after a restart without reading its log, until the log grows", async () => {
  const lineOf = (step) => `step ${step}/17000 loss=${step === 4312 ? "nan" : (step * 7919) % 1009}\n`;
  const steps = Array.from({ length: 17_000 }, (_, at) => at + 1).filter((step) => step !== 9000);
  const first = await withLog(steps.map(lineOf).join(""));
  await until(() => expect(first.count("cache")).toBeGreaterThan(0));
  await first.close();
  const server = await start({ cwd: first.cwd, tail: ["a.log"], run: "r" });
  const [remote, local] = [
    httpQueries(server),
    localQueries({ cwd: first.cwd, runsRoot: "", now: Date.now }),
  ];
  for (const window of [
    {},
    { points: 300 },
    { points: 300, means: true },
    { points: 17_000 },
    { from: 8192, to: 8193 },
    { from: 8193, to: 9001 },
    { from: 16_999 },
    { to: 0 },
  ]) {
    const query = { name: "loss", ...window };
    expect(await remote.getSeries("r", query), JSON.stringify(window)).toEqual(
      await local.getSeries("a.log", query),
    );
  }
  expect((await remote.compareRuns(["r", "r", "r"])).metrics).toEqual(
    (await local.compareRuns(["a.log", "a.log", "a.log"])).metrics,
  );
  expect(await server.scrape()).not.toContain('_count{operation="analyse"}');
  appendFileSync(server.path("a.log"), "step 17001/17000 loss=7\n");
  await until(async () =>
    expect((await remote.getSeries("r", { name: "loss", from: 17_001 })).points).toEqual([[17_001, 7]]),
  );
});
