import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { listFiles } from "../list-files.js";
import { run } from "../run.js";
import { scratchClone } from "../scratch-clone.js";
import { publicPackages } from "../workspace.js";
import { expectCliWorks, expectSidecarWorks } from "./expect-apps-work.js";
import { newProject } from "./new-project.js";
import { useTarballs } from "./use-tarballs.js";

const tarballOf = useTarballs();
const app = (name) => publicPackages("apps").find((pkg) => pkg.name === name);

it.each([
  ["@x/cli", expectCliWorks],
  ["@x/sidecar", expectSidecarWorks],
])("%s does its job when installed from its tarball", async (name, expectWorks) => {
  const project = await newProject();
  await project.install("--engine-strict", tarballOf(app(name)));
  await expectWorks(join(project.cwd, "node_modules/.bin"), project);
  expect(project.scopeRequests).toEqual([]);
});

it.each([
  ["into a project", [], "node_modules/.bin", "node_modules/xtrain"],
  [
    "globally",
    ["--global", "--install-links", "--prefix=global"],
    "global/bin",
    "global/lib/node_modules/xtrain",
  ],
])("both apps do their jobs when installed from a git URL %s", async (_, flags, bin, installed) => {
  const [project, clone] = [await newProject(), await scratchClone()];
  await expect(run("pnpm", ["--version"], project)).rejects.toThrow("ENOENT");
  await project.install(...flags, `git+file://${clone}`);
  rmSync(clone, { recursive: true });
  await expectCliWorks(join(project.cwd, bin), project);
  await expectSidecarWorks(join(project.cwd, bin), project);
  const files = listFiles(join(project.cwd, installed), ["node_modules"]);
  expect(
    files.filter((file) => !/^(apps\/\w+\/dist\/|(.*\/)?(package\.json|(README|CHANGELOG)\.md)$)/.test(file)),
  ).toEqual([]);
  expect(project.scopeRequests).toEqual([]);
});
