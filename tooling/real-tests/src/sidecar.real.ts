import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { OTLPLogExporter } from "@opentelemetry/exporter-logs-otlp-proto";
import { OTLPMetricExporter } from "@opentelemetry/exporter-metrics-otlp-proto";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BatchLogRecordProcessor, LoggerProvider } from "@opentelemetry/sdk-logs";
import { MeterProvider, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { corpusPath } from "@x/testkit/corpus";
import { listenOnLoopback } from "@x/testkit/loopback-server";
import { gaugeRequest, postOtlp } from "@x/testkit/otlp-requests";
import { findPeer, findPublicData } from "@x/testkit/peers";
import { getJson, spawnServer } from "@x/testkit/sidecar";
import { checkSidecarSurvives, queryStore } from "@x/testkit/sidecar-crashes";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished, vi } from "vitest";

const [prometheus, promtool, payloads] = [
  findPeer("prometheus"),
  findPeer("promtool"),
  findPublicData("corpus", "otlp"),
];
const deploy = (name: string) => fileURLToPath(new URL(`../../../deploy/${name}`, import.meta.url));

async function sidecar(args: string[] = [], env = {}) {
  const cwd = tempDir();
  const server = spawnServer(["--data", "store", ...args], { cwd, env });
  onTestFinished(() => void server.child.kill("SIGKILL"));
  return {
    url: await server.url,
    pid: server.child.pid,
    query: (sql) => queryStore(join(cwd, "store"), sql),
  };
}

async function freePort() {
  const { port, stop } = await listenOnLoopback(createServer());
  await stop();
  return port;
}

it("loses and repeats nothing through kill -9 at 100 seeded moments", { timeout: 900_000 }, () =>
  checkSidecarSurvives(100, 20_260_101),
);

it.runIf(prometheus && promtool)(
  "is scraped by Prometheus, which answers the Grafana dashboard's queries",
  async () => {
    const logs = ["kill-restart", "refit-slow-rank", "nan-loss-unfiltered"].map((name) =>
      corpusPath("torchrun", name, "stamped.log"),
    );
    const { url } = await sidecar(["--tail", ...logs, "--head", `http://127.0.0.1:${await freePort()}`], {
      XTRAIN_SIDECAR_TOKEN: "t",
    });
    const text = await (await fetch(`${url}/metrics`, { headers: { authorization: "Bearer t" } })).text();
    expect(spawnSync(promtool, ["check", "metrics"], { input: text, encoding: "utf8" })).toMatchObject({
      status: 0,
      stderr: "",
    });
    execFileSync(promtool, ["check", "rules", deploy("prometheus-rules.yaml")]);
    execFileSync(promtool, ["test", "rules", deploy("prometheus-rules.test.yaml")]);

    const job = {
      job_name: "x",
      authorization: { credentials: "t" },
      static_configs: [{ targets: [new URL(url).host] }],
    };
    const config = {
      global: { scrape_interval: "2s", evaluation_interval: "2s" },
      rule_files: [deploy("prometheus-rules.yaml")],
      scrape_configs: [job],
    };
    const address = `127.0.0.1:${await freePort()}`;
    const flags = ["--config.file=p.yml", "--storage.tsdb.path=data", `--web.listen-address=${address}`];
    const child = spawn(prometheus, flags, {
      cwd: tempDir({ "p.yml": JSON.stringify(config) }),
      stdio: "ignore",
    });
    onTestFinished(async () => void (child.kill("SIGKILL") && (await once(child, "exit"))));
    const query = async (expression) =>
      (await getJson(`http://${address}/api/v1/query?query=${encodeURIComponent(expression)}`)).data.result;
    await vi.waitFor(
      async () => expect(await query('ALERTS{alertname="TrainingLossNotFinite"}')).toHaveLength(1),
      { timeout: 120_000, interval: 500 },
    );
    expect((await query('xtrain_run_restarts{run=~".*kill.restart.*"}'))[0].value[1]).toBe("1");

    const dashboard = readFileSync(deploy("grafana-dashboard.json"), "utf8");
    for (const { targets } of JSON.parse(dashboard).panels)
      for (const { expr } of targets) await query(expr.replace("$run", ".*"));
    for (const [, name] of (dashboard + readFileSync(deploy("prometheus-rules.yaml"))).matchAll(
      /(xtrain_\w+?)(?:_bucket)?\b/g,
    ))
      expect(text).toContain(`# TYPE ${name} `);
  },
);

it("takes all three signals from the stock OpenTelemetry SDK", async () => {
  const { url, query } = await sidecar();
  const resource = resourceFromAttributes({ "service.name": "stock" });
  const to = (signal) => ({ url: `${url}/v1/${signal}`, compression: "gzip" });
  const readers = [new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter(to("metrics")) })];
  const meters = new MeterProvider({ resource, readers });
  const tracers = new BasicTracerProvider({
    resource,
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter(to("traces")))],
  });
  const loggers = new LoggerProvider({
    resource,
    processors: [new BatchLogRecordProcessor({ exporter: new OTLPLogExporter(to("logs")) })],
  });
  const meter = meters.getMeter("test");
  for (const step of [1, 2, 3]) {
    meter.createGauge("train.step").record(step);
    meter.createGauge("train.loss").record(6 / step);
    meter.createHistogram("latency").record(step);
    tracers.getTracer("test").startSpan("iteration").end();
    await meters.forceFlush();
  }
  loggers.getLogger("test").emit({ body: "saved" });
  await Promise.all([meters.shutdown(), tracers.shutdown(), loggers.shutdown()]);
  const { series, steps } = await getJson(`${url}/api/runs/stock/report`);
  expect([steps.last, series.loss, series.latency.at(-1)]).toEqual([
    3,
    [
      [1, 6],
      [2, 3],
      [3, 2],
    ],
    [3, 2],
  ]);
  expect(query("SELECT count(*) FROM spans UNION ALL SELECT body FROM logs")).toEqual([[3], ["saved"]]);
});

it.runIf(payloads)(
  "accepts the protocol's own examples, and stores the same from JSON as from protobuf",
  async () => {
    const stored = [];
    for (const [extension, type] of [
      [".json", "application/json"],
      [".pb", "application/x-protobuf"],
    ]) {
      const { url, query } = await sidecar();
      for (const name of readdirSync(payloads).filter((each) => each.endsWith(extension))) {
        const signal = name.startsWith("trace") ? "traces" : name.startsWith("metrics") ? "metrics" : "logs";
        const response = await fetch(`${url}/v1/${signal}`, {
          method: "POST",
          headers: { "content-type": type },
          body: readFileSync(join(payloads, name)),
        });
        expect([name, response.status, await response.text()]).toEqual([
          name,
          200,
          extension === ".json" ? "{}" : "",
        ]);
      }
      stored.push(
        ["* FROM logs", "* FROM spans", "* FROM series", "series_id, time_ns, value FROM points"].map(
          (rest) => query(`SELECT ${rest}`),
        ),
      );
    }
    expect(stored[0].map((rows) => rows.length)).toEqual([2, 1, 4, 4]);
    expect(stored[1]).toEqual(stored[0]);
  },
);

it.runIf(process.platform === "linux")(
  "answers 503 while the system refuses its writes, and recovers",
  async () => {
    const { url, pid, query } = await sidecar();
    const limitFiles = (bytes) =>
      execFileSync("prlimit", ["--pid", String(pid), `--fsize=${bytes}:unlimited`]);
    const send = async (n) => (await postOtlp(url, "metrics", gaugeRequest({}, { x: [[n, n]] }))).status;
    expect(await send(1)).toBe(200);
    limitFiles(1);
    expect([await send(2), await send(2), (await fetch(`${url}/api/runs`)).status]).toEqual([503, 503, 200]);
    limitFiles("unlimited");
    expect(await send(2)).toBe(200);
    expect(query("SELECT value FROM points")).toEqual([[1], [2]]);
  },
);
