import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { xtrain } from "@x/testkit/cli";
import { findPeer } from "@x/testkit/peers";
import { launch, recorded } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { fixture } from "./run-cases.js";

/** XTRAIN_PYTHONS may name more, apart by colons. These tests need no torch. */
const pythons = [findPeer("python") ?? [], ...(process.env.XTRAIN_PYTHONS?.split(":") ?? [])].flat();
const RUN = '"$NODE" "$XTRAIN" run';

const LOOK = `import sys
ours = lambda name: name.startswith("xtrain_probe")
# With -S nothing runs that could take the probe's folder off the path.
path = [each for each in sys.path if not (sys.flags.no_site and "xtrain-probe-" in each)]
print([path, sorted(name for name in sys.modules if not ours(name)), getattr(sys, "mark", None)])
import missing_module`;
const JOB = `for flag in -B -I -S -E; do "$PY" $flag look.py; done
for path in own broken ""; do PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH\${path:+:}}$path" "$PY" -B look.py; done`;

it.each(pythons)(
  "leaves a program with no torch as it was, with any flag or sitecustomize: %s",
  async (python) => {
    const cwd = tempDir({
      "look.py": LOOK,
      "own/sitecustomize.py": "import sys\nsys.mark = __name__",
      "broken/sitecustomize.py": "raise ValueError('mine')",
    });
    const [bare, probed] = ["", `${RUN} -- `].map((prefix) =>
      launch(`${prefix}sh -c "$JOB"`, JOB, { cwd, env: { PY: python } }),
    );
    expect(await probed.closed).toEqual(await bare.closed);
    const { stdout, stderr, dir } = recorded(cwd);
    expect({ stdout, stderr }).toEqual(bare.output);
    expect(stdout).toContain("'sitecustomize']\n");
    expect(existsSync(join(dir, "probe.jsonl"))).toBe(false);
  },
);

it.each(pythons)("times a GPU by its events, and never waits for it: %s", async (python) => {
  const env = { PYTHONPATH: fixture("fake-cuda") };
  const run = launch(`${RUN} -- "${python}" -B -W error "${fixture("on_fake_cuda.py")}"`, "", { env });
  expect([(await run.closed).code, run.output.stdout], run.output.stderr).toEqual([0, "broken rules: []\n"]);
  const { ranks, series, findings } = JSON.parse(
    (await xtrain(["report", "--json"], { cwd: run.cwd })).stdout,
  );
  expect(findings.filter(({ id }) => id === "probe-off" || id === "slow-input")).toEqual([]);
  expect(series.loss).toEqual(Array.from({ length: 20 }, (_, at) => [51 + at, 20 - at]));
  expect(series["phase/forward"].slice(0, 5).map(([, seconds]) => seconds)).toEqual([
    0.03, 0.03, 0.03, 0.03, 0.03,
  ]);
  expect(ranks).toMatchObject([{ clock: "cuda", steps: 20, gpuMemoryBytes: 1000 }]);
});

const onFake = (python: string, code: string, flags = "", before = "") =>
  launch(
    `${before}${RUN} ${flags} -- "${python}" -B -W error -c "$JOB"`,
    `from on_fake_cuda import *\n${code}`,
    {
      env: { PYTHONPATH: `${fixture("fake-cuda")}:${fixture("")}` },
    },
  );

it.each(pythons)(
  "forks with no thread of its own, and takes a stack while the GIL is held: %s",
  async (python) => {
    const code = `import sys
train(3)
time.sleep(0.6)
pid = os.fork()
if pid == 0: os._exit(0)
os.waitpid(pid, 0)
if os.path.exists("/proc/self/task"): assert len(os.listdir("/proc/self/task")) == 1
train(6)
assert "faulthandler" not in sys.modules
def hold(): ctypes.PyDLL(None).system(b"until grep -qs localRank .xtrain/runs/*/stalls.jsonl; do sleep 0.1; done")
time.sleep(0.6); hold(); train(3)`;
    const run = onFake(python, `import ctypes\n${code}`, "--stall-after 2");
    expect((await run.closed).code, run.output.stderr).toBe(0);
    expect(readFileSync(join(recorded(run.cwd).dir, "stalls.jsonl"), "utf8")).toContain('"function":"hold"');
    expect(run.output.stderr).not.toContain("py-spy");
  },
);

it.each(pythons)("reads no frame when its timer fires as a suspended job resumes: %s", async (python) => {
  // The timer's thread ends once it has walked the frames, so a third thread is one that still waits.
  const code = `import ctypes
train(3)
time.sleep(0.6)
ctypes.PyDLL(None).system(b"kill -STOP $PPID; sleep 3.5; kill -CONT $PPID; sleep 0.3; ls /proc/$PPID/task | wc -l")
time.sleep(0.6)
train(3)`;
  const run = onFake(python, code);
  expect([(await run.closed).code, run.output.stdout], run.output.stderr).toEqual([0, "3\n"]);
});

it.each(pythons)(
  "leaves faulthandler's timer to a job that sets it, before torch or after: %s",
  async (python) => {
    const set = "import faulthandler; faulthandler.dump_traceback_later(1.5, exit=True)";
    const steps = "from on_fake_cuda import *; train(3); time.sleep(0.6)";
    const env = { PYTHONPATH: `${fixture("fake-cuda")}:${fixture("")}` };
    const runs = [`${set}; ${steps}`, `${steps}; ${set}`].map((code) =>
      launch(`${RUN} -- "${python}" -B -c "$JOB"`, `${code}; time.sleep(60)`, { env }),
    );
    for (const run of runs) {
      expect((await run.closed).code).toBe(1);
      expect(run.output.stderr).toContain("Timeout (0:00:01.500000)!");
    }
  },
);

it.skipIf(!pythons[0])("goes on when the disk is full, or when xtrain reads nothing", async () => {
  const full = onFake(pythons[0], "train(3000); print('done')", "", "trap '' XFSZ; ulimit -f 64; ");
  const deaf = onFake(
    pythons[0],
    "import signal\nos.kill(os.getppid(), signal.SIGSTOP)\ntrain(6000)\nos.kill(os.getppid(), signal.SIGCONT); print('done')",
  );
  for (const run of [full, deaf]) expect([(await run.closed).code, run.output.stdout]).toEqual([0, "done\n"]);
  expect(full.output.stderr).toContain("cannot record all of this run");
  expect(deaf.output.stderr).toMatch(/\d+\s+records\s+were\s+dropped/);
});

it.skipIf(!pythons[0])(
  "names a rank's exception that its launcher hid, even from before torch is imported",
  async () => {
    const job = `RANK=3 LOCAL_RANK=1 WORLD_SIZE=4 "${pythons[0]}" -c "{}['labels']" 2>/dev/null`;
    const run = launch(`${RUN} -- sh -c "$JOB"`, job);
    await run.closed;
    const { failure } = JSON.parse((await xtrain(["report", "--json"], { cwd: run.cwd })).stdout);
    expect(failure).toMatchObject({ kind: "exception", rank: 3, message: "KeyError: 'labels'" });
  },
);

it.skipIf(!pythons[0])("gives the commit of the script's repository, not of the working folder", async () => {
  const repo = tempDir({
    "train.py": `from on_fake_cuda import *\ntrain(3)\nos.system("until grep -qs git.commit .xtrain/runs/*/probe.jsonl; do sleep 0.1; done")`,
  });
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=x", "-c", "user.email=x@example.com", ...args], {
      cwd: repo,
      encoding: "utf8",
    });
  git("init", "--quiet");
  git("commit", "--quiet", "--allow-empty", "--message", "Start");
  const env = { PYTHONPATH: `${fixture("fake-cuda")}:${fixture("")}` };
  const run = launch(`${RUN} -- "${pythons[0]}" -B "${repo}/train.py"`, "", { env });
  await run.closed;
  const { config } = JSON.parse((await xtrain(["report", "--json"], { cwd: run.cwd })).stdout);
  expect(config["git.commit"]).toBe(git("rev-parse", "HEAD").trim());
});
