// Records run folders and a store with this build, into fixtures/<name>. Later versions must open them.
import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { cleanEnv } from "@x/testkit/cli";
import { corpusPath } from "@x/testkit/corpus";
import { run } from "../run.js";
import { startSidecar } from "../start-sidecar.js";
import { executables } from "../surface/help-pages.js";
import { publicPackages } from "../workspace.js";
import { recordProbedRun } from "./record-probed-run.js";

const [name = ""] = process.argv.slice(2).filter((arg) => arg !== "--");
const released = publicPackages("apps").find((app) => app.name === "@x/cli")?.version ?? "";
const target = join(import.meta.dirname, "../../fixtures", name);
const isLater = name.localeCompare(released, "en", { numeric: true }) > 0;
if (!/^\d+\.\d+\.\d+$/.test(name) || (existsSync(target) && !isLater))
  throw new Error(
    `Give the next version of @x/cli, which is at ${released}. Released fixtures never change.`,
  );

const cwd = mkdtempSync("/tmp/job-");
const env = cleanEnv({ NODE_OPTIONS: `--import=${new URL("neutral-host.js", import.meta.url)}` });
const bin = (app: string): string => executables().get(app) ?? app;
cpSync(corpusPath("torchrun/clean/stamped.log"), join(cwd, "train.log"));
cpSync(corpusPath("torchrun/clean/raw.log"), join(cwd, "raw.log"));
await run(bin("xtrain"), ["run", "--name", "recorded", "--", "cat", "raw.log"], { cwd, env });
const HANGS_ONCE = `for step in 1 2 3 4 5 6; do
  echo "step $step/6 loss=0.$((9 - step))"; sleep 0.1
  if [ $XTRAIN_ATTEMPT = 1 ] && [ $step = 3 ]; then sleep 600; fi
done`;
const restarting = "run --name restarted --kill-after 3 --restarts 1 -- sh -c".split(" ");
await run(bin("xtrain"), [...restarting, HANGS_ONCE], { cwd, env });
await recordProbedRun(bin("xtrain"), { cwd, env });

const runs = join(cwd, ".xtrain/runs");
rmSync(join(runs, ".gitignore"));
for (const id of readdirSync(runs)) {
  // It names this boot of the machine.
  const path = join(runs, id, "run.json");
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(/"pidSpace": "[\da-f-]{36}/, `"pidSpace": "${randomUUID()}`),
  );
}

// All but the first, whose output is that of train.log.
const folders = readdirSync(runs)
  .sort()
  .slice(1)
  .map((id) => relative(cwd, join(runs, id)));
const sidecar = await startSidecar(
  bin("xtrain-sidecar"),
  ["--tail", "train.log", ...folders, "--data", "store"],
  {
    cwd,
    env,
  },
);
try {
  const point = {
    timeUnixNano: "1767225600000000000",
    asDouble: 0.25,
    attributes: [{ key: "step", value: { intValue: 1 } }],
  };
  const resource = { attributes: [{ key: "service.name", value: { stringValue: "received" } }] };
  const metrics = [{ name: "loss", gauge: { dataPoints: [point] } }];
  await fetch(`${sidecar.url}/v1/metrics`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ resourceMetrics: [{ resource, scopeMetrics: [{ metrics }] }] }),
  });
  for (
    let tries = 0;
    JSON.stringify(await sidecar.get("/api/runs")).match(/"status":"succeeded"/g)?.length !== 3;
    tries++
  ) {
    if (tries === 300) throw new Error("The sidecar did not read the 3 jobs.");
    await setTimeout(100);
  }
  for (const { id, name } of (await sidecar.get("/api/runs")) as { id: string; name: string }[]) {
    if (name !== "received" && name !== "restarted") continue;
    await fetch(`${sidecar.url}/api/runs/${id}/notes`, {
      method: "PATCH",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ tags: ["best"], note: "Keep this one." }),
    });
  }
} finally {
  await sidecar.stop();
}

rmSync(target, { recursive: true, force: true });
cpSync(runs, join(target, "runs"), { recursive: true });
cpSync(join(cwd, "store/xtrain.db"), join(target, "store/xtrain.db"));
rmSync(cwd, { recursive: true });
