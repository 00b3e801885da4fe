import { readFileSync } from "node:fs";
import { join } from "node:path";
import { xtrain } from "@x/testkit/cli";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

it("writes many runs as one CSV, or as JSON", async () => {
  const cwd = writeSweep(tempDir({ "=a,b.log": "step 1/2 loss=nan\n" }));
  const window = ["--name", "loss", "--from", "40", "--to", "41"];
  expect((await xtrain(["series", "--cause", "cuda", ...window], { cwd })).stdout.split("\n")).toEqual([
    "run,run_name,series,step,seconds,value",
    "run-4,oom-2,loss,40,40,1.6",
    "run-4,oom-2,loss,41,41,1.59",
    "run-3,oom-1,loss,40,40,1.6",
    "",
  ]);
  expect((await xtrain(["series", "=a,b.log"], { cwd })).stdout).toContain(
    `\n"'=a,b.log","'=a,b.log",loss,1,,NaN\n`,
  );
  expect(
    JSON.parse((await xtrain(["series", "good", "oom-1", ...window, "--json"], { cwd })).stdout),
  ).toMatchObject([
    { run: "run-0", name: "loss", exact: true, count: 2 },
    { run: "run-3", points: [[40, 1.6]] },
  ]);
});

it("leaves the file alone when no run has the metric", async () => {
  const cwd = writeSweep(tempDir({ "old.csv": "kept" }));
  expect(await xtrain(["series", "--name", "los", "--csv", "old.csv"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "loss"?'),
  });
  expect(readFileSync(join(cwd, "old.csv"), "utf8")).toBe("kept");
});
