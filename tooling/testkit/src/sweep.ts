import { join } from "node:path";
import { LAUNCH_MS, probeLine, writeProbedRun } from "./simulated-probe.js";

const OUT_OF_MEMORY = [
  "[rank1]: Traceback (most recent call last):",
  "[rank1]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.",
];

const RUNS = [
  { name: "good", lr: 1e-4, steps: 100, fall: 0.01 },
  { name: "slow", lr: 1e-5, steps: 100, fall: 0.005 },
  { name: "nan", lr: 1e-2, steps: 100, fall: 0.01 },
  { name: "oom-1", lr: 1e-4, steps: 40, fall: 0.01 },
  { name: "oom-2", lr: 2e-4, steps: 45, fall: 0.01 },
];

/**
 * Five recorded runs under `cwd`, of one step a second, whose ids are `run-0` to `run-4`. From step 61 on, `nan`
 * logs a loss of 0 as Hugging Face's Trainer does.
 */
export function writeSweep(cwd: string): string {
  for (const [at, { name, lr, steps, fall }] of RUNS.entries()) {
    const lines = Array.from({ length: steps }, (_, before) => {
      const isRuined = name === "nan" && before >= 60;
      const loss = isRuined ? "0.0" : (2 - fall * (before + 1)).toFixed(3);
      return `step ${before + 1}/100 loss=${loss} grad_norm=${isRuined ? "nan" : 1}`;
    });
    writeProbedRun(join(cwd, ".xtrain", "runs", `run-${at}`), {
      lines: [
        probeLine(0, "process", { pid: 1, host: "a", rank: 0, started: LAUNCH_MS / 1000 }),
        probeLine(0, "settings", { pid: 1, values: { "args.lr": lr, "args.seed": 7 } }),
      ],
      printed: [...lines, ...(steps < 100 ? OUT_OF_MEMORY : [])].map((text, second) => [second + 1, text]),
      seconds: steps + 3,
      json: { name, exit: { code: Number(steps < 100) } },
    });
  }
  return cwd;
}
