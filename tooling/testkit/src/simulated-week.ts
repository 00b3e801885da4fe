import { copyFileSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpusPath } from "./corpus.js";
import { simulateTraining } from "./simulated-training.js";

type Ending = "done" | "oom" | "nan" | "nccl" | "disk" | "restart" | "slow-rank" | "running" | "stalled";

interface Experiment {
  name: string;
  ending: Ending;
  lr: number;
  rank: number;
  batch: number;
  seed: number;
  endMs: number;
}

const STEPS = 600;
const RANKS = [0, 1, 2, 3];
const HOUR_MS = 3_600_000;

const ERRORS: Partial<Record<Ending, string>> = {
  oom: "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 4.64 GiB. GPU 2 has a total capacity of 79.19 GiB of which 2.31 GiB is free. Including non-PyTorch memory, this process has 76.87 GiB memory in use. Of the allocated memory 73.02 GiB is allocated by PyTorch, and 1.12 GiB is reserved by PyTorch but unallocated.",
  nccl: "torch.distributed.DistBackendError: [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9120, OpType=ALLREDUCE, NumelIn=4096, NumelOut=4096, Timeout(ms)=600000) ran for 600012 milliseconds before timing out.",
  disk: "OSError: [Errno 28] No space left on device",
};

/** The same number from -1 to 1 for the same arguments. */
const noise = (seed: number, at: number): number =>
  ((Math.abs(Math.sin(seed * 91.7 + at * 12.9898)) * 43_758.5453) % 2) - 1;

/** A run folder of a LoRA fine-tune on four GPUs, as `xtrain run` with its probe leaves it. */
function writeExperiment(dir: string, { name, ending, lr, rank, batch, seed, endMs }: Experiment): void {
  const stepSeconds = 1.5 + batch / 4 + (ending === "slow-rank" ? 2 : 0);
  const isLive = ending === "running" || ending === "stalled";
  const last = ERRORS[ending] || isLive ? 90 + ((seed * 53) % 400) : STEPS;
  const output: [seconds: number, text: string][] = [[1, `Loading Qwen/Qwen2.5-7B with LoRA rank ${rank}`]];
  const probe: [seconds: number, type: string, fields: object][] = [];
  const start = (seconds: number, pid: number): void => {
    for (const each of RANKS)
      probe.push([
        seconds,
        "process",
        { pid: pid + each, host: "gpu-07", rank: each, localRank: each, worldSize: 4 },
      ]);
  };
  const settings = {
    "args.learning_rate": lr,
    "args.lora_r": rank,
    "args.batch_size": batch,
    "args.max_steps": STEPS,
    "args.warmup_steps": 30,
    "model.class": "Qwen2ForCausalLM",
    "model.dtype": "bfloat16",
    "optimizer.class": "AdamW",
    "versions.torch": "2.9.1",
  };
  let [now, pid] = [40, 100];
  start(2, pid);
  probe.push([30, "settings", { pid, values: settings }]);
  const floor = 0.62 + 0.09 * Math.abs(Math.log(lr / 2e-4)) + 1.2 / rank + 0.02 * noise(seed, 0);
  for (let step = 1; step <= last; step++) {
    now += stepSeconds * (1 + 0.02 * noise(seed + 1, step));
    const trend = floor + (2.3 - floor) / (1 + step * 0.03 * (lr / 1e-4) ** 0.6);
    const blowUp = ending === "nan" ? Math.exp(Math.max(0, step - 290) / 25) : 1;
    const isNan = ending === "nan" && step >= 320;
    const loss = isNan ? "NaN" : Number((trend * blowUp * (1 + 0.07 * noise(seed, step))).toFixed(5));
    const norm = isNan
      ? "NaN"
      : Number((trend * blowUp ** 3 * (0.5 + 0.15 * noise(seed + 2, step))).toFixed(4));
    const rate = Number((lr * Math.min(step / 30, 1.05 - step / STEPS)).toPrecision(5));
    for (const each of RANKS) {
      const late = ending === "slow-rank" ? 2 : 0;
      const work = stepSeconds - late;
      const shares = { input: 0.02, forward: 0.3, backward: 0.58, optimizer: 0.06, wait: 0.04 };
      const micros = Object.entries(shares).map(([phase, share]) => [
        phase,
        Math.round(1e6 * (share * work + (phase === (each === 2 ? "input" : "wait") ? late : 0))),
      ]);
      probe.push([
        now,
        "step",
        {
          pid: pid + each,
          step,
          total: STEPS,
          values: { loss, lr: rate },
          micros: Object.fromEntries(micros),
        },
      ]);
      if (step % 97 === 0)
        output.push([
          now,
          `[rank${each}]: UserWarning: sample ${step * batch + each} was cut to 4096 tokens`,
        ]);
    }
    output.push([
      now,
      `step ${step}/${STEPS} loss=${loss} grad_norm=${norm} lr=${rate}`.replaceAll("NaN", "nan"),
    ]);
    if (step % 50 === 0) {
      output.push([
        now,
        `step ${step}/${STEPS} eval_loss=${isNan ? "nan" : (trend * blowUp + 0.06).toFixed(4)}`,
      ]);
    }
    if (step % 150 === 0) {
      probe.push([now, "save", { pid, edge: "begin" }], [now + 12, "save", { pid, edge: "end" }]);
      output.push([now, `Saving model checkpoint to out/checkpoint-${step}`]);
      now += 12;
    }
    if (step % 10 === 0) {
      const gpus = RANKS.map((index) => ({
        index,
        name: "NVIDIA H100 80GB HBM3",
        utilPercent: Math.round(92 + 6 * noise(seed + index, step)),
        memoryBytes: (30 + 2.8 * batch) * 1e9,
        totalBytes: 85e9,
        watts: Math.round(610 + 40 * noise(seed - index, step)),
        celsius: Math.round(66 + 3 * noise(index, step)),
      }));
      const ranks = RANKS.map((each) => ({ rank: each, cpuPercent: 104, rssBytes: 6e9 + step * 1e5 }));
      probe.push([now, "sample", { host: "gpu-07", seconds: now, availableBytes: 8e11, ranks, gpus }]);
    }
    if (ending === "restart" && step === 340 && pid === 100) {
      output.push(
        [
          now + 1,
          "E1201 torch/distributed/elastic/multiprocessing/api.py:874] failed (exitcode: -9) local_rank: 1 (pid: 101) of binary: python",
        ],
        [now + 50, "Resuming from checkpoint out/checkpoint-300"],
      );
      [now, pid, step] = [now + 90, 200, 300];
      start(now - 60, pid);
    }
  }
  const error = ERRORS[ending];
  const traceback = [
    "Traceback (most recent call last):",
    '  File "train.py", line 212, in main',
    "    loss.backward()",
    error,
  ];
  if (error) for (const line of traceback) output.push([now + 1, `[rank2]: ${line}`]);

  const startMs = endMs - 1000 * (now + 2);
  const stamp = (seconds: number): string => new Date(startMs + 1000 * seconds).toISOString();
  const end = isLive
    ? { endedAt: null, exit: null, aliveAt: new Date(Date.now() + 24 * HOUR_MS).toISOString() }
    : { endedAt: stamp(now + 2), exit: { code: error ? 1 : 0, signal: null } };
  mkdirSync(dir, { recursive: true });
  const files = {
    "output.log": output.map(([seconds, text]) => `${stamp(seconds)} stdout F ${text}\n`),
    "probe.jsonl": probe.map(([seconds, type, fields]) => {
      const time = startMs / 1000 + seconds;
      return `${JSON.stringify({ probe: 1, type, time, ...(type === "process" && { started: time }), ...fields })}\n`;
    }),
    "run.json": [
      JSON.stringify({
        formatVersion: 1,
        name,
        command: ["torchrun", "train.py"],
        startedAt: stamp(0),
        ...end,
      }),
    ],
  };
  for (const [file, lines] of Object.entries(files)) {
    writeFileSync(join(dir, file), lines.join(""));
    utimesSync(join(dir, file), endMs / 1000, endMs / 1000);
  }
}

/** A log as verl prints it. */
function rlLog(seed: number): string {
  const lines = simulateTraining("rl", seed, 240).steps.map(({ step, values, phases }) => {
    const fields = {
      "critic/score/mean": values.reward,
      "actor/ppo_kl": values.kl,
      "actor/entropy": values.entropy,
      "actor/grad_norm": values.grad_norm,
      "response_length/mean": values.response_length,
      "timing_s/gen": phases.rollout,
      "timing_s/update_actor": phases.train,
      "timing_s/step": Object.values(phases).reduce((sum, seconds) => sum + seconds),
    };
    const pairs = Object.entries(fields).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}:${value.toFixed(4)}`,
    );
    return `step:${step} - ${pairs.join(" - ")}\n`;
  });
  return `${seed > 1 ? "Total training steps: 240\n" : ""}${lines.join("")}`;
}

/**
 * A made-up week of experiments in `dir`: `count` run folders under `.xtrain/runs`, and some logs under `logs`.
 * They run out of memory, diverge, restart, wait for a rank and stall.
 */
export function writeWeek(dir: string, count = 72): void {
  const special: Record<number, Ending> = {
    0: "running",
    1: "stalled",
    4: "restart",
    6: "slow-rank",
    9: "nccl",
    21: "disk",
    33: "nccl",
  };
  for (let seed = 0; seed < count; seed++) {
    const lr = [2e-4, 1e-4, 5e-5, 1e-3, 4e-4, 2e-5, 3e-4][seed % 7] as number;
    const rank = [16, 64, 32, 8, 128][seed % 5] as number;
    const batch = seed % 6 === 2 ? 16 : seed % 2 ? 8 : 4;
    const ending = special[seed] ?? (batch === 16 ? "oom" : lr === 1e-3 && seed % 2 ? "nan" : "done");
    const long = seed % 17 === 13 ? "-packed-sequences-cosine-schedule-dedup-v2-after-tokenizer-fix" : "";
    const name = `sft-r${rank}-lr${lr.toExponential()}-bs${batch}${long}`;
    const endMs = Date.now() - (seed < 2 ? seed * 0.4 : seed * 2.3) * HOUR_MS;
    writeExperiment(join(dir, ".xtrain", "runs", `run-${seed}`), {
      name,
      ending,
      lr,
      rank,
      batch,
      seed,
      endMs,
    });
  }
  mkdirSync(join(dir, "logs"));
  const logs = [
    ...[1, 2, 3, 4].map((seed) => [`grpo-gsm8k-seed${seed}.log`, rlLog(seed)] as const),
    ...["shm-too-small", "gated-repo", "no-pad-token", "grpo-no-signal"].map(
      (name) => [`${name}.log`, undefined] as const,
    ),
  ];
  for (const [index, [name, text]] of logs.entries()) {
    const [path, seconds] = [join(dir, "logs", name), (Date.now() - (index + 1) * 19 * HOUR_MS) / 1000];
    if (text) writeFileSync(path, text);
    else copyFileSync(corpusPath("errors", name), path);
    utimesSync(path, seconds, seconds);
  }
}
