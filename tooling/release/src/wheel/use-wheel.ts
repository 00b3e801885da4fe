import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { cleanEnv } from "@x/testkit/cli";
import { tempDir } from "@x/testkit/temp-dir";
import { afterAll, beforeAll } from "vitest";
import { pathWithout } from "../install/new-project.js";
import { run } from "../run.js";
import { buildWheel } from "./build-wheel.js";

export interface Shell {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Gives the stdout of a bash script. */
  sh(script: string): Promise<string>;
}

/** An empty folder, in which a virtual environment is active and no Node is on PATH. */
export function shellIn(venv: string, files: Record<string, string> = {}): Shell {
  const cwd = tempDir(files);
  const PATH = join(venv, "bin") + delimiter + pathWithout("node", "nodejs", "npm", "npx", "pnpm");
  const env = cleanEnv({ PATH, NODE_PATH: undefined, PIP_DISABLE_PIP_VERSION_CHECK: "1" });
  return { cwd, env, sh: (script) => run("bash", ["-ec", script], { cwd, env }) };
}

/** Builds the wheel for the tests of one file, and installs it with pip in a fresh virtual environment. */
export function useWheel(python: string, ...venvFlags: string[]): { path: string; venv: string } {
  const wheel = { path: "", venv: "" };
  let dir = "";
  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), "xtrain-wheel-"));
    wheel.path = await buildWheel(dir);
    wheel.venv = join(dir, "my env");
    await run(python, ["-m", "venv", ...venvFlags, wheel.venv]);
    await run(join(wheel.venv, "bin/python"), ["-m", "pip", "install", "--no-index", wheel.path]);
  });
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  return wheel;
}
