import { xtrain } from "@x/testkit/cli";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

const json = (fields) => JSON.stringify({ formatVersion: 1, ...fields });
const list = (args = [], env = {}) => {
  const cwd = tempDir({
    ".xtrain/runs/20260102-030000-aaaaaa/run.json": json({
      name: "微调\x1b[2J",
      command: ["sh", "-c", "python train.py\necho 'done'"],
      startedAt: "2026-01-02T03:00:00Z",
      endedAt: "2026-01-02T05:07:00Z",
      exit: { code: null, signal: "SIGKILL" },
    }),
    ".xtrain/runs/20260103-030000-bbbbbb/run.json": json({
      command: ["train"],
      startedAt: "2026-01-03T03:00:00Z",
    }),
    ".xtrain/runs/20260102-030000-aaaaaa/output.log": "",
    ".xtrain/runs/20260103-030000-bbbbbb/output.log": "",
    ".xtrain/runs/broken/run.json": "{",
  });
  return xtrain(["runs", ...args], { cwd, env: { TZ: "UTC", COLUMNS: "", ...env } });
};

it("lists runs newest first, as text that cannot drive the terminal", async () => {
  const { status, stdout, stderr } = await list();
  expect(status).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "ID                      NAME         STARTED           DURATION  EXIT     STATUS   CAUSE                COMMAND",
    "20260103-030000-bbbbbb  -            2026-01-03 03:00  -         lost     unknown  ! recording-stopped  train",
    "20260102-030000-aaaaaa  微调\\x1b[2J  2026-01-02 03:00  2h 07m    SIGKILL  failed   killed               sh -c 'python train.py\\necho '\\''done'\\'''",
    "",
  ]);
  expect(stderr).toMatch(/^warning: .*broken\/run.json is damaged/);
});

it.each([90, 70, 40])("fits %i columns and keeps each id and status", async (columns) => {
  const { stdout } = await list([], { COLUMNS: String(columns) });
  const widths = stdout.split("\n").map((line) => line.replace("微调", "four").length);
  expect(Math.max(...widths)).toBeLessThanOrEqual(columns);
  expect(stdout).toMatch(/20260102-030000-aaaaaa .* failed/);
});

it("prints JSON, with no duration for a lost run", async () => {
  expect(JSON.parse((await list(["--json"])).stdout)).toMatchObject([
    { state: "lost", durationSeconds: null, exit: null },
    { state: "ended", durationSeconds: 7620, exit: { signal: "SIGKILL" } },
  ]);
});

it("says how to record a first run", async () => {
  const cwd = tempDir();
  expect(await xtrain(["runs"], { cwd })).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("xtrain run --"),
  });
  expect((await xtrain(["runs", "--json"], { cwd })).stdout).toBe("[]\n");
});

it("gives verdicts, filters, sorts, groups failures, and keeps tags with the run", async () => {
  const cwd = writeSweep(tempDir());
  const run = async (...args) => (await xtrain(args, { cwd, env: { COLUMNS: "" } })).stdout;
  await run("tag", "good", "best", "--note", "keep");
  const sorted = JSON.parse(await run("runs", "--sort", "-loss", "--where", "lr<1", "--json"));
  expect(sorted.map(({ name, verdict, values }) => [name, verdict, values.loss.last])).toEqual([
    ["oom-1", "failed", 1.6],
    ["oom-2", "failed", 1.55],
    ["slow", "succeeded", 1.5],
    ["good", "succeeded", 1],
    ["nan", "failed", "NaN"],
  ]);
  expect(await run("runs", "--tag", "best")).toMatch(/^ID .* TAGS .*\n\S+ +good .* succeeded .* best .*\n$/);
  expect(await run("runs", "--failures")).toMatch(/\n2 +cuda\/out-of-memory +torch.*\n1 /);
});
