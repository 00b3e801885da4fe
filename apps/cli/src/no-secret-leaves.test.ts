import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { XTRAIN_BIN, xtrain } from "@x/testkit/cli";
import { startCollector } from "@x/testkit/otlp-collector";
import { COLOURED_SECRET_SHAPES, plant, SECRET_SHAPES, TOKEN_FORMATS } from "@x/testkit/secret-shapes";
import { getJson, spawnServer } from "@x/testkit/sidecar";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished, vi } from "vitest";

// Each secret starts and ends alike, so that one which a view has cut short is found too.
const LEAK = /.{0,80}(?:Zq7x|ZQ7X|0a0a0a0a).{0,40}/g;
const KEY = "Zq7x4Lm9Tb2Wc8Rk5Zq7x";
const PLANTED = [
  ...[...SECRET_SHAPES, ...COLOURED_SECRET_SHAPES].map((shape) => plant(shape, KEY)),
  ...TOKEN_FORMATS,
];
const METRIC_NAMES = PLANTED.map((text, at) => `m${at}/ ${text}`);

function failingLog() {
  const metrics = Object.fromEntries(METRIC_NAMES.map((name) => [name, 1]));
  const steps = [1, 2, 3].map((step) => JSON.stringify({ step, loss: 4 - step, ...metrics }));
  const elastic = TOKEN_FORMATS.map((token) => `[1767225600][${token}]: ${token}.duration.ms=5`);
  const traceback = [
    "Traceback (most recent call last):",
    `  File "train.py", line 3, in <module>`,
    `    wandb.login(key="${KEY}")`,
    `RuntimeError: cannot start with ${PLANTED.join(" ; ")}`,
  ];
  return [...PLANTED, ...elastic, ...steps, ...traceback, ...PLANTED, ""].join("\n");
}

it("shows and exports none of the secrets in a job's log, command line and metric names", async () => {
  const cwd = tempDir({ "train.log": failingLog() });
  const collector = await startCollector();
  const env = { OTEL_EXPORTER_OTLP_TIMEOUT: "30000" };
  const command = ["sh", "-c", "cat train.log; exit 1", "wandb", "login", KEY, ...PLANTED];
  const run = await xtrain(["run", "--name", `OPENAI_KEY=${KEY}`, "--otlp", collector.url, ...command], {
    cwd,
    env,
  });
  expect(run.stdout).toBe(failingLog());
  // As an earlier release stored them.
  const [{ id, dir }] = JSON.parse((await xtrain(["runs", "--json"], { cwd })).stdout);
  const stored = readFileSync(join(dir, "run.json"), "utf8");
  writeFileSync(
    join(dir, "run.json"),
    JSON.stringify({ ...JSON.parse(stored), command, name: `OPENAI_KEY=${KEY}` }),
  );

  const shown = { "xtrain run": run.stderr, "run.json": stored };
  const views = ["", "--json", "--markdown", "--html -", "--csv -"];
  const commands = [
    ...[id, "train.log"].flatMap((target) => views.map((flags) => `report ${target} ${flags}`.trim())),
    ...["", " --json", " --html -"].map((flags) => `compare ${id} train.log${flags}`),
    `report ${id} --otlp ${collector.url}`,
    ...[
      "runs",
      "runs --json",
      "runs --failures",
      "series",
      "series --json",
      "search e",
      "search e train.log --json",
      `compare ${id} train.log ${id}`,
      "watch",
      "watch --list",
    ],
  ];
  for (const line of commands) {
    const { status, stdout, stderr } = await xtrain(line.split(" "), { cwd, env });
    expect(status, `${line}: ${stderr}`).toBe(0);
    shown[line] = stdout + stderr;
  }

  const server = spawnServer(["--tail", "train.log", "--otlp", collector.url], {
    cwd,
    command: [XTRAIN_BIN, "serve"],
  });
  onTestFinished(() => void server.child.kill("SIGKILL"));
  const url = await server.url;
  const failed = [{ status: "failed" }, { status: "failed" }];
  await vi.waitFor(async () => expect(await getJson(`${url}/api/runs`)).toMatchObject(failed), 45_000);
  const runs = await getJson(`${url}/api/runs`);
  const routes = runs.flatMap(({ id }) =>
    ["report", "log?limit=5000", "log?q=e&limit=5000"].map((part) => `/api/runs/${id}/${part}`),
  );
  for (const route of ["/", "/api/runs", "/metrics", ...runs.map(({ id }) => `/api/runs/${id}`), ...routes]) {
    const response = await fetch(url + route);
    expect(response.status, route).toBe(200);
    shown[route] = await response.text();
  }
  shown.serve = (await server.stop()).output;
  const { spans, points, logs } = collector;
  shown.otlp = JSON.stringify({ spans, points, logs }, (_, value) => (typeof value === "bigint" ? 0 : value));

  const leaks = Object.entries(shown).flatMap(([view, text]) =>
    (text.match(LEAK) ?? []).slice(0, 3).map((leak) => `${view}: ${leak}`),
  );
  expect(leaks).toEqual([]);
  // The views did show the text that held them.
  for (const view of [
    "xtrain run",
    `report ${id} --html -`,
    "report train.log --csv -",
    "runs",
    "watch",
    "otlp",
    ...routes,
  ])
    expect(shown[view], view).toContain("***");
}, 240_000);
