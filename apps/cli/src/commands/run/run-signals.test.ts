import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AWAIT_GO, launch, launchJob, RUN_JOB, recorded, until } from "@x/testkit/run-harness";
import { expect, it } from "vitest";

const SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2"];
const PRINTS_SIGNALS = `for (const name of ${JSON.stringify([...SIGNALS, "SIGALRM"])})
  process.on(name, () => (name === "SIGALRM" ? process.exit(7) : console.log(name)));
console.log("ready"); setInterval(() => {}, 1000);`;

it.each(["TERM", "INT", "KILL", "PIPE", "USR1", "SEGV", "ABRT"])(
  "dies by SIG%s when the job does",
  async (name) => {
    const run = launchJob(`echo last words; kill -${name} $$`);
    const exit = { code: null, signal: `SIG${name}` };
    expect(await run.closed).toEqual(exit);
    expect(recorded(run.cwd)).toMatchObject({ stdout: "last words\n", json: { exit } });
  },
);

it.runIf(process.platform === "linux").each([
  ["RTMIN", "SIGRTMIN", 162],
  ["37", "SIGRTMIN+3", 165],
  ["RTMAX", "SIGRTMAX", 192],
])("fails when the job dies by signal %s, which Node has no name for", async (name, signal, code) => {
  const run = launchJob(`echo step 2/2 loss=1; kill -s ${name} $$`);
  expect(await run.closed).toEqual({ code, signal: null });
  expect(recorded(run.cwd).json.exit).toEqual({ code: null, signal });
  expect(run.output.stderr).toMatch(/^FAILED/m);
  expect(run.output.stderr).toContain(signal);
});

it.each([
  ["xtrain alone", 1, true],
  ["the whole process group", -1, false],
])("gives the job each signal once when it is sent to %s", async (_, sign, forwarded) => {
  const run = launch('exec "$NODE" "$XTRAIN" run -- "$NODE" -e "$JOB"', PRINTS_SIGNALS);
  await until(() => run.output.stdout === "ready\n");
  for (const [at, signal] of SIGNALS.entries()) {
    process.kill(sign * run.pid, signal);
    await until(() => recorded(run.cwd).json.signals.length > at && run.output.stdout.includes(signal));
  }
  process.kill(run.pid, "SIGALRM");
  expect((await run.closed).code).toBe(7);
  expect(run.output.stdout).toBe(`ready\n${SIGNALS.join("\n")}\n`);
  expect(run.output.stderr).not.toContain("Debugger");
  expect(recorded(run.cwd).json.signals).toEqual([
    ...SIGNALS.map((signal) => ({ signal, forwarded, at: expect.stringMatching(/^\d{4}-.*Z$/) })),
    expect.objectContaining({ signal: "SIGALRM", forwarded: true }),
  ]);
});

it("forwards a SIGINT for xtrain alone that follows one for the group", async () => {
  const run = launch('exec "$NODE" "$XTRAIN" run -- "$NODE" -e "$JOB"', PRINTS_SIGNALS);
  await until(() => run.output.stdout === "ready\n");
  process.kill(-run.pid, "SIGINT");
  await until(() => recorded(run.cwd).json.signals.length === 1 && run.output.stdout.includes("SIGINT"));
  process.kill(run.pid, "SIGINT");
  await until(() => run.output.stdout.split("SIGINT").length === 3);
  process.kill(run.pid, "SIGALRM");
  expect((await run.closed).code).toBe(7);
});

it("keeps a job under nohup through a hangup", async () => {
  const run = launch(`exec nohup ${RUN_JOB}`, `echo ready; ${AWAIT_GO}; echo kept`);
  await until(() => run.output.stdout === "ready\n");
  process.kill(-run.pid, "SIGHUP");
  await until(() => recorded(run.cwd).json.signals.length === 1);
  writeFileSync(join(run.cwd, "go"), "");
  expect(await run.closed).toEqual({ code: 0, signal: null });
  expect(recorded(run.cwd)).toMatchObject({
    stdout: "ready\nkept\n",
    json: { signals: [{ signal: "SIGHUP", forwarded: false }] },
  });
});

it("forwards SIGTERM and exits although nobody reads its output", async () => {
  const run = launch(`mkfifo out; exec ${RUN_JOB} 1<>out`, "exec yes");
  await until(() => recorded(run.cwd).stdout.length > 65_536);
  process.kill(run.pid, "SIGTERM");
  expect(await run.exited).toEqual({ code: null, signal: "SIGTERM" });
  expect(recorded(run.cwd).json.exit).toEqual({ code: null, signal: "SIGTERM" });
});
