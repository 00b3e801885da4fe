import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listRuns } from "@x/run-recorder/folder";
import { XTRAIN_BIN } from "@x/testkit/cli";
import { type Comparison, takeTurns } from "./benchmark.js";

const LINE = "{'loss': 1.2345, 'grad_norm': 0.98765, 'learning_rate': 4.5e-05, 'epoch': 0.25}\n";
const PIPE_BYTES = LINE.length * 1_500_000;
const TERMINAL_BYTES = PIPE_BYTES / 10;
// The job times itself, so that what xtrain does before and after it does not count.
const JOB = `const from = performance.now();
child_process.execFileSync("cat", ["input"], { stdio: "inherit" });
fs.writeFileSync("ms", String(performance.now() - from));`;

/** How fast a job can print into a pipe, and at a terminal, while its output is also kept on disk. */
export async function run(): Promise<Comparison[]> {
  const cwd = mkdtempSync(join(tmpdir(), "xtrain-bench-"));
  const env = { PATH: process.env.PATH, NODE: process.execPath, XTRAIN: XTRAIN_BIN, JOB };
  const megabytesPerSecond = (pipeline: string, logBytes = PIPE_BYTES) => {
    const script = `rm -rf .xtrain copy; ${pipeline} | wc -c; cat ms`;
    const printed = execFileSync("sh", ["-c", script], { cwd, env, encoding: "utf8", stdio: "pipe" });
    const [bytes, ms] = printed.trim().split("\n").map(Number);
    const dropped = listRuns(join(cwd, ".xtrain/runs")).some((recorded) => recorded.droppedBytes > 0);
    if (bytes !== logBytes || dropped) throw new Error("output was lost, so the speed means nothing");
    return logBytes / 1000 / (ms ?? Number.NaN);
  };
  // `script` is the terminal.
  const atTerminal = (command: string) =>
    megabytesPerSecond(`script -qec 'stty -opost; ${command} 2>/dev/null' /dev/null`, TERMINAL_BYTES);
  try {
    writeFileSync(join(cwd, "input"), Buffer.alloc(PIPE_BYTES, LINE));
    const { ours, tee } = await takeTurns(
      {
        ours: () => megabytesPerSecond('"$NODE" "$XTRAIN" run -- "$NODE" -e "$JOB"'),
        tee: () => megabytesPerSecond('"$NODE" -e "$JOB" | tee copy'),
      },
      5,
    );
    writeFileSync(join(cwd, "input"), Buffer.alloc(TERMINAL_BYTES, LINE));
    const terminal = await takeTurns(
      {
        ours: () => atTerminal('"$NODE" "$XTRAIN" run -- "$NODE" -e "$JOB"'),
        bare: () => atTerminal('"$NODE" -e "$JOB"'),
      },
      3,
    );
    return [
      { what: "job output passed on and recorded", unit: "MB/s", ours, peer: { name: "tee", value: tee } },
      {
        what: "the same at a terminal",
        unit: "MB/s",
        ours: terminal.ours,
        peer: { name: "the job alone", value: terminal.bare },
      },
    ];
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
