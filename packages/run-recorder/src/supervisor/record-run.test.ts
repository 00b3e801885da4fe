import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AWAIT_GO, launch, recorded, until } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

const ENTRY = new URL("../../dist/index.js", import.meta.url).href;

/** `recordRun` takes over its process, so each test gives it one. */
function host(job, callbacks, last = 'await ended.say("report of " + ended.dir);') {
  const cwd = tempDir({
    "host.mjs": `import fs from "node:fs";
      import { recordRun } from ${JSON.stringify(ENTRY)};
      const command = ["sh", "-c", process.env.JOB];
      const ended = await recordRun({ command, root: ".xtrain/runs", env: process.env, ${callbacks} });
      ${last}
      ended.exitAsJob();`,
  });
  return launch('exec "$NODE" host.mjs', job, { cwd });
}

it("tells the caller the folder and the job's pid, and lets it speak before the exit", async () => {
  const onStart = `onStart(run) { run.say(run.pid + " " + fs.existsSync(run.outputPath)); fs.writeFileSync("go", ""); }`;
  const run = host(`echo $$; ${AWAIT_GO}; printf 'bar 50%%' >&2; exit 9`, onStart);
  expect((await run.closed).code).toBe(9);
  const { dir, stderr } = recorded(run.cwd);
  expect(run.output.stderr).toBe(`${run.output.stdout.trim()} true\nbar 50%\nreport of ${dir}\n`);
  expect(stderr).toBe("bar 50%");
});

it("survives a caller that throws, at once or later", async () => {
  const onStart = `onStart() {
    setTimeout(() => { fs.writeFileSync("go", ""); throw new Error("later"); });
    throw new Error("at once");
  }`;
  const run = host(`${AWAIT_GO}; sleep 0.1; echo unharmed`, onStart);
  expect(await run.closed).toEqual({ code: 0, signal: null });
  expect(run.output.stdout).toBe("unharmed\n");
  expect(run.output.stderr).toMatch(/^warning: a bug in xtrain.*at once\nreport of \S+\n$/);
});

it("says when the log's silence is the disk's, not the job's", async () => {
  const run = host(`echo ready; ${AWAIT_GO}`, "onRecording: (state) => console.log(state)");
  await until(() => recorded(run.cwd).stdout === "ready\n");
  const trap = join(recorded(run.cwd).dir, "run.json.tmp");
  execFileSync("mkfifo", [trap]);
  process.kill(run.pid, "SIGHUP");
  await until(() => /(ready|live)\ndelayed\n$/.test(run.output.stdout));
  execFileSync("cat", [trap]);
  await until(() => run.output.stdout.endsWith("live\n"));
  writeFileSync(join(run.cwd, "go"), "");
  expect((await run.closed).code).toBe(0);
});

it("keeps the job's exit code when the caller leaves with a line still being written", async () => {
  expect(await host("exit 9", "", 'ended.say("bye");').closed).toEqual({ code: 9, signal: null });
});
