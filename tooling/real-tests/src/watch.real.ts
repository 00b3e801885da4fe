import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startCortex } from "@x/testkit/cortex";
import { FOUNDRY_TOKEN, startFoundry } from "@x/testkit/foundry";
import { findPeer } from "@x/testkit/peers";
import { tempDir } from "@x/testkit/temp-dir";
import { startTmux } from "@x/testkit/tmux";
import { arrivalsOf } from "@x/testkit/torchrun-corpus";
import { describe, expect, it } from "vitest";

const tmux = findPeer("tmux");
const CURVE = /[\u2801-\u28ff]{3}/;
const COLOUR = /\x1b\[(?:\d+;)*3[1-6]m/;

function watchFile(content, env) {
  const cwd = tempDir({ "train.log": content });
  const pane = startTmux(tmux, { cwd, env });
  pane.keys(
    'stty -g > before; xtrain watch train.log; echo "ended $?"; stty -g > after; echo checked $?',
    "Enter",
  );
  return { ...pane, cwd, append: (more) => appendFileSync(join(cwd, "train.log"), more) };
}

async function expectRestored(pane, status) {
  expect(await pane.shows("checked 0")).toMatch(new RegExp(`xtrain watch train.log.*ended ${status}\n`, "s"));
  expect(pane.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}")).toBe("0 1 1\n");
  const [before, after] = ["before", "after"].map((name) => readFileSync(join(pane.cwd, name), "utf8"));
  expect(after).toBe(before);
}

describe.skipIf(!tmux)("xtrain watch in tmux", () => {
  it("follows a real job's growing log to its failure, through a resize", async () => {
    const output = Buffer.concat(arrivalsOf("exception").map(({ bytes }) => bytes));
    const cut = output.indexOf("| 12/40");
    const pane = watchFile(output.subarray(0, cut), { NO_COLOR: "", CI: "true" });
    await pane.shows(/RUNNING {2}at step 11 of 40, about \d+ s left/);
    expect(pane.tmux("capture-pane", "-p", "-e")).toMatch(COLOUR);

    pane.append(output.subarray(cut));
    const failed = await pane.shows(/^FAILED {2}exception on rank 1, after step \d+ of 40\n {2}\w+Error/m);
    expect(failed).toMatch(/^loss {2}[\d.]+/m);
    expect(failed).toMatch(CURVE);
    pane.keys("3", "Enter");
    await pane.shows(/▶ .*Error.*PAUSED at line \d+/s);
    pane.keys("Escape");
    await pane.shows("[3 Findings");

    pane.tmux("resize-window", "-x", "150", "-y", "45");
    pane.keys("1");
    const wide = await pane.shows(/^loss .* │ ── Log ─+$.*training +█/ms);
    expect(wide.split("\n")[44]).toMatch(/\? keys {2}q quit$/);
    pane.tmux("resize-window", "-x", "50", "-y", "16");
    await pane.shows(/^FAILED.*^loss.*q quit\n$/ms);
    pane.tmux("resize-window", "-x", "80", "-y", "24");
    pane.keys("?");
    await pane.shows("least level");
    pane.keys("x", "q");
    await expectRestored(pane, 0);
  });

  it("lets no escape sequence in a log reach the terminal, and uses no colour with NO_COLOR", async () => {
    const pane = watchFile("\x1b]2;owned\x07\x1b[?1049l\x1b[2J\x1b[31mERROR red\x1b[0m\n");
    await pane.shows("\\x1b]2;owned\\x07\\x1b[2JERROR red");
    expect(pane.tmux("display", "-p", "#{alternate_on} #{pane_title}")).toMatch(/^1 (?!owned)/);
    expect(pane.tmux("capture-pane", "-p", "-e")).not.toMatch(COLOUR);
    pane.tmux("set", "set-clipboard", "on");
    pane.keys("y");
    await pane.shows("Sent 1 line");
    expect(pane.tmux("show-buffer")).toMatch(/ERROR red$/);
    pane.keys("C-c");
    await expectRestored(pane, 0);
  });

  it.each([
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("restores the terminal on %s", async (signal, status) => {
    const pane = watchFile("step 1/9 loss=1.0\n");
    await pane.shows("RUNNING");
    const shell = pane.tmux("display", "-p", "#{pane_pid}").trim();
    process.kill(Number(execFileSync("pgrep", ["-P", shell], { encoding: "utf8" })), signal);
    await expectRestored(pane, status);
  });

  it("gives the shell back on Ctrl-Z, and goes on after fg", async () => {
    const pane = watchFile("step 1/9 loss=1.0\n");
    await pane.shows("RUNNING");
    pane.keys("C-z");
    await expectRestored(pane, 148);
    pane.append("step 2/9 loss=0.5\n");
    pane.keys("fg", "Enter");
    await pane.shows("at step 2 of 9");
    pane.keys("5");
    await pane.shows("[5 Log]");
  });

  it("opens a Foundry job from the list, and follows it to its end", async () => {
    const foundry = await startFoundry();
    const job = foundry.addJob("sft-1", "Running");
    const steps = "step 1/3 loss=2.0\nstep 2/3 loss=1.5\n";
    job.write("user_logs/std_log.txt", steps);
    const env = { XTRAIN_FOUNDRY_ENDPOINT: foundry.endpoint, XTRAIN_FOUNDRY_TOKEN: FOUNDRY_TOKEN };
    const pane = startTmux(tmux, { env });
    pane.keys("xtrain watch foundry:", "Enter");
    await pane.shows(/› Running .* sft-1/);
    pane.keys("Enter");
    expect(await pane.shows(/RUNNING {2}at step 2 of 3.*loss {2}1.5/s)).toMatch(CURVE);
    job.write("user_logs/std_log.txt", `${steps}step 3/3 loss=1.0\n`);
    job.status = "Completed";
    await pane.shows("SUCCEEDED  reached step 3 of 3");
  });

  it("opens a Cortex job from the list, and rides out a lost connection", async () => {
    const cortex = await startCortex();
    cortex.addJob("old-job", { status: "JOB_STATE_CANCELLED", createdAt: "2026-06-01T12:00:00Z" });
    const job = cortex.addJob("new-job", {
      createdAt: "2026-06-12T12:00:00Z",
      types: ["training", "sampling"],
    });
    job.print("step 1/50 loss=2.0 reward=0.1\nWARNING the sampler is slow\nstep 2/50 loss=1.5 reward=0.3");
    const pane = startTmux(tmux, { env: { ...cortex.env, TZ: "UTC" } });
    pane.keys("xtrain watch cortex:", "Enter");
    await pane.shows(/› RUNNING +new-job .* 2026-06-12 12:00 +training, sampling\n {2}CANCELLED /);
    pane.keys("Enter");
    expect(await pane.shows(/RUNNING {2}at step 2 of 50.*loss {2}1.5 +reward {2}0.3/s)).toMatch(CURVE);
    pane.keys("4");
    await pane.shows("Scheduling events are unavailable");
    pane.keys("/", "sampler.*slow", "Enter");
    await pane.shows(/step 1\/50.*\n.* 2 ▶ WARNING the sampler is slow/);
    pane.keys("G", "&", "slow", "Enter");
    expect(await pane.shows("· &slow")).not.toContain("step 1/50");

    await cortex.stop();
    await pane.shows("CONNECTION LOST");
    job.print("slow but back");
    await cortex.restart();
    await pane.shows(/^(?!.*CONNECTION LOST).*slow but back/s);
    expect(new Set(cortex.requests)).toEqual(new Set(["GET /", "GET /new-job", "POST /new-job/operation"]));
  });
});
