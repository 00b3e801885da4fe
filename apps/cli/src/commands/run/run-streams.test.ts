import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AWAIT_GO, launch, launchJob, RUN_JOB, recorded, until } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

const OK = { code: 0, signal: null };
const linux = process.platform === "linux";

it("passes and records every byte of stdin, stdout and stderr", async () => {
  const bytes = randomBytes(3_000_000);
  const run = launchJob("tee /dev/stderr");
  run.child.stdin.end(bytes);
  expect(await run.closed).toEqual(OK);
  const { stdout, stderr, times, json } = recorded(run.cwd);
  const text = bytes.toString("latin1");
  const copies = [run.output.stdout, run.output.stderr.slice(0, text.length), stdout, stderr];
  expect(copies.map((copy) => copy === text)).toEqual([true, true, true, true]);
  expect(times).toEqual(times.toSorted());
  expect(json).toMatchObject({ formatVersion: 1, streams: "separate", droppedBytes: 0, exit: OK });
});

it("leaves stdin that the job did not read", async () => {
  const run = launch(`printf 'one\\ntwo\\n' | { ${RUN_JOB}; cat; }`, 'read line; echo "job $line"');
  await run.closed;
  expect(run.output.stdout).toBe("job one\ntwo\n");
});

it("gives the job real pipes, and records a piece of a line as it arrives", async () => {
  const run = launchJob(`[ -p /dev/stdout ] && printf 'a\\r' | tee /dev/stdout; ${AWAIT_GO}`);
  await until(() => recorded(run.cwd).stdout === "a\ra\r");
  writeFileSync(join(run.cwd, "go"), "");
  expect(await run.closed).toEqual(OK);
});

it("keeps the order of stdout and stderr when they share a file", async () => {
  const job = "i=0; while [ $i -lt 500 ]; do echo o$i; echo e$i >&2; i=$((i+1)); done";
  const run = launch(`${RUN_JOB} >log 2>&1`, job);
  await run.closed;
  const expected = Array.from({ length: 500 }, (_, i) => `o${i}\ne${i}\n`).join("");
  expect(readFileSync(join(run.cwd, "log"), "utf8").slice(0, expected.length)).toBe(expected);
  expect(recorded(run.cwd)).toMatchObject({ stdout: expected, json: { streams: "merged" } });
});

it.each(["exec yes", "while echo y >/dev/stdout; do :; done"])(
  "breaks the pipe of `%s | head`",
  async (job) => {
    const run = launch(`{ ${RUN_JOB}; echo $? >status; } | head -n 1`, job);
    await run.closed;
    expect(run.output.stdout).toBe("y\n");
    expect(readFileSync(join(run.cwd, "status"), "utf8")).toBe("141\n");
    expect(recorded(run.cwd).json.exit).toEqual({ code: null, signal: "SIGPIPE" });
  },
);

it("holds the job back for a slow reader, and loses nothing when the pipe turns non-blocking", async () => {
  // A Node process that touches its stdout makes the pipe non-blocking for all who share it.
  const sibling = `until [ -e started ]; do sleep 0.05; done; exec "$NODE" -e 'process.stdout; fs.writeFileSync("set", ""); process.kill(process.pid, 9)'`;
  const job = "touch started; until [ -e set ]; do sleep 0.05; done; head -c 8000000 /dev/zero; touch done";
  const run = launch(`{ (${sibling}) & ${RUN_JOB}; } | { ${AWAIT_GO}; wc -c; }`, job);
  await until(() => recorded(run.cwd).stdout.length > 65_536);
  await sleep(300);
  expect(existsSync(join(run.cwd, "done"))).toBe(false);
  expect(recorded(run.cwd).stdout.length).toBeLessThan(200_000);
  writeFileSync(join(run.cwd, "go"), "");
  await run.closed;
  expect(run.output.stdout.trim()).toBe("8000000");
});

it("does not wait for a grandchild, whose later output still arrives", async () => {
  const run = launchJob(`(${AWAIT_GO}; echo late; echo later >/dev/stderr) & echo early; exit 4`);
  expect(await run.exited).toEqual({ code: 4, signal: null });
  writeFileSync(join(run.cwd, "go"), "");
  await run.closed;
  expect(run.output.stdout).toBe("early\nlate\n");
  expect(run.output.stderr).toContain("later\n");
});

it("loses and repeats nothing of a grandchild that is writing as xtrain leaves", async () => {
  const count = `i=0; until [ -e go ]; do echo $i; i=$((i+1)); done; echo "end $i"`;
  const run = launchJob(`(${count}) &`);
  await run.exited;
  writeFileSync(join(run.cwd, "go"), "");
  await run.closed;
  const lines = run.output.stdout.trimEnd().split("\n");
  expect(lines.pop()).toBe(`end ${lines.length}`);
  expect(lines.every((line, at) => line === String(at))).toBe(true);
});

it("runs the job unrecorded, with a warning, when no FIFO can be made", async () => {
  const cwd = tempDir({ "bin/mkfifo": "#!/bin/sh\nexit 1\n" });
  const run = launch(`chmod +x bin/mkfifo; PATH=$PWD/bin:$PATH ${RUN_JOB}`, "echo hello; exit 3", { cwd });
  expect((await run.closed).code).toBe(3);
  expect(run.output).toEqual({ stdout: "hello\n", stderr: expect.stringContaining("is not recorded") });
  expect(recorded(cwd).json).toMatchObject({ streams: "none", exit: { code: 3 } });
});

it.runIf(linux)("goes on recording when stdout is a full disk", async () => {
  const run = launch(`${RUN_JOB} >/dev/full`, "echo one; sleep 0.1; echo two");
  expect(await run.closed).toEqual(OK);
  expect(run.output.stderr.match(/cannot write to stdout \(ENOSPC\)/g)).toHaveLength(1);
  expect(recorded(run.cwd).stdout).toBe("one\ntwo\n");
});

it.runIf(linux)("passes on the descriptors that it was given, and none of its own", async () => {
  const run = launch(`sh -c "$JOB" 3>a 7>b; echo; ${RUN_JOB} 3>a 7>b`, "echo seven >&7; ls /proc/$$/fd; :");
  await run.closed;
  const [bare, wrapped] = run.output.stdout.split("\n\n");
  expect(wrapped).toBe(`${bare}\n`);
  expect(readFileSync(join(run.cwd, "b"), "utf8")).toBe("seven\n");
});
