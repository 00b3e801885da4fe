import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AWAIT_GO, until } from "@x/testkit/run-harness";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished } from "vitest";
import { hasProc, readProcess } from "./list-processes.js";
import { ProcessTree } from "./process-tree.js";

/** A child in a session of its own, which ignores SIGTERM and leaves its pid in a file. */
const CHILD = `const [name, env] = process.argv.slice(1);
const script = "trap '' TERM; echo $$ > " + name + "; exec sleep 100";
require("child_process").spawn("/bin/sh", ["-c", script], { detached: true, stdio: "ignore", ...(env && { env: {} }) }).unref();
if (env) setInterval(() => require("fs").existsSync("go") && process.exit(), 20);`;

async function start(tree, script, ...names) {
  const cwd = tempDir();
  const env = { PATH: process.env.PATH, NODE: process.execPath, CHILD, ...tree.mark };
  const job = spawn("/bin/sh", ["-c", script], { cwd, env, detached: true, stdio: "ignore" });
  tree.adopt(job.pid);
  onTestFinished(() => tree.end(0, () => {}));
  const pidIn = (name) => existsSync(join(cwd, name)) && Number(readFileSync(join(cwd, name), "utf8"));
  await until(() => names.every(pidIn));
  return { cwd, job, pids: names.map(pidIn) };
}

it.skipIf(!hasProc())(
  "ends orphans and children that left the group or cleared their environment, and no other job",
  async () => {
    const [tree, otherTree] = [new ProcessTree(), new ProcessTree()];
    const script = '"$NODE" -e "$CHILD" orphan; "$NODE" -e "$CHILD" bare clear; echo $$ > done; sleep 100';
    const { cwd, job, pids } = await start(tree, script, "orphan", "bare");
    const other = await start(otherTree, `echo $$ > other; ${AWAIT_GO}`, "other");
    await tree.look();
    writeFileSync(join(cwd, "go"), "");
    await until(() => existsSync(join(cwd, "done")));

    const [exited, forced] = [once(job, "exit"), []];
    expect(await tree.end(300, (count) => forced.push(count))).toEqual([]);
    expect(await exited).toEqual([null, "SIGTERM"]);
    expect(forced[0]).toBeGreaterThanOrEqual(2);
    expect(pids.map(readProcess)).toEqual([undefined, undefined]);
    expect(readProcess(other.pids[0])).toBeDefined();
  },
);

it.skipIf(!existsSync("/bin/ps"))("ends a tree by ps where there is no /proc", async () => {
  const tree = new ProcessTree(false);
  const { pids } = await start(tree, '"$NODE" -e "$CHILD" bare clear', "bare");
  expect(await tree.end(100, () => {})).toEqual([]);
  expect(readProcess(pids[0])).toBeUndefined();
});
