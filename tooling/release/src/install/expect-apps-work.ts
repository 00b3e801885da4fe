import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { corpusPath } from "@x/testkit/corpus";
import { expect, onTestFinished } from "vitest";
import { run } from "../run.js";
import { startSidecar } from "../start-sidecar.js";
import type { Project } from "./new-project.js";

type Place = Pick<Project, "cwd" | "env">;

export const LOG: string = corpusPath("torchrun/clean/stamped.log");
const { global_step: last } = JSON.parse(
  readFileSync(corpusPath("torchrun/clean/trainer_state.json"), "utf8"),
);
const REPORT = { trainer: "hf", steps: { last } };

async function expectServes(bin: string, args: string[], { cwd, env }: Place): Promise<void> {
  const server = await startSidecar(bin, args, { cwd, env });
  onTestFinished(async () => void (await server.stop()));
  const runs = () => server.get("/api/runs") as Promise<{ id: string }[]>;
  const report = async () => server.get(`/api/runs/${(await runs())[0]?.id}/report`);
  await expect.poll(report, { timeout: 60_000 }).toMatchObject(REPORT);
  expect(await (await fetch(server.url)).text()).toContain("<html");
  expect(await server.stop()).toBe(0);
}

export async function expectCliWorks(binDir: string, project: Place): Promise<void> {
  const { cwd, env } = project;
  const xtrain = (...args: string[]) => run(join(binDir, "xtrain"), args, { cwd, env });
  // The job's stderr is xtrain's, so the report that follows a run is read there.
  const printed = await run("sh", ["-c", '"$0" run -- cat "$1" 2>&1', join(binDir, "xtrain"), LOG], {
    cwd,
    env,
  });
  expect(printed).toMatch(/succeeded/i);
  expect(JSON.parse(await xtrain("report", "--json"))).toMatchObject({ ...REPORT, status: "succeeded" });
  await xtrain("report", LOG, "--html", "report.html");
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toContain("<html");
  await expectServes(join(binDir, "xtrain"), ["serve"], project);
}

export async function expectSidecarWorks(binDir: string, project: Place): Promise<void> {
  cpSync(LOG, join(project.cwd, "train.log"));
  await expectServes(join(binDir, "xtrain-sidecar"), ["--tail", "train.log", "--data", "store"], project);
}
