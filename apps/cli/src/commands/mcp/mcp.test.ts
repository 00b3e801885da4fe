import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { cleanEnv, XTRAIN_BIN, xtrain } from "@x/testkit/cli";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished } from "vitest";

it("serves the SDK's client on stdio, confined to its working folder", async () => {
  const [cwd, elsewhere] = [writeSweep(tempDir()), tempDir({ "a.log": "step 1/2 loss=1\n" })];
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [XTRAIN_BIN, "mcp"], cwd, env: cleanEnv() }),
  );
  const report = await client.callTool({ name: "get_report", arguments: { run: "oom-1" } });
  expect(JSON.parse(report.content[0].text).failure.kind).toBe("cuda_oom");
  expect(
    await client.callTool({ name: "get_report", arguments: { run: `${elsewhere}/a.log` } }),
  ).toMatchObject({ isError: true });
});

it("exits when its client has gone", async () => {
  expect(await xtrain(["mcp"], { cwd: tempDir(), input: "" })).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
});
