import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnv, XTRAIN_BIN } from "@x/testkit/cli";
import { findPeer } from "@x/testkit/peers";
import { AWAIT_GO, launch, RUN_JOB, recorded, until } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it, onTestFinished } from "vitest";

const tmux = findPeer("tmux");
const python = findPeer("python");

const COUNTS_SIGNALS = `import os, signal, time
for name in ("SIGINT", "SIGQUIT"):
    signal.signal(getattr(signal, name), lambda *_, name=name: os.write(1, f"got {name}\\n".encode()))
os.write(1, b"ready\\n")
while not os.path.exists("go"): time.sleep(0.02)
`;

const STEPS = `import os, time
def step(n): print(f"step {n}/9 loss={1 / n}"); time.sleep(0.05)
`;
const SCRIPTS = {
  "count.py": COUNTS_SIGNALS,
  "debug.py": `${STEPS}step(1); step(2); answer = 41
breakpoint()
while not os.path.exists("go"): time.sleep(0.02)
`,
  "size.py": `import os, signal, time
show = lambda *_: os.write(1, b"size %dx%d\\n" % tuple(os.get_terminal_size(1)))
signal.signal(signal.SIGWINCH, show); show(); time.sleep(100)
`,
  "screen.py": `import curses
def main(screen):
    for row in range(3): screen.addstr(row, 5, "x")
    screen.addstr(3, 5, screen.getkey()); screen.getkey()
curses.wrapper(main)
`,
  "live.py": `${STEPS}from rich.live import Live
from rich.table import Table
table = Table("step", "loss")
with Live(table, auto_refresh=False) as live:
    for n in range(1, 10): table.add_row(str(n), f"{1 / n:.3f}"); live.refresh()
`,
  "hung.py": `${STEPS}from rich.progress import Progress
with Progress() as progress:
    for name in "abc": progress.add_task(name, total=None)
    step(1); step(2)
    while not os.path.exists("go"): time.sleep(0.02)
`,
};
const runPython = (flags, args) => `"$NODE" "$XTRAIN" run ${flags} -- "$PYTHON" ${args}`;

/** An interactive bash on a real terminal, with `line` typed into it. */
function terminal(line, job = "") {
  const cwd = tempDir(SCRIPTS);
  const env = cleanEnv({
    NODE: process.execPath,
    XTRAIN: XTRAIN_BIN,
    JOB: job,
    PYTHON: python,
    HISTFILE: "",
  });
  const socket = ["-f", "/dev/null", "-S", join(cwd, "tmux")];
  const send = (...args) => execFileSync(tmux, [...socket, ...args], { cwd, env, encoding: "utf8" });
  send("new-session", "-d", "-x", "200", "bash --norc --noprofile");
  onTestFinished(() => void spawnSync(tmux, [...socket, "kill-server"]));
  const keys = (...names) => send("send-keys", ...names);
  keys(line, "Enter");
  return {
    keys,
    run: () => recorded(cwd),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    go: () => writeFileSync(join(cwd, "go"), ""),
    shows: (pattern) => until(() => pattern.test(send("capture-pane", "-p", "-S", "-"))),
    screen: () => send("capture-pane", "-p", "-S", "-"),
    resize: (columns, rows) => send("resize-window", "-x", columns, "-y", rows),
    close: () => send("kill-server"),
  };
}

describe.skipIf(!tmux || !python)("xtrain run on a terminal", () => {
  it.each([
    ["in xtrain's group", 'exec "$PYTHON" count.py'],
    [
      "in a group of its own",
      `exec "$PYTHON" -c 'import os; os.setpgid(0, 0); exec(open("count.py").read())'`,
    ],
  ])("gives Ctrl-C and Ctrl-\\ once to a job %s", async (_, job) => {
    const term = terminal(RUN_JOB, job);
    await term.shows(/ready/);
    for (const [at, key] of ["C-c", "C-\\", "C-c"].entries()) {
      term.keys(key);
      await until(
        () => term.run().json.signals.length > at && term.run().stdout.split("got").length > at + 1,
      );
    }
    term.go();
    await until(() => term.run().json.exit);
    expect(term.run().stdout).toBe("ready\ngot SIGINT\ngot SIGQUIT\ngot SIGINT\n");
  });

  it("gives the job a terminal only where xtrain has one, and passes its bytes unchanged", async () => {
    const job =
      "for fd in 0 1 2; do [ -t $fd ] && printf $fd >>fds; done; printf 'a\\nb\\r\\n' | tee /dev/stderr";
    const term = terminal(`echo | ${RUN_JOB} >out; echo over $?`, job);
    await term.shows(/over 0/);
    expect([term.read("fds"), term.read("out"), term.run().stderr]).toEqual(["2", "a\nb\r\n", "a\nb\r\n"]);
  });

  it("leaves typed-ahead input that the job did not read to the shell", async () => {
    const term = terminal(RUN_JOB, `echo ready; ${AWAIT_GO}; read a; echo "job got $a"`);
    await term.shows(/ready/);
    term.keys("one", "Enter", "echo shell $((1+1))", "Enter");
    term.go();
    await term.shows(/job got one.*shell 2/s);
  });

  it("follows the terminal's size", async () => {
    const term = terminal(runPython("", "size.py"));
    await term.shows(/size 200x/);
    term.resize("91", "33");
    await term.shows(/size 91x33/);
  });

  it.each([
    ["a script", "debug.py"],
    ["a rank under torchrun", "-m torch.distributed.run --standalone debug.py"],
  ])("runs the debugger of %s with its history, and takes no prompt for a stall", async (_, args) => {
    const term = terminal(runPython(args === "debug.py" ? "--stall-after 2" : "", args));
    await term.shows(/\(Pdb\)/);
    term.keys("p answer + 1", "Enter");
    await term.shows(/^42\n\(Pdb\)/m);
    term.keys("Up", "Left", "1", "Enter");
    await term.shows(/^\(Pdb\) p answer \+ 11\n52$/m);
    await until(() => Date.now() - Date.parse(term.run().json.waits[0].from) > 3000);
    term.go();
    term.keys("c", "Enter");
    await term.shows(/To see this again/);
    expect(term.screen().split("step 2/9")[1]).not.toMatch(/stall/);
  });

  it("warns of a stall above a live display, which does not wipe the warning", async () => {
    const term = terminal(runPython("--stall-after 1", "hung.py"));
    await term.shows(/since step 2.*\na .*\nb .*\nc /s);
    term.go();
    await term.shows(/since step 2.*To see this again/s);
  });

  it("reports a live table as it does from a pipe", async () => {
    const report = (file) => `"$NODE" "$XTRAIN" report --json >${file}`;
    const run = runPython("--no-probe", "live.py");
    const term = terminal(`${run}; ${report("a")}; ${run} | cat; ${report("b")}; echo over $?`);
    await term.shows(/over \d/);
    const [drawn, piped] = ["a", "b"].map((file) => JSON.parse(term.read(file)));
    expect(drawn.series.loss).toHaveLength(9);
    expect([drawn.series.loss, drawn.steps, drawn.attempts]).toEqual([
      piped.series.loss,
      piped.steps,
      piped.attempts,
    ]);
  });

  it("gives curses its modes and keys, and the terminal its own modes back", async () => {
    const term = terminal(`stty -g >before; ${runPython("", "screen.py")}; stty -g >after`);
    await term.shows(/^( {5}x\n){3}/m);
    term.keys("Up", "Enter");
    await until(() => term.read("after"));
    expect(term.run().stdout).toContain("KEY_UP");
    expect(term.read("after")).toBe(term.read("before"));
  });

  it.skipIf(spawnSync("less", ["-V"]).status !== 0)("gives a pager its keys", async () => {
    const term = terminal(RUN_JOB, 'seq 500 | less; printf "name? "; read a; echo "hello $a"');
    await term.shows(/^:$/m);
    term.keys("G");
    await term.shows(/500\n\(END\)/);
    term.keys("q");
    await term.shows(/name\?/);
    term.keys("you", "Enter");
    await term.shows(/^name\? you\nhello you$/m);
  });

  it.each(["KILL", "ABRT", "PWR", "IO", "RTMIN"])(
    "keeps the job printing after SIG%s of xtrain",
    async (name) => {
      const job = `echo ready; ${AWAIT_GO}; kill -s ${name} $PPID; while [ ! -e after ]; do sleep 0.05; done; [ -t 1 ] && echo still here`;
      const term = terminal(`ulimit -c 0; ${RUN_JOB}; touch after`, job);
      await until(() => term.run().stdout);
      term.go();
      await term.shows(/still here/);
      expect(term.run().json.exit).toBeNull();
    },
  );

  it("stops a shell loop on Ctrl-C, as the bare job would", async () => {
    const term = terminal(`for i in 1 2; do ${RUN_JOB}; done`, "echo ready; exec sleep 100");
    await term.shows(/ready/);
    term.keys("C-c");
    term.keys("echo status $?", "Enter");
    await term.shows(/status 130/);
    expect(term.run().json.exit).toEqual({ code: null, signal: "SIGINT" });
  });

  it("lets the job read the terminal, also after Ctrl-Z and fg", async () => {
    const term = terminal(
      RUN_JOB,
      'printf "name? "; read a; echo "hello $a"; read b </dev/tty; echo "bye $b"',
    );
    await term.shows(/name\?/);
    term.keys("one", "Enter");
    await term.shows(/hello one/);
    term.keys("C-z");
    await term.shows(/Stopped/);
    term.keys("fg", "Enter");
    await until(() => term.run().json.signals.some(({ signal }) => signal === "SIGCONT"));
    term.keys("two", "Enter");
    await until(() => term.run().json.exit);
    expect(term.run()).toMatchObject({ stdout: "name? hello one\nbye two\n", json: { exit: { code: 0 } } });
  });

  it("leaves the terminal's modes as the job set them", async () => {
    const term = terminal(`${RUN_JOB}; stty -a >modes`, "stty -ixon");
    await until(() => term.read("modes"));
    expect(term.read("modes")).toContain("-ixon");
  });

  it("records to the end, and exits as the job did, after the terminal closes", async () => {
    const job = `trap '' HUP; echo ready; ${AWAIT_GO}; seq 50000; exit 3`;
    const term = terminal(`sh -c 'trap : HUP; ${RUN_JOB}; echo $? >status'`, job);
    await term.shows(/ready/);
    term.close();
    await until(() => term.run().json.signals.length > 0);
    term.go();
    await until(() => term.read("status"));
    expect(term.read("status")).toBe("3\n");
    expect(term.run().stdout.endsWith("\n50000\n")).toBe(true);
  });

  it("keeps a job under nohup when the terminal closes", async () => {
    const term = terminal(`nohup ${RUN_JOB} &`, `echo ready; ${AWAIT_GO}; echo kept`);
    await until(() => term.run().stdout === "ready\n");
    term.close();
    await until(() => term.run().json.signals.length > 0);
    term.go();
    await until(() => term.run().json.exit);
    expect(term.run().json.exit).toEqual({ code: 0, signal: null });
    expect(term.read("nohup.out")).toMatch(/^ready\nkept\n/m);
  });

  it("records the hangup that ends a job without nohup", async () => {
    const term = terminal(RUN_JOB, "echo ready; exec sleep 100");
    await term.shows(/ready/);
    term.close();
    await until(() => term.run().json.exit);
    expect(term.run().json.exit).toEqual({ code: null, signal: "SIGHUP" });
  });
});

// A mount in a namespace of its own is seen by no other process, and goes with the test.
const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/tmp"]).status === 0;

it.skipIf(!canMount)(
  "records again once a full disk has room, and saves the exit on a full one",
  async () => {
    const fill = "cat /dev/zero >small/fill 2>/dev/null";
    const logHas = (word) =>
      `until grep -qs ${word} small/runs/*/output.log; do echo ${word}; sleep 0.1; done`;
    const job = `${logHas("first")}; ${fill}; seq 9000; until grep -q full err; do sleep 0.05; done
    rm small/fill; ${logHas("again")}; ${fill}; exit 3`;
    const script = `mkdir small; mount -t tmpfs -o size=1m none small || exit
    XTRAIN_DIR=small ${RUN_JOB} 2>err; status=$?
    cat err >&2; mkdir .xtrain; cp -r small/runs .xtrain; exit $status`;
    const run = launch('unshare -rm sh -c "$SCRIPT"', job, { env: { SCRIPT: script } });
    expect((await run.closed).code).toBe(3);
    const { stdout, json } = recorded(run.cwd);
    expect(run.output.stderr.match(/the disk is full/g)).toHaveLength(1);
    expect(stdout).toContain("again\n");
    expect(stdout.length + json.droppedBytes).toBe(run.output.stdout.length);
    expect(json.exit.code).toBe(3);
    expect(json.gaps[0]).toEqual({ from: expect.any(String), to: expect.any(String) });
  },
);
