import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { xtrain } from "@x/testkit/cli";
import { listenOnLoopback } from "@x/testkit/loopback-server";
import { launch, recorded, until } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

const STEPS = `steps() { for n in $(seq $1 $2); do echo "step $n/20 loss=2.$n"; done; }
save() { mkdir -p "my out/checkpoint-$1"; echo {} > "my out/checkpoint-$1/trainer_state.json"; }`;

function start(flags, job, env = {}) {
  const cwd = tempDir({ "job.sh": `${STEPS}\n${job}` });
  return launch(`exec "$NODE" "$XTRAIN" run ${flags} -- sh job.sh --output_dir "my out"`, "", { cwd, env });
}

const reportOf = async ({ cwd }) => JSON.parse((await xtrain(["report", "--json"], { cwd })).stdout);

it("ends a hang, resumes after it and after a kill, gives up at a bug, and tells all of it", async () => {
  const posts = [];
  const server = createServer(async (request, response) => {
    posts.push(await json(request));
    response.end("ok");
  });
  const XTRAIN_WEBHOOK_URL = `http://127.0.0.1:${(await listenOnLoopback(server)).port}/services/hush`;
  const job = `case $XTRAIN_ATTEMPT in
    1) echo $XTRAIN_WEBHOOK_URL; steps 1 7; save 5; printf cut; trap '' TERM; sleep 100;;
    2) echo "$4|$XTRAIN_CHECKPOINT" > given; steps 6 12; save 10; kill -9 $$;;
    3) steps 11 13; printf 'Traceback (most recent call last):\\n  File "a.py", line 1, in <module>\\nNameError: name x is not defined\\n' >&2; exit 3;;
  esac`;
  const flags =
    "--kill-after 3 --grace 0.2 --restarts 9 --resume-with '--resume {checkpoint}' --retry-exit-code 75";
  const run = start(flags, job, { XTRAIN_WEBHOOK_URL });
  expect((await run.closed).code).toBe(3);

  const checkpoint = join(run.cwd, "my out", "checkpoint-5");
  expect(readFileSync(join(run.cwd, "given"), "utf8")).toBe(`${checkpoint}|${checkpoint}\n`);
  expect(run.output.stderr).toMatch(
    /ending the job.*sending SIGKILL.*Restarting in 2.*Restarting in 4.*Not restarting/s,
  );
  const { attempts, steps } = await reportOf(run);
  expect(attempts).toMatchObject([
    { failure: { id: "xtrain/hang" }, lastStep: 7, recoverSeconds: expect.any(Number) },
    { failure: { id: "signals/killed" }, resumedFrom: 5, lastStep: 12 },
    { failure: { kind: "exception" }, resumedFrom: 10, lastStep: 13 },
  ]);
  expect(attempts[0].detectSeconds).toBeGreaterThanOrEqual(3);
  expect(steps.redone).toBe(4);
  const told = posts.filter(({ xtrain }) => xtrain.kind !== "stall");
  expect(told.map(({ xtrain }) => xtrain.kind)).toEqual(["restart", "restart", "end"]);
  expect(told[2].text).toMatch(/failed in .*NameError.*Not restarting/s);
  expect(JSON.stringify(recorded(run.cwd)) + run.output.stderr).not.toContain("hush");
});

it("stops a restarted job that begins from step 1 again, with no chance to save", async () => {
  const job = `[ $XTRAIN_ATTEMPT = 1 ] && { steps 1 7; save 5; kill -9 $$; }
    trap 'touch saved' TERM; steps 1 2; sleep 100`;
  const run = start("--restarts 3", job);
  expect((await run.closed).signal).toBe("SIGKILL");
  expect(run.output.stderr).toMatch(/would overwrite the checkpoints.*Not restarting.*--resume-with/s);
  expect(existsSync(join(run.cwd, "saved"))).toBe(false);
});

it("ends a NaN run and spares the rest of its pipeline", async () => {
  const cwd = tempDir({
    "job.sh": `${STEPS}\nsteps 1 3; for n in 4 5 6 7 8; do echo "step $n/20 loss=nan"; done; sleep 100`,
  });
  const script =
    '"$NODE" "$XTRAIN" run --stop-on nan --restarts 1 -- sh job.sh | { cat; echo reader; }; echo shell';
  const run = launch(script, "", { cwd });
  await run.closed;
  expect(run.output.stdout).toMatch(/reader\nshell\n$/);
  expect(run.output.stderr).toMatch(/Not restarting: --stop-on nan.*FAILED +NaN loss/s);
});

it("gives up on two attempts that end at the same step, and asks for no retry", async () => {
  const run = start("--restarts 9 --retry-exit-code 75", "steps 1 3; kill -9 $$");
  expect((await run.closed).signal).toBe("SIGKILL");
  expect(run.output.stderr).toContain("Not restarting: two attempts ended at step 3");
});

it("does not restart after a SIGTERM that comes during the back-off", async () => {
  const run = start("--restarts 3 --retry-exit-code 75", "kill -9 $$");
  await until(() => run.output.stderr.includes("Restarting in"));
  process.kill(run.pid, "SIGTERM");
  expect((await run.closed).code).not.toBe(75);
  expect(run.output.stderr).toContain("Not restarting: xtrain received SIGTERM.");
});

it("exits with the retry code, and without a flag that acts leaves a stalled job alone", async () => {
  const job = "steps 1 3; echo [$XTRAIN_ATTEMPT]; until [ -e go ]; do sleep 0.05; done; kill -9 $$";
  const run = start("--retry-exit-code 75 --stall-after 0.2", job);
  await until(() => run.output.stderr.includes("may have stalled"));
  writeFileSync(join(run.cwd, "go"), "");
  expect((await run.closed).code).toBe(75);
  expect(run.output.stdout).toContain("[]");
  expect((await reportOf(run)).failure.id).toBe("signals/killed");
});

it("restarts a hang that follows a traceback which was only printed", async () => {
  const job = `[ $XTRAIN_ATTEMPT = 2 ] && exit; steps 1 3
    printf 'Traceback (most recent call last):\\n  File "a.py", line 7, in load\\nValueError: bad sample\\n' >&2; sleep 100`;
  const run = start("--kill-after 2 --restarts 1", job);
  expect((await run.closed).code).toBe(0);
  expect(run.output.stderr).toMatch(/Restarting in .*\(hang\)/);
});

it.runIf(process.platform === "linux")("ends an orphan with no environment before it restarts", async () => {
  const job = `[ $XTRAIN_ATTEMPT = 1 ] && { (env -i /bin/sleep 100 & echo $! >orphan); kill -9 $$; }
    grep -s State: /proc/$(cat orphan)/status; :`;
  const run = start("--restarts 1", job);
  expect((await run.exited).code).toBe(0);
  expect(run.output.stdout).not.toContain("sleeping");
});
