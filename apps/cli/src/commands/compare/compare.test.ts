import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { xtrain } from "@x/testkit/cli";
import { corpusPath } from "@x/testkit/corpus";
import { LAUNCH_MS, writeProbedRun } from "@x/testkit/simulated-probe";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { replayedFolder } from "@x/testkit/torchrun-corpus";
import { expect, it } from "vitest";

const clean = corpusPath("torchrun", "clean", "stamped.log");

it("compares two recorded runs, on the screen and in a page", async () => {
  const cwd = tempDir();
  const result = await xtrain(
    ["compare", replayedFolder("clean"), replayedFolder("kill-restart"), "--html", "c.html"],
    { cwd },
  );
  expect(result).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/goodput +\d+% +\d+% +-\d+ pts +worse/),
  });
  expect(readFileSync(join(cwd, "c.html"), "utf8")).toContain("Found only in B");
});

it("prints JSON, with one run from stdin", async () => {
  const input = readFileSync(clean);
  const cwd = tempDir({ "a.log": input });
  const { stdout } = await xtrain(["compare", "a.log", "-", "--json"], { cwd, input });
  expect(JSON.parse(stdout)).toMatchObject({
    schemaVersion: 1,
    stepSeconds: { delta: 0, verdict: "same" },
    curves: { loss: { firstDifferentStep: null } },
  });
});

it.each([
  [[clean], /missing required argument 'b'/],
  [[clean, "none.log"], /none\.log is not a file/],
  [["-", "-"], /only one of the runs/],
])("refuses %j", async (args, message) => {
  expect(await xtrain(["compare", ...args], { cwd: tempDir() })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

it("compares any number of runs in the user's order, and leads with those that died", async () => {
  const cwd = writeSweep(tempDir());
  const many = await xtrain(["compare", "slow", "nan", "good", "oom-1", "--html", "c.html"], {
    cwd,
    env: { COLUMNS: "60" },
  });
  expect(many.stdout.replaceAll("\n", " ")).toMatch(
    /^2 of 4 runs failed: B \(NaN loss\); D .* C has the lowest loss/,
  );
  expect(many.stdout).toMatch(/\nA +slow .*\nB +nan .*\nC +good .*\nD +oom-1 /);
  expect(many.stdout).toMatch(/loss@100.*\nA +1\.5\d* .*\nB +NaN .*\nC +1\.0\d* .*\nD +- /);
  expect(Math.max(...many.stdout.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(60);
  expect(readFileSync(join(cwd, "c.html"), "utf8")).toContain("2 of 4 runs failed");
  const two = await xtrain(["compare", "good", "nan"], { cwd });
  expect(two.stdout).toMatch(/^B failed by step 61: NaN loss\. A succeeded.*\n {2}loss +1\.0\d* +NaN /s);
});

it("does not call a stalled run running", async () => {
  const cwd = writeSweep(tempDir());
  const printed = [1, 2, 3, 4].map((step) => [step, `step ${step}/9 loss=1`]);
  const json = { endedAt: null, exit: null, aliveAt: "2999-01-01T00:00:00Z" };
  const dir = writeProbedRun(join(cwd, ".xtrain/runs/hung"), { lines: [], printed, json });
  utimesSync(join(dir, "output.log"), LAUNCH_MS / 1000 + 4, LAUNCH_MS / 1000 + 4);
  expect((await xtrain(["compare", "good", "hung"], { cwd })).stdout).toContain("B  hung\n   STALLED");
  expect((await xtrain(["runs", "--status", "stalled"], { cwd })).stdout).toMatch(/\nhung .* stalled /);
});
