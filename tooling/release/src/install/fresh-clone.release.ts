import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { run } from "../run.js";
import { scratchClone } from "../scratch-clone.js";
import { newProject } from "./new-project.js";

it("runs the README's two commands and builds the wheel in a fresh clone, with no pnpm and an empty npm cache", async () => {
  const [project, clone] = [await newProject(), await scratchClone()];
  const env = { ...project.env, npm_config_cache: tempDir() };
  const sh = (line, folder = ".") => run("sh", ["-c", line], { cwd: join(clone, folder), env });
  const readme = readFileSync(join(clone, "README.md"), "utf8");
  const typed = (comment) => new RegExp(`^(.*?) +# ${comment}$`, "m").exec(readme)[1];

  expect(await sh(`${typed("try it")} 2>&1`)).toMatch(/^Installing dependencies, once\.\nSUCCEEDED /);
  expect(await sh(`${typed("test it")} -- find-cycle`)).toMatch(/Test Files.*1 passed/);
  await expect(sh(`${typed("test it")} -- no-such-test`)).rejects.toThrow("No test files found");

  const inFolder = (args) => sh(`npm run -s xtrain -- ${args}`, "docs");
  expect(
    JSON.parse(await inFolder("report ../tooling/testkit/corpus/torchrun/clean/raw.log --json")),
  ).toMatchObject({ status: "succeeded" });
  expect(await inFolder(`report 'no $such.log' 2>&1; echo $?`)).toMatch(/^error: no \$such\.log .*\n2\n$/);
  const wheel = (await sh("npm run -s wheel -- --out wheels", "docs")).trim();
  expect(dirname(wheel)).toBe(join(clone, "docs/wheels"));
  expect(existsSync(wheel)).toBe(true);
  expect(await sh("git status --porcelain")).toBe("");
  expect(project.scopeRequests).toEqual([]);
});
