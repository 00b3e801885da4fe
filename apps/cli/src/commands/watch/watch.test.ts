import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { xtrain } from "@x/testkit/cli";
import { startCortex } from "@x/testkit/cortex";
import { FOUNDRY_TOKEN, startFoundry } from "@x/testkit/foundry";
import { launch, until } from "@x/testkit/run-harness";
import { spawnServer } from "@x/testkit/sidecar";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it, onTestFinished } from "vitest";

describe("xtrain watch with no terminal", () => {
  it("follows a growing log in plain lines, and explains the run when it ends", async () => {
    const cwd = tempDir({ "a.log": "\x1b[32mstep 1/2 loss=2.0\x1b[0m\n" });
    const { output, closed } = launch('"$NODE" "$XTRAIN" watch a.log', "", { cwd });
    await until(() => output.stdout);
    appendFileSync(join(cwd, "a.log"), "\x1b[2Jstep 2/2 loss=1.0\n");
    expect(await closed).toEqual({ code: 0, signal: null });
    expect(output.stdout).toMatch(/^step 1\/2 loss=2.0\n\\x1b\[2Jstep 2\/2 loss=1.0\n\nSUCCEEDED/);
  });

  it("waits for a log that does not exist yet", async () => {
    const cwd = tempDir();
    const { output, closed } = launch('"$NODE" "$XTRAIN" watch slurm-7.out', "", { cwd });
    await until(() => output.stderr);
    appendFileSync(join(cwd, "slurm-7.out"), "step 2/2 loss=1.0\n");
    await closed;
    expect(output.stderr).toBe("slurm-7.out does not exist yet. Waiting for it.\n");
    expect(output.stdout).toMatch(/^step 2\/2 loss=1.0\n\nSUCCEEDED/);
  });

  it("ends when its reader does", async () => {
    const cwd = tempDir({ "a.log": "a line of a job that goes on\n".repeat(50_000) });
    const { output, closed } = launch('"$NODE" "$XTRAIN" watch a.log | head -1', "", { cwd });
    await closed;
    expect(output).toEqual({ stdout: "a line of a job that goes on\n", stderr: "" });
  });

  it("takes the latest run, or lists them", async () => {
    const cwd = tempDir();
    await xtrain(["run", "--name", "sft", "--", "sh", "-c", "printf 'no end'; exit 3"], { cwd });
    expect(await xtrain(["watch"], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^no end\n\nFAILED/),
    });
    expect((await xtrain(["watch", "--list"], { cwd })).stdout).toMatch(
      /^STATUS +NAME +STEP +LOSS +CAUSE.*\nfailed +sft /,
    );
  });

  it("reads Cortex and Foundry jobs", async () => {
    const [cortex, foundry] = await Promise.all([startCortex(), startFoundry()]);
    cortex.addJob("c", { status: "JOB_STATE_FAILED" }).reason = "no capacity";
    foundry.addJob("f", "Completed").write("user_logs/std_log.txt", "step 9/9 loss=1.0\n");
    const env = {
      ...cortex.env,
      XTRAIN_FOUNDRY_ENDPOINT: foundry.endpoint,
      XTRAIN_FOUNDRY_TOKEN: FOUNDRY_TOKEN,
    };
    const watch = async (target) => (await xtrain(["watch", target], { cwd: tempDir(), env })).stdout;
    expect(await watch("cortex:")).toMatch(/\nFAILED +c +- +- +no capacity +training\n$/);
    expect(await watch("cortex:c")).toContain("[status] FAILED: no capacity");
    expect(await watch("foundry:f")).toMatch(/^step 9\/9 loss=1.0\n\nSUCCEEDED/);
    await cortex.stop();
    expect(await xtrain(["watch", "cortex:c"], { cwd: tempDir(), env })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: cannot reach 127.0.0.1:\d+: nothing listens there\n$/),
    });
  });

  it("reads a sidecar's run by its dashboard address, with the token", async () => {
    const env = { XTRAIN_SIDECAR_TOKEN: "a-token-for-this-test-only" };
    const sidecar = spawnServer(["--tail", "a.log"], {
      cwd: tempDir({ "a.log": "step 9/9 loss=1.0\n" }),
      env,
    });
    onTestFinished(() => void sidecar.child.kill("SIGKILL"));
    const url = await sidecar.url;
    let row = "";
    while (!row.includes("\nsucceeded")) row = (await xtrain(["watch", url], { env })).stdout;
    const { stdout } = await xtrain(["watch", `${url}/#run/${row.trim().split(" ").at(-1)}?x=time`], { env });
    expect(stdout).toMatch(/^step 9\/9 loss=1.0\n\nSUCCEEDED/);
    expect(await xtrain(["watch", url])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Set XTRAIN_SIDECAR_TOKEN"),
    });
  });

  it.each([
    [[], /there is no run in/],
    [["typo"], /typo is not a file/],
    [["slurm-*.out"], /is not a file/],
    [["cortex:"], /set:\n {2}XTRAIN_SNOWFLAKE_URL.*\n.*_PAT.*\n.*_DATABASE/],
    [["foundry:a"], /Set XTRAIN_FOUNDRY_ENDPOINT/],
    [["http://"], /must be an http or https URL/],
    [["a.log", "cortex:"], /just one target/],
  ])("explains what is wrong with %j", async (targets, message) => {
    const result = await xtrain(["watch", ...targets], { cwd: tempDir() });
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});
