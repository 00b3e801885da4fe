import { randomBytes } from "node:crypto";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gaugeRequest, postOtlp } from "@x/testkit/otlp-requests";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { start, stepLines, until } from "../../test/setup.js";
import { resolveSettings } from "../settings.js";
import { reserveBytes } from "./disk-reserve.js";
import { MIGRATIONS } from "./migrations.js";
import { openDatabase } from "./open-database.js";

const NEXT = [...MIGRATIONS, "ALTER TABLE runs ADD COLUMN note TEXT"];
const noise = (bytes: number) =>
  `${randomBytes(bytes)
    .toString("base64")
    .replace(/.{100}/g, "$&\n")}\n`;

it("migrates an older store and keeps its rows, or changes nothing if a step fails", async () => {
  const dir = tempDir();
  const old = await openDatabase(dir);
  old.db.run("INSERT INTO runs (id, name, created_ms, updated_ms) VALUES ('a', 'a', 1, 1)");
  old.close();
  await expect(openDatabase(dir, [...NEXT, "NOT SQL"])).rejects.toMatchObject({ code: "store_unusable" });
  const { db, close } = await openDatabase(dir, NEXT);
  expect([db.all("SELECT id, note FROM runs"), db.number("PRAGMA user_version")]).toEqual([
    [{ id: "a", note: null }],
    NEXT.length,
  ]);
  close();
});

it("opens a store of version 1 with its output, points and spans", async () => {
  const cwd = tempDir();
  const { db, close } = await openDatabase(join(cwd, "store"), MIGRATIONS.slice(0, 1));
  const text = Buffer.from(stepLines(1, 100));
  db.exec(`INSERT INTO runs (id, name, created_ms, updated_ms) VALUES ('a', 'a', 1, 2), ('b', 'b', 1, 1);
    INSERT INTO sources VALUES (1, 'a', '/gone/a.log', 'tail', 1, NULL);
    INSERT INTO chunks VALUES (1, 1, 0, ${text.length}, 0, 100, NULL, 'identity', x'${text.toString("hex")}');
    INSERT INTO series VALUES (1, 'b', 'loss', '{}', 'gauge', ''), (2, 'b', 'watts', '{}', 'gauge', '');
    INSERT INTO points VALUES (1, 1e9, 0, 0.5, 1, NULL), (1, 2e9, 0, 0.25, 2, NULL), (2, 3e9, 0, 700, NULL, NULL);
    INSERT INTO peaks VALUES (1, 1, 1e9, 0, 0.5);
    INSERT INTO spans VALUES ('b', '1', '1', NULL, 'application', 5e8, 4e9, 2, 'boom', '{}', '[]')`);
  close();
  const server = await start({ cwd });
  expect(await server.get("/api/runs")).toMatchObject([
    { id: "a", status: "succeeded", step: 100 },
    { id: "b", status: "failed", step: 2 },
  ]);
  expect((await server.get("/api/runs/b/report")).series).toEqual({
    loss: [
      [1, 0.5],
      [2, 0.25],
    ],
    watts: [[2, 700]],
  });
  expect(server.stored()).toEqual([text.toString()]);
});

it.each([
  ["a newer schema", "store_too_new", NEXT, (bytes) => bytes],
  ["a file that is no database", "store_corrupt", MIGRATIONS, () => Buffer.from("notes\n".repeat(500))],
  ["a damaged page", "store_corrupt", MIGRATIONS, (bytes) => bytes.fill(0xab, 5 * 4096, 7 * 4096)],
  ["a file that was cut short", "store_corrupt", MIGRATIONS, (bytes) => bytes.subarray(0, 20_000)],
  ["another program's database", "store_corrupt", MIGRATIONS, (bytes) => bytes.fill(0, 68, 72)],
])("refuses %s and leaves it untouched", async (_, code, migrations, damage) => {
  const made = tempDir();
  (await openDatabase(made, migrations)).close();
  const bytes = damage(readFileSync(join(made, "xtrain.db")));
  const dir = tempDir({ "xtrain.db": bytes });
  await expect(openDatabase(dir)).rejects.toMatchObject({
    code,
    message: expect.stringContaining("left untouched"),
  });
  expect(readFileSync(join(dir, "xtrain.db")).equals(bytes)).toBe(true);
});

it("keeps its folder out of git", async () => {
  const server = await start({ dataDir: ".xtrain/sidecar" });
  expect(readFileSync(server.path(".xtrain/sidecar/.gitignore"), "utf8")).toMatch(/^\*$/m);
});

it("documents every table and column", async () => {
  const page = readFileSync(new URL("../../../../docs/reference/sidecar-store.md", import.meta.url), "utf8");
  const { store } = await start();
  const sql =
    "SELECT t.name AS t, c.name AS c FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'";
  const sectionOf = (table) => page.split(/^#+ /m).find((section) => section.startsWith(`${table}\n`)) ?? "";
  expect(store.db.all(sql).filter(({ t, c }) => !sectionOf(t).includes(`\`${c}\``))).toEqual([]);
  for (const [, query] of page.matchAll(/```sql\n(.*?)```/gs)) store.db.all(query);
});

it("answers 503 while there is no room, then recovers with nothing lost", async () => {
  const server = await start({ cwd: tempDir({ "a.log": "" }), tail: ["a.log"] });
  const request = gaugeRequest({}, { x: Array.from({ length: 5000 }, (_, at) => [at + 1, at]) });
  const text = noise(100_000);
  server.store.db.all("PRAGMA max_page_count = 1");
  appendFileSync(server.path("a.log"), text);
  const refused = await postOtlp(server.url, "metrics", request);
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "5"]);
  await until(async () =>
    expect(await server.scrape()).toMatch(new RegExp(`lag_bytes ${text.length}\n.*writable 0\n`, "s")),
  );

  server.store.db.all("PRAGMA max_page_count = 1000000");
  expect((await postOtlp(server.url, "metrics", request)).status).toBe(200);
  expect(server.count("points")).toBe(5000);
  await until(() => expect(server.stored()).toEqual([text]));
  expect(await server.scrape()).toContain("writable 1\n");
});

it("has no limit of size or age unless its owner sets one", () => {
  expect(resolveSettings({ cwd: "/", dataDir: "d", port: 0 })).toMatchObject({
    maxStoreBytes: Infinity,
    maxQueueBytes: Infinity,
    maxAgeMs: Infinity,
  });
});

it.each([
  ["a pod's node", 1000, 1, true, 200],
  ["a small disk", 5, 0, false, 1],
  ["a large disk", 1000, 0, false, 2],
  ["a large disk, beside a large store", 1000, 50, false, 50],
  ["a large disk, beside a huge store", 1000, 500, false, 200],
])("leaves room on %s", (_, diskGib, storeGib, isInPod, reserveGib) => {
  expect(reserveBytes(diskGib * 2 ** 30, storeGib * 2 ** 30, { isInPod }) / 2 ** 30).toBeCloseTo(reserveGib);
});

it("stops taking data before the disk is full, says so, and deletes nothing", async () => {
  const options = { cwd: tempDir({ "a.log": stepLines(1, 5) }), tail: ["a.log"] };
  await (await start(options)).close();
  appendFileSync(join(options.cwd, "a.log"), stepLines(6, 9));
  const short = await start({ ...options, minFreeBytes: 2 ** 60 });
  expect((await postOtlp(short.url, "metrics", gaugeRequest({}, { x: [[1, 1]] }))).status).toBe(503);
  expect(short.warnings).toEqual([
    expect.stringMatching(/No data is taken until there is room.*--min-free-mb/),
  ]);
  expect(await short.scrape()).toContain("writable 0\n");
  for await (const chunk of (await fetch(`${short.url}/api/events`)).body) {
    expect(Buffer.from(chunk).toString()).toContain('"writable":false');
    break;
  }
  expect(await short.get("/api/runs")).toMatchObject([{ step: 5 }]);
  await short.close();
  expect((await start(options)).stored()).toEqual([stepLines(1, 9)]);
});

it("deletes a run that is too old, and does not read its file again", async () => {
  const options = { cwd: tempDir({ "a.log": stepLines(1, 5) }), tail: ["a.log"], maxAgeMs: 86_400_000 };
  const server = await start(options);
  await postOtlp(server.url, "metrics", gaugeRequest({}, { x: [[1, 1]] }));
  expect(await server.get("/api/runs")).toHaveLength(2);
  server.skip(2 * 86_400_000);
  await until(async () => expect(await server.get("/api/runs")).toEqual([]));
  expect(["chunks", "series", "points"].map(server.count)).toEqual([0, 0, 0]);
  await server.close();
  expect(await (await start(options)).get("/api/runs")).toEqual([]);
});

it("keeps to its size: quiet runs go first, then a busy run's oldest output", async () => {
  const maxStoreBytes = 1_000_000;
  const server = await start({ cwd: tempDir({ "old.log": noise(300_000) }), tail: ["*.log"], maxStoreBytes });
  server.skip(3_600_000);
  server.store.runs.touch({ id: "busy", name: "busy" }, Date.now() + 3_600_000);
  const id = server.store.output.open({
    runId: "busy",
    name: "f",
    origin: "node",
    kind: "console",
    aroundMs: 0,
  });
  for (let step = 1; step <= 30; step++) {
    server.store.output.put(
      id,
      server.store.output.end(id).offset,
      Buffer.from(noise(100_000) + stepLines(step, step)),
      null,
    );
  }
  await until(() => expect(server.store.usedBytes()).toBeLessThan(maxStoreBytes));
  expect(await server.get("/api/runs")).toMatchObject([{ id: "busy", step: 30 }]);
  await server.close();
  expect(statSync(server.path("store/xtrain.db")).size).toBeLessThan(1.1 * maxStoreBytes);
});
