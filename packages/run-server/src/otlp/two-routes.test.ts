import { appendFileSync, readdirSync } from "node:fs";
import { OtlpMetricEmitter } from "@x/otlp-emitter";
import { FileExporter, OtlpExporter, TrainingTelemetryProvider } from "@x/telemetry-provider";
import { xtrain } from "@x/testkit/cli";
import { corpusPath } from "@x/testkit/corpus";
import { startCollector } from "@x/testkit/otlp-collector";
import { gaugeRequest, logRequest, nanos, postOtlp, spanRequest } from "@x/testkit/otlp-requests";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { OUT_OF_MEMORY, reportOf, start, stepLines, until } from "../../test/setup.js";

const SECRET = "Zq7xW9kP2mVb8Lr4Tn6Yc3Hd5Jf1Gs0A";
const job = (losses, ending = "") => `
  console.log("wandb login " + ${JSON.stringify([...SECRET])}.join(""));
  for (const [at, loss] of ${JSON.stringify(losses)}.entries()) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    console.log("step " + (at + 1) + "/5 loss=" + loss.toFixed(1) + " acc=0.5");
  }
  process.stdout.write(${JSON.stringify(ending)});
  process.exitCode = ${ending ? 1 : 0};`;

/** Gives the report that the run has on its own machine. */
async function record(url, script, cwd = tempDir()) {
  const command = [process.execPath, "--input-type=module", "-e", script];
  const env = { OTEL_EXPORTER_OTLP_TIMEOUT: "30000" };
  await xtrain(["run", "--name", "sft", "--otlp", url, "--", ...command], { cwd, env });
  const id = readdirSync(`${cwd}/.xtrain/runs`).sort().at(-1);
  return reportOf(`${cwd}/.xtrain/runs/${id}`);
}

it("gives xtrain run --otlp its local report, and a second job of that name a run of its own", async () => {
  const server = await start();
  const first = await record(server.url, job([3, 2, 1], OUT_OF_MEMORY));
  const second = await record(server.url, job([9, 8, 7, 6, 5]));
  expect([first.status, first.failure.kind, second.status]).toEqual(["failed", "cuda_oom", "succeeded"]);
  const runs = await server.get("/api/runs");
  expect(runs).toMatchObject([{ name: "sft" }, { id: "sft", name: "sft" }]);
  expect(await server.get("/api/runs/sft/report")).toEqual(first);
  expect(await server.get(`/api/runs/${runs[0].id}/report`)).toEqual(second);
  expect(server.stored().join()).toMatch(/^(?!.*Zq7x).*wandb login/s);
});

it("does not add a job to an earlier run of its name that has just ended", async () => {
  const server = await start();
  const span = { traceId: "1".repeat(32), spanId: "1".repeat(16), name: "application" };
  await postOtlp(server.url, "traces", spanRequest({ "xtrain.run": "sft" }, [span]));
  const local = await record(server.url, job([3, 2, 1], OUT_OF_MEMORY));
  expect([(await server.get("/api/runs")).length, await server.report()]).toEqual([2, local]);
});

it("lists a run once when it both tails its folder and receives it", async () => {
  const server = await start({ tail: [".xtrain/runs/*"] });
  const local = await record(server.url, job([3, 2, 1], OUT_OF_MEMORY), server.cwd);
  await server.close();
  const again = await start({ cwd: server.cwd });
  expect(await again.get("/api/runs")).toHaveLength(1);
  expect(await again.report()).toEqual(local);
});

it("reaches the same verdict from the spans and metrics alone, as through a Collector", async () => {
  const [collector, server] = [await startCollector(), await start()];
  const local = await record(collector.url, job([3, 2, 1], OUT_OF_MEMORY));
  expect(collector.requests.filter(({ body }) => body.includes("wandb login"))).toEqual([]);
  for (const { path, headers, body } of collector.requests) {
    await fetch(server.url + path, {
      method: "POST",
      headers: { "content-type": headers["content-type"] },
      body,
    });
    await server.get("/api/runs");
  }
  const verdict = ({
    status,
    exit,
    steps,
    series,
    attempts,
    failure: { kind, message, advice, lastStep },
  }) => [{ status, exit, steps, kind, message, advice, lastStep }, [series.loss, attempts.length]];
  expect(verdict(await server.report())).toEqual(verdict(local));
});

it.each(["clean", "exception"])("ends the exported log of the run %s, at its own pace", async (name) => {
  const [server, log] = [await start(), corpusPath("torchrun", name, "stamped.log")];
  await xtrain(["report", log, "--otlp", server.url], { env: { OTEL_EXPORTER_OTLP_TIMEOUT: "30000" } });
  const [local, [run]] = [await reportOf(log), await server.get("/api/runs")];
  expect(run.status).toBe(local.status);
  expect(run.durationSeconds).toBeCloseTo(local.time.wallSeconds, 1);
  expect(run.stepSeconds).toBeCloseTo(local.time.medianStepSeconds, 1);
});

/** Runs a job of 40 steps whose loss is NaN from step 21, on a clock of its own. */
async function instrumented(url, path, eventSpans) {
  let nowMs = Date.now() - 600_000;
  const emitter = new OtlpMetricEmitter({ endpoint: url, serviceName: "job", env: {} });
  const clock = { epochMs: () => nowMs, monotonicMs: () => nowMs };
  const telemetry_config = {
    perf_tag_or_fn: "p",
    global_batch_size_or_fn: 8,
    log_every_n_train_iterations: 1,
    train_iterations_target_or_fn: 40,
  };
  const { scopes, callbacks } = new TrainingTelemetryProvider({ env: {}, clock })
    .withBaseConfig({
      application_name: "sft",
      world_size_or_fn: 1,
      session_tag_or_fn: "a",
      telemetry_config,
    })
    .withExporter(new FileExporter({ filePath: path }))
    .withExporter(new OtlpExporter({ emitter, eventSpans, flushTimeoutMs: 40_000 }))
    .configureProvider();
  await scopes.application(async () => {
    nowMs += 20_000;
    scopes.trainingLoop(() => {
      for (let step = 1; step <= 40; step++) {
        scopes.trainingIteration(() => {
          nowMs += 2000;
          callbacks.onIterationMetrics({ loss: step > 20 ? Number.NaN : 1 / step });
        });
        if (step % 10 === 0) scopes.checkpointSave({ globalStep: step }, () => (nowMs += 15_000));
      }
    });
  });
  await emitter.close({ timeoutMs: 40_000 });
}

/** Evidence names the file or stream that it came from. */
const withoutEvidence = (report) =>
  JSON.parse(JSON.stringify(report, (key, value) => (key === "evidence" ? undefined : value)));

it("gives a job with the telemetry provider the report that its file gives", async () => {
  const server = await start();
  await instrumented(server.url, server.path("telemetry.jsonl"), true);
  const { series, ...local } = withoutEvidence(await reportOf(server.path("telemetry.jsonl")));
  expect(local).toMatchObject({ status: "failed", failure: { kind: "nan_loss", lastStep: 21 } });
  expect([local.time.buckets.checkpoint_save.seconds, local.time.byStep.step.length]).toEqual([60, 40]);
  expect(local.findings.map(({ id }) => id)).toContain("checkpoint-cost");
  const { series: received, seriesByTime: _, ...rest } = withoutEvidence(await server.report());
  expect(rest).toEqual(local);
  expect(received).toMatchObject(series);
});

it("reaches that verdict with eventSpans off too", async () => {
  const server = await start();
  await instrumented(server.url, server.path("telemetry.jsonl"), false);
  const verdict = ({ status, failure, steps, series, time }) => [
    [status, failure.kind, failure.lastStep, steps.last, series.loss],
    [time.byStep.step, time.buckets.checkpoint_save.seconds, time.wallSeconds],
  ];
  expect(verdict(await server.report())).toEqual(verdict(await reportOf(server.path("telemetry.jsonl"))));
});

const refitLine = (version) =>
  `MX_REFIT_TIMING ${JSON.stringify({ backend: "b", version, rank: 0, e2e_ms: 1500, bytes: 8, stages: {} })}`;

it.each(["tailed", "received"])("keeps a %s log's refits when gauges arrive", async (route) => {
  const text = `${[1, 2, 3].map(refitLine).join("\n")}\n`;
  const server = await start({
    cwd: tempDir({ "refits.log": text, "a.log": route === "tailed" ? text : "" }),
    tail: ["a.log"],
    run: "job",
  });
  const nowMs = Date.now();
  const records = [1, 2, 3].map((at) => ({
    timeUnixNano: nanos(nowMs + at),
    body: { stringValue: refitLine(at) },
  }));
  if (route === "received") await postOtlp(server.url, "logs", logRequest({ "xtrain.run": "job" }, records));
  const loss = [1, 2, 3].map((step) => [nowMs + step, 1 / step, { step }]);
  await postOtlp(server.url, "metrics", gaugeRequest({ "xtrain.run": "job" }, { loss }));
  const [{ refit }, served] = [await reportOf(server.path("refits.log")), await server.report()];
  expect(refit.summary.cycles).toBe(3);
  expect([served.refit.summary, served.series.loss.length]).toEqual([refit.summary, 3]);
});

it("takes a failure from the log and a curve from OTLP", async () => {
  const server = await start({ cwd: tempDir({ "a.log": stepLines(1, 3) }), tail: ["a.log"], run: "job" });
  const reward = [1, 2, 3].map((step) => [Date.now() + step, step / 4, { step }]);
  await postOtlp(server.url, "metrics", gaugeRequest({ "xtrain.run": "job" }, { reward }));
  appendFileSync(server.path("a.log"), OUT_OF_MEMORY);
  const { failure, series } = await reportOf(server.path("a.log"));
  await until(async () =>
    expect(await server.report()).toMatchObject({
      failure: { kind: "cuda_oom", evidence: failure.evidence },
      series: { ...series, reward: reward.map(([, value, { step }]) => [step, value]) },
    }),
  );
});
