import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { cleanEnv } from "@x/testkit/cli";
import { refitLine } from "@x/testkit/refit-lines";
import { SIDECAR_BIN } from "@x/testkit/sidecar";
import { startSidecar } from "../start-sidecar.js";
import { metricsOf, shapeOf } from "./answer-shapes.js";

const TOKEN = "token";
const LIMITS = ["--max-series", "1", "--max-body-mb", "0.001"];

/** A run that has a value for every field and metric, down to a last line with no newline. */
const LOG = [
  ...[1, 2, 3].flatMap((step) => [
    `step:${step} - actor/pg_loss:0.5 - critic/score/mean:0.5 - timing_s/gen:0.5 - timing_s/step:1.0`,
    refitLine({ transfer: 5 }, { version: step }),
  ]),
  "Training Progress:  33%|###       | 3/9 [00:03<00:06,  1.00s/it]",
  "[rank1]: Traceback (most recent call last):",
  "[rank1]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.",
  "unfinished",
].map((line, second) => `2026-01-02T03:04:${10 + second}Z ${line}`);

const gauge = (name: string) => ({ name, gauge: { dataPoints: [{ asDouble: 1 }] } });
const post = (body: string, type = "application/json") => ({
  method: "POST",
  body,
  headers: { "content-type": type },
});
const TWO_SERIES = { resourceMetrics: [{ scopeMetrics: [{ metrics: [gauge("step"), gauge("loss")] }] }] };

type Request = [path: string, when?: string, init?: { method?: string; body?: string; headers?: object }];

const REQUESTS: Request[] = [
  ["/"],
  ["/healthz", "with no token", { headers: { authorization: "" } }],
  ["/api/runs"],
  ["/api/runs", "with no token", { headers: { authorization: "" } }],
  ["/api/runs/:id/report"],
  ["/api/runs/absent/report"],
  ["/api/runs/:id/log"],
  ["/api/runs/:id/log?limit=2&cursor=c"],
  ["/api/runs/:id/log?file=:file&line=2"],
  ["/api/runs/:id/log?limit=none"],
  ["/api/runs/:id/log?q=traceback"],
  ["/api/runs/:id/log?step=2"],
  ["/api/runs/:id/files"],
  ["/api/runs/:id"],
  ["/api/runs/:id/series?name=reward"],
  ["/api/runs/:id/series?name=reward&points=1000000"],
  ["/api/series?run=job&name=reward"],
  ["/api/compare?run=job&run=job&run=job"],
  ["/api/runs/:id/notes", "in JSON", { ...post('{"tags":["best"]}'), method: "PATCH" }],
  ["/api/runs/:id/notes", "from another origin", { method: "PATCH", headers: { origin: "null" } }],
  ["/api/events", "", { method: "HEAD" }],
  ["/api/openapi.json", "", { method: "HEAD" }],
  ...["logs", "metrics", "traces"].flatMap((signal): Request[] => [
    [`/v1/${signal}`, "in JSON", post("{}")],
    [`/v1/${signal}`, "in protobuf", post("", "application/x-protobuf")],
  ]),
  ["/v1/metrics", "past --max-series", post(JSON.stringify(TWO_SERIES))],
  ["/v1/metrics", "that cannot be decoded", post("{")],
  ["/v1/metrics", "past --max-body-mb", post(" ".repeat(2000))],
  ["/v1/metrics", "of another type", post("", "text/plain")],
  ["/v1/metrics"],
  ["/metrics"],
];

async function describe(url: string, file: string, [path, when, init]: Request): Promise<string> {
  const headers = { authorization: `Bearer ${TOKEN}`, ...init?.headers };
  const response = await fetch(url + path.replace(":id", "job").replace(":file", file), { ...init, headers });
  const [type, body] = [response.headers.get("content-type"), await response.text()];
  const lines = [[init?.method ?? "GET", path, when].join(" ").trim(), `${response.status} ${type}`];
  for (const name of ["allow", "www-authenticate"])
    if (response.headers.has(name)) lines.push(`${name}: ${response.headers.get(name)}`);
  if (path === "/metrics") lines.push(...metricsOf(body));
  else if (path === "/api/runs/:id/report")
    lines.push(`a Report of schemaVersion ${JSON.parse(body).schemaVersion}`);
  else if (type === "application/json" && body) lines.push(shapeOf(JSON.parse(body)));
  return lines.join("\n  ");
}

/** How the built sidecar answers on each public route, and what it posts to a webhook, without the values. */
export async function httpReport(): Promise<string> {
  const cwd = mkdtempSync(join(tmpdir(), "xtrain-surface-"));
  const file = join(realpathSync(cwd), "train.log");
  writeFileSync(file, LOG.join("\n"));
  const posts = new Map<string | undefined, string>();
  const peer = createServer(async (request, response) => {
    posts.set(request.url, await text(request));
    response.end();
  });
  await once(peer.listen(0, "127.0.0.1"), "listening");
  const to = `http://127.0.0.1:${(peer.address() as AddressInfo).port}`;
  const sidecar = await startSidecar(
    process.execPath,
    [
      SIDECAR_BIN,
      "--tail",
      "train.log",
      "--run",
      "job",
      "--head",
      to,
      "--webhook",
      `${to}/webhook`,
      ...LIMITS,
    ],
    { cwd, env: cleanEnv({ XTRAIN_SIDECAR_TOKEN: TOKEN }) },
  );
  try {
    for (let waits = 0; !(posts.has("/webhook") && posts.has("/v1/logs")); waits++) {
      if (waits === 600) throw new Error("the sidecar did not reach both its webhook and its head");
      await setTimeout(100);
    }
    const answers: string[] = [];
    for (const request of REQUESTS) answers.push(await describe(sidecar.url, file, request));
    return `${[...answers, `To --webhook\n  ${shapeOf(JSON.parse(posts.get("/webhook") ?? ""))}`].join("\n\n")}\n`;
  } finally {
    await sidecar.stop();
    peer.close().closeAllConnections();
    rmSync(cwd, { recursive: true });
  }
}
