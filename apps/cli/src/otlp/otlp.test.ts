import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { xtrain } from "@x/testkit/cli";
import { corpusPath } from "@x/testkit/corpus";
import { startCollector } from "@x/testkit/otlp-collector";
import { AWAIT_GO, launch, until } from "@x/testkit/run-harness";
import { startSnowflake } from "@x/testkit/snowflake-account";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

const LOG = corpusPath("torchrun/kill-restart/stamped.log");
const STEP = `echo "{'loss': 1.5, 'grad_norm': 1.0, 'learning_rate': 0.001, 'epoch': 0.1}"`;
// A busy machine may take longer over the last request than a job is held by default.
const PATIENT = { OTEL_EXPORTER_OTLP_TIMEOUT: "30000" };
const runsOf = ({ spans, points, logs }) =>
  new Set([...spans, ...points, ...logs].map(({ resource }) => resource["xtrain.run"]));

it("exports while the job runs, and flushes when it ends", async () => {
  const collector = await startCollector();
  const script = `OTEL_EXPORTER_OTLP_TIMEOUT=30000 "$NODE" "$XTRAIN" run --name sft --stall-after 0.5 --otlp ${collector.url} -- sh -c "$JOB"`;
  const run = launch(script, `${STEP}; ${AWAIT_GO}; exit 3`);
  await until(() => collector.points.some(({ name, value }) => name === "training.loss" && value === 1.5));
  await until(() => collector.logs.some(({ attributes }) => attributes["event.name"] === "xtrain.stall"));
  writeFileSync(join(run.cwd, "go"), "");
  expect((await run.closed).code).toBe(3);
  expect(collector.spans.find(({ name }) => name === "run").attributes["xtrain.exit.code"]).toBe(3);
  expect(collector.logs.map(({ attributes }) => attributes["event.name"])).toContain("xtrain.failure");
  expect(runsOf(collector)).toEqual(new Set(["sft"]));
  expect(run.output.stderr).not.toContain("OTLP export");
});

it.each([
  ["resets each connection", (_request, _index, response) => response.destroy() && "handled"],
  ["never answers", () => "handled"],
])("changes nothing about the job when the backend %s", async (_, answer) => {
  const { url } = await startCollector({ answer });
  const result = await xtrain(["run", "--otlp", url, "sh", "-c", "echo out; exit 4"], { cwd: tempDir() });
  expect(result).toMatchObject({ status: 4, stdout: "out\n" });
  expect(result.stderr.match(/OTLP export/g)).toHaveLength(1);
  expect(result.stderr).toMatch(/\nxtrain: warning: the OTLP export lost (\d+) of \1 records: .+\n$/);
});

it("prints the report before it waits for the backend, says how long, and stops at Ctrl-C", async () => {
  const { url } = await startCollector({ answer: () => "handled" });
  const run = launch(`exec "$NODE" "$XTRAIN" run --otlp ${url} -- sh -c "$JOB"`, "exit 4", { env: PATIENT });
  await until(() => run.output.stderr.includes("waiting"));
  process.kill(run.pid, "SIGINT");
  expect((await run.closed).code).toBe(4);
  expect(run.output.stderr).toMatch(
    /To see this again: .+\nxtrain: waiting up to 30 s for the OTLP backend\n$/,
  );
});

it.each([
  ["localhost:4318", {}, "--otlp takes"],
  ["snowflake", {}, "set XTRAIN_SNOWFLAKE_URL"],
  [
    "snowflake",
    { XTRAIN_SNOWFLAKE_URL: "ftp://127.0.0.1", XTRAIN_SNOWFLAKE_PAT: "a" },
    "XTRAIN_SNOWFLAKE_URL must",
  ],
])("refuses --otlp %s before the job starts", async (value, env, words) => {
  const cwd = tempDir();
  const result = await xtrain(["run", "--otlp", value, "touch", "ran"], { cwd, env });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

it("exports a run to Snowflake", async () => {
  const { baseUrl, pat, env, collector } = await startSnowflake();
  const options = {
    cwd: tempDir(),
    env: { ...env, ...PATIENT, XTRAIN_SNOWFLAKE_URL: baseUrl, XTRAIN_SNOWFLAKE_PAT: pat },
  };
  const { status, stderr } = await xtrain(["run", "--otlp", "snowflake", "sh", "-c", STEP], options);
  expect([status, stderr.includes("warning")]).toEqual([0, false]);
  expect(collector.points.map(({ name }) => name)).toContain("training.loss");
});

it("replays a log to the endpoint in the environment, and prints the same report", async () => {
  const collector = await startCollector();
  const result = await xtrain(["report", LOG, "--json"], {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url },
  });
  expect(result.stdout).toBe((await xtrain(["report", LOG, "--json"])).stdout);
  expect(result.stderr).toContain(`Trace id: ${collector.spans[0].traceId}`);
  expect(collector.spans.filter(({ name }) => name === "attempt")).toHaveLength(2);
  expect(runsOf(collector)).toEqual(new Set(["stamped.log"]));
});

it("says so when a log has no timestamps", async () => {
  const { url, requests } = await startCollector();
  const result = await xtrain(["report", corpusPath("torchrun/clean/trainer_state.json"), "--otlp", url]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("no timestamps") });
  expect(requests).toEqual([]);
});

it.each([
  ["no zone", "", "2026-03-01T01:00:01Z"],
  ["a zone", "+02:00", "2026-03-01T08:00:01Z"],
])("replays a log whose times have %s at the time that it ran", async (_, zone, first) => {
  const collector = await startCollector();
  const log = [1, 2, 3].map(
    (step) => `2026-03-01 10:00:0${step}${zone} INFO step ${step}/3 loss=1.${step}\n`,
  );
  const options = { cwd: tempDir({ "a.log": log.join("") }), env: { ...PATIENT, TZ: "Asia/Tokyo" } };
  await xtrain(["report", "a.log", "--otlp", collector.url], options);
  const point = collector.points.find(({ name }) => name === "training.loss");
  const span = collector.spans.find(({ name }) => name === "run");
  for (const nanos of [point.timeUnixNano, span.startTimeUnixNano])
    expect(Number(BigInt(nanos) / 1_000_000n)).toBe(Date.parse(first));
});
