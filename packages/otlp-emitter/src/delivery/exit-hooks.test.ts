import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { cleanEnv } from "@x/testkit/cli";
import { listenOnLoopback } from "@x/testkit/loopback-server";
import { startCollector } from "@x/testkit/otlp-collector";
import { selfSignedCertificate } from "@x/testkit/self-signed-certificate";
import { startSnowflake } from "@x/testkit/snowflake-account";
import { expect, it, onTestFinished, vi } from "vitest";
import { NEVER_MS, PATIENCE } from "../../test/setup.js";

const BUILT = new URL("../../dist/index.js", import.meta.url).href;

/** Runs a script with `create(options)` in scope. Timers are so long that waiting for one hangs the test. */
function run(script, options, env) {
  const defaults = { timeoutMs: NEVER_MS, batchDelayMs: NEVER_MS, exitTimeoutMs: NEVER_MS, ...options };
  const source = `import * as otlp from "${BUILT}";
    const create = (own) => new otlp.OtlpMetricEmitter({ ...${JSON.stringify(defaults)}, ...own });
    ${script}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", source], { env: cleanEnv(env) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return ended.then(([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }));
}
const clean = { status: 0, signal: null, stderr: "" };

it("flushes all signals when a script simply ends, following OTEL_* with no options", async () => {
  const collector = await startCollector();
  const script = `const emitter = create();
    for (let step = 0; step < 10000; step++) emitter.emit("step", step);
    emitter.counter("steps").add();
    emitter.span({ name: "run", startTimeMs: 1 });
    process.exitCode = 3;`;
  expect(await run(script, {}, { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url })).toMatchObject({
    ...clean,
    status: 3,
  });
  expect([collector.logs.length, collector.points.length, collector.spans.length]).toEqual([10_000, 1, 1]);
});

it.each([
  ["process.exit(3)", 3],
  ["throw new Error('the loop failed')", 1],
])("says what %s loses, and keeps the exit code", async (end, status) => {
  const { url } = await startCollector();
  const script = `const emitter = create(); emitter.emit("step"); emitter.gauge("loss").record(1); ${end}`;
  const stderr = expect.stringContaining("OtlpWarning: dropped 2 records: the process exited");
  expect(await run(script, { endpoint: url })).toMatchObject({ status, stderr });
});

it("stays alive for an awaited flush, and leaves no idle timer or socket", async () => {
  const { url } = await startCollector({ answer: () => ({ headers: { "keep-alive": "timeout=3600" } }) });
  const script = `const emitter = create(); emitter.gauge("loss").record(1); console.log(await emitter.flush(Infinity));`;
  expect(await run(script, { endpoint: url })).toMatchObject({ ...clean, stdout: "true\n" });
});

it("leaves the dispatcher of the host's fetch alone", async () => {
  const { url } = await startCollector({ tls: selfSignedCertificate() });
  const script = `console.log(await create().emitNow("step"), Object.getOwnPropertySymbols(globalThis));`;
  const { stdout } = await run(script, { endpoint: url, verifySsl: false });
  expect(stdout).toMatch(/^true/);
  expect(stdout).not.toContain("undici");
});

it("compiles no WebAssembly for plain HTTP", async () => {
  const { url } = await startCollector();
  const script = `delete globalThis.WebAssembly; console.log(await create().emitNow("step"));`;
  expect(await run(script, { endpoint: url })).toMatchObject({ ...clean, stdout: "true\n" });
});

it("does not wait for a write that stalls on a connection that was idle", async () => {
  const answerOnce = (socket) =>
    socket.once("data", () => socket.pause().write("HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n"));
  const { port } = await listenOnLoopback(createServer(answerOnce));
  const script = `const emitter = create({ onError() {}, maxBatchBytes: 1e8, maxQueueBytes: 1e8, maxBatchRecords: 20 });
    console.log(await emitter.emitNow("step"));
    await new Promise(setImmediate);
    for (let step = 0; step < 20; step++) emitter.emit("step", "x".repeat(1e6));`;
  const result = await run(script, { endpoint: `http://127.0.0.1:${port}`, exitTimeoutMs: 50 });
  expect(result).toMatchObject({ ...clean, stdout: "true\n" });
});

it("gives up on a collector that refuses connections, with one warning", async () => {
  const collector = await startCollector();
  await collector.stop();
  const { status, stderr } = await run(`create().emit("step");`, {
    endpoint: collector.url,
    exitTimeoutMs: undefined,
  });
  expect(status).toBe(0);
  expect(stderr.match(/OtlpWarning: dropped 1 record at shutdown/g)).toHaveLength(1);
});

it("does not wait for a request that hung before the script ended", async () => {
  const collector = await startCollector({ answer: () => "handled" });
  const script = `const emitter = create({ onError() {} });
    emitter.emit("step");
    await emitter.flush(200);
    process.on("exit", () => console.log(emitter.stats.droppedBy.closed));`;
  expect(await run(script, { endpoint: collector.url, exitTimeoutMs: 50 })).toMatchObject({
    ...clean,
    stdout: "1\n",
  });
});

it("does not wait for a write that the collector never reads", async () => {
  const { port } = await listenOnLoopback(createServer({ pauseOnConnect: true }));
  const script = `const emitter = create({ onError() {}, maxBatchBytes: 1e8, maxQueueBytes: 1e8, maxBatchRecords: 20 });
    for (let step = 0; step < 20; step++) emitter.emit("step", "x".repeat(1e6));`;
  expect(await run(script, { endpoint: `http://127.0.0.1:${port}`, exitTimeoutMs: 50 })).toMatchObject(clean);
});

it("shares one deadline among emitters, and gives none to what onError emits", async () => {
  const collector = await startCollector({ answer: () => "handled" });
  // Each deadline is a timer that holds the process, so their number shows whether they run together.
  const script = `const deadlines = [];
    const { setTimeout } = globalThis;
    let expired = 0;
    globalThis.setTimeout = (run, ms, ...rest) => {
      if (ms !== 321) return setTimeout(run, ms, ...rest);
      deadlines.push(expired);
      return setTimeout(() => (expired++, run(...rest)), ms);
    };
    for (let count = 0; count < 12; count++) {
      const emitter = create({ onError: () => emitter.emit("noticed") });
      emitter.emit("step");
    }
    process.on("exit", () => console.log(deadlines.join("")));`;
  const result = await run(script, { endpoint: collector.url, exitTimeoutMs: 321 });
  expect(result).toMatchObject({ ...clean, stdout: `${"0".repeat(12)}\n` });
});

it.each([
  [true, 1],
  [false, 0],
])("dies of SIGTERM with flushOnSignals %s, after sending %i", async (flushOnSignals, count) => {
  const collector = await startCollector();
  const script = `create().emit("step"); setInterval(() => {}, 1000); process.kill(process.pid, "SIGTERM");`;
  expect(await run(script, { endpoint: collector.url, flushOnSignals })).toMatchObject({ signal: "SIGTERM" });
  expect(collector.logs).toHaveLength(count);
});

it("leaves the decision to a host that handles the signal", async () => {
  const collector = await startCollector();
  const script = `const timer = setInterval(() => {}, 1000);
    process.once("SIGTERM", () => clearInterval(timer));
    create().emit("step");
    process.kill(process.pid, "SIGTERM");`;
  expect(await run(script, { endpoint: collector.url, flushOnSignals: true })).toMatchObject(clean);
  expect(collector.logs).toHaveLength(1);
});

it("flushes to Snowflake at the end of a script, and waits for a token that the script awaits", async () => {
  const { baseUrl, pat, collector, env } = await startSnowflake();
  const script = `const tokenProvider = new otlp.CachedSessionTokenProvider(${JSON.stringify({ baseUrl, pat, timeoutMs: 0 })});
    console.log(await tokenProvider.getToken());
    tokenProvider.invalidate();
    create({ tokenProvider }).emit("step");`;
  expect(await run(script, { baseUrl }, env)).toMatchObject({ ...clean, stdout: "session-1\n" });
  expect(collector.logs).toHaveLength(1);
});

it("does not wait for a token exchange that hangs", async () => {
  const account = await listenOnLoopback(createServer((socket) => socket.resume()));
  const baseUrl = `http://127.0.0.1:${account.port}`;
  const script = `const tokenProvider = new otlp.CachedSessionTokenProvider({ baseUrl: "${baseUrl}", pat: "p", timeoutMs: 0 });
    create({ tokenProvider, onError() {} }).emit("step");`;
  expect(await run(script, { baseUrl, exitTimeoutMs: 200 })).toMatchObject(clean);
  await vi.waitFor(() => expect(account.sockets.size).toBe(0), PATIENCE);
});
