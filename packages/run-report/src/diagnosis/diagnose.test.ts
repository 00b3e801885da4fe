import { readFileSync } from "node:fs";
import { corpusPath } from "@x/testkit/corpus";
import { createLogReader } from "@x/train-logs";
import { describe, expect, it } from "vitest";
import { createRunAnalysis } from "../create-run-analysis.js";

function explain(text, chunkBytes = 1 << 20) {
  const analysis = createRunAnalysis();
  const reader = createLogReader({ file: "job.log", onEvent: analysis.add });
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += chunkBytes) reader.push(bytes.subarray(at, at + chunkBytes));
  reader.end();
  return analysis.report();
}

const steps = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, at) => `step=${from + at} loss=1.5 lr=0.1`);
const after5 = (...lines) => explain(`${[...steps(1, 5), ...lines].flat(3).join("\n")}\n`);
const raise = (error, prefix = "", frame = '"/srv/train.py", line 9, in <module>') =>
  ["Traceback (most recent call last):", `  File ${frame}`, "    main()", error].map((line) => prefix + line);
const wrap = (text, width) => text.replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\n");
const c10 = (rank) => `[rank${rank}]:[E301 10:00:00.1 ProcessGroupNCCL.cpp:632] `;
const timeout = (rank) =>
  `${c10(rank)}[Rank ${rank}] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600085 milliseconds before timing out.`;
const enqueued = (rank, count, group = 0) =>
  `${c10(rank)}[PG ID ${group} PG GUID ${group} Rank ${rank}]  failure detected by watchdog at work sequence id: 9 PG status: last enqueued work: ${count}, last completed work: 8`;
const closing = (pid) =>
  `W0301 10:00:01.000000 900 api.py:897] Sending process ${pid} closing signal SIGTERM`;
const failed = (code, rank) =>
  `E0301 10:00:02.000000 900 api.py:869] failed (exitcode: ${code}) local_rank: ${rank} (pid: 7${rank}) of binary: python`;
const slurm = (why) => `slurmstepd: error: *** JOB 1 ON h CANCELLED AT 2026-03-01T10:00:00 ${why}***`;
const deepspeed = (text) => `[2026-03-01 10:00:00,303] [ERROR] [launch.py:321:sigkill_handler] ${text}`;
const oom = (tried, ours, idle) =>
  `torch.OutOfMemoryError: CUDA out of memory. Tried to allocate ${tried} GiB. GPU 2 has a total capacity of 80.00 GiB of which 1.00 GiB is free. Of the allocated memory ${ours} GiB is allocated by PyTorch, and ${idle} GiB is reserved by PyTorch but unallocated.`;
const ACTOR = "(Worker pid=12) ";
const OOM = oom(2, 77, 0.5);
const IB =
  "h:1:2 [4] net_ib.cc:1 NCCL WARN NET/IB : Got completion from peer 10.0.0.2<1> with status=12 opcode=0";
const RAY_FAILED = "2026-03-01 10:00:00,114\tERR cli.py:69 -- Job 'raysubmit_a' failed";
const RAY_SUCCEEDED = "2026-03-01 10:00:00,114\tSUCC cli.py:69 -- Job 'raysubmit_a' succeeded";
const ACTOR_DIED = raise(
  "ray.exceptions.ActorDiedError: The actor died unexpectedly before finishing this task.",
);
const MAPPING =
  "[W301 10:00:00.1 CUDACachingAllocator.cpp:1] expandable_segments: memory mapping failed with OOM";

describe("recorded logs", () => {
  const reports = JSON.parse(readFileSync(corpusPath("reports", "truth.json"), "utf8")).files;
  it.each(Object.entries(reports))("%s", (name, { kind, rank, step }) => {
    const text = readFileSync(corpusPath("reports", name), "utf8");
    const report = explain(text);
    expect(report.failure).toEqual(kind && expect.objectContaining({ kind, rank, lastStep: step }));
    expect(report.status).toBe(kind ? "failed" : "succeeded");
    expect(report.attempts).toHaveLength(1);
    expect(explain(text, 37).failure).toEqual(report.failure);
    for (const width of [80, 100, 142]) expect(explain(wrap(text, width)).failure?.kind ?? null).toBe(kind);
  });

  const runs = [
    "exception",
    "exception-record",
    "hang-timeout",
    "hang-then-sigterm",
    "sigterm",
    "kill-restart",
    "restart-then-crash",
  ];
  it.each(runs.flatMap((run) => ["raw.log", "stamped.log"].map((log) => [run, log])))("%s/%s", (run, log) => {
    const { kind, rank } = JSON.parse(
      readFileSync(corpusPath("torchrun", run, "truth.json"), "utf8"),
    ).failure;
    const { attempts } = explain(readFileSync(corpusPath("torchrun", run, log)));
    expect(attempts.findLast(({ failure }) => failure).failure).toMatchObject({
      kind,
      rank,
    });
  });
});

it.each([
  ["cuda_oom", "RuntimeError: HIP out of memory. Tried to allocate 2.00 GiB"],
  ["cuda_oom", "torch.AcceleratorError: CUDA error: out of memory"],
  ["cuda_oom", "RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"],
  ["cuda_oom", "RuntimeError: Not enough memory. Please try to increase --mem-fraction-static."],
  ["cuda_oom", "ValueError: No available memory for the cache blocks."],
  ["host_oom", "MemoryError"],
  ["host_oom", "RuntimeError: [enforce fail at alloc_cpu.cpp:1] DefaultCPUAllocator: can't allocate memory"],
  ["collective_timeout", "torch.distributed.DistStoreError: wait timeout after 600000ms, keys: /0"],
  ["collective_timeout", "RuntimeError: Timed out initializing process group in store based barrier"],
  ["hardware", "RuntimeError: CUDA error: uncorrectable NVLink error detected during the execution"],
  ["nan_loss", "RuntimeError: probability tensor contains either `inf`, `nan` or element < 0"],
  ["nan_loss", "RuntimeError: Loss or gradient norm is not finite"],
  ["disk_full", "safetensors_rust.SafetensorError: I/O error: No space left on device (os error 28)"],
  ["disk_full", "OSError: [Errno 122] Disk quota exceeded"],
  ["killed", "KeyboardInterrupt"],
  ["killed", "RuntimeError: DataLoader worker (pid 5) is killed by signal: Killed. "],
  ["killed", "subprocess.CalledProcessError: Command '['python', 'a.py']' died with <Signals.SIGKILL: 9>."],
  [
    "exception",
    "subprocess.CalledProcessError: Command '['python', 'a.py']' returned non-zero exit status 1.",
  ],
  ["exception", "RuntimeError: CUDA error: an illegal memory access was encountered"],
  ["exception", "socket.gaierror: [Errno -2] Name or service not known"],
])("reads %s from a traceback that ends in %s", (kind, error) => {
  expect(after5(raise(error)).failure).toMatchObject({ kind });
  expect(after5(raise(error), steps(6, 7)).failure).toBeNull();
});

it.each([
  ["host_oom", "[812.1] Out of memory: Killed process 12 (python) total-vm:1kB"],
  ["host_oom", "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=1.0"],
  ["host_oom", "srun: error: h: task 0: Out Of Memory"],
  ["host_oom", "      Reason:       OOMKilled"],
  ["host_oom", "  what():  std::bad_alloc"],
  ["hardware", "NVRM: Xid (PCI:0000:3b:00): 79, pid=1, GPU has fallen off the bus."],
  ["hardware", slurm("DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ")],
  ["time_limit", "Reason: DeadlineExceeded"],
  ["time_limit", "=>> PBS: job killed: walltime 3620 exceeded limit 3600"],
  ["preempted", slurm("DUE TO PREEMPTION ")],
  ["preempted", slurm("DUE TO JOB REQUEUE ")],
  ["preempted", "Reason: Evicted"],
  ["killed", slurm("")],
  ["killed", "Killed"],
  ["killed", "*** SIGTERM received at time=1770000000 on cpu 5 ***"],
  ["killed", "run.sh: line 4:  812 Killed                  python train.py"],
  ["killed", "command terminated with exit code 137"],
  ["killed", "srun: error: h: task 3: Killed"],
  ["killed", "W0301 10:00:01.000000 900 api.py:719] Received 1 death signal, shutting down workers"],
  ["killed", deepspeed(`['python', ${"'--flag', ".repeat(900)}] exits with return code = -9`)],
  ["exception", deepspeed("['python', 'a.py'] exits with return code = 1")],
  ["exception", "srun: error: h: task 3: Exited with exit code 2"],
  ["exception", "Segmentation fault (core dumped)"],
  ["exception", "train.py: error: unrecognized arguments: --lr"],
  ["exception", RAY_FAILED],
  ["hardware", IB],
  ["hardware", `Some NCCL operations have failed or timed out. Last error: ${IB}`],
  ["exception", `${c10(0)}[Rank 0] Some NCCL operations have failed or timed out.`],
])("reads %s from a line of its own (%#)", (kind, line) => {
  expect(after5(line).failure).toMatchObject({ kind, lastStep: 5, evidence: [{ line: 6 }] });
});

it.each([
  [
    "a scheduler's reason, though a step ends before its signal",
    "time_limit",
    null,
    [
      slurm("DUE TO TIME LIMIT "),
      steps(6, 6),
      "W0301 10:00:01.000000 900 api.py:719] Received 15 death signal, shutting down workers",
    ],
  ],
  [
    "a scheduler's reason, though many steps end before its signal",
    "time_limit",
    null,
    [slurm("DUE TO TIME LIMIT "), steps(6, 40), failed(-15, 1)],
  ],
  [
    "the job's own error, where it trained on after a scheduler's reason",
    "exception",
    null,
    [slurm("DUE TO TIME LIMIT "), steps(6, 40), raise("KeyError: 'text'")],
  ],
  ["a scheduler's reason, not its signal", "time_limit", null, [failed(-15, 1), slurm("DUE TO TIME LIMIT ")]],
  [
    "Slurm's OOM kill, with the rank that died",
    "host_oom",
    1,
    [failed(-9, 1), "slurmstepd: error: Detected 1 oom_kill event"],
  ],
  [
    "a failed task, not the cancelling",
    "exception",
    null,
    ["srun: error: h: task 1: Exited with exit code 1", slurm("")],
  ],
  [
    "a cancelling, not the failed tasks",
    "killed",
    null,
    [slurm(""), "srun: error: h: task 1: Exited with exit code 1"],
  ],
  [
    "a signal, not the error that it raised",
    "killed",
    null,
    [slurm(""), raise("RuntimeError: shutting down")],
  ],
  [
    "an error long after a stray kill",
    "exception",
    null,
    ["Killed", Array(500).fill("."), raise("KeyError: 1")],
  ],
  [
    "a killed rank, not its peer's error",
    "killed",
    1,
    [raise("RuntimeError: Connection reset by peer", "[rank0]: "), failed(-9, 1)],
  ],
  [
    "NCCL's own reason",
    "cuda_oom",
    null,
    [
      raise("RuntimeError: NCCL error: unhandled cuda error"),
      "Last error:",
      "Cuda failure 2 'out of memory'",
    ],
  ],
  [
    "the NaN before an assert",
    "nan_loss",
    null,
    [
      "Assertion `probability tensor contains either `inf`, `nan` or element < 0` failed.",
      raise("RuntimeError: CUDA error: device-side assert triggered"),
    ],
  ],
  [
    "an error under a prefix that no wrapper knows",
    "exception",
    3,
    [raise("KeyError: 1", "<81> | [rank3]: ")],
  ],
  ["an error that one late step follows", "exception", null, [raise("KeyError: 1"), steps(6, 6)]],
  ["no rank from one rank's timeout", "collective_timeout", null, [timeout(1)]],
  [
    "a killed rank that torchrun noticed second",
    "killed",
    1,
    [failed(1, 0), "  rank      : 1 (local_rank: 1)", "  exitcode  : -9 (pid: 71)"],
  ],
  ["a link error before timeouts", "hardware", null, [IB, timeout(0)]],
  ["the crash before a link error", "exception", 3, [raise("KeyError: 1", "[rank3]: "), IB]],
  ["a memory warning right before the end", "cuda_oom", null, [MAPPING, ACTOR_DIED]],
  ["no memory warning long before the end", "exception", null, [MAPPING, Array(500).fill("."), ACTOR_DIED]],
  [
    "none of Ray's guesses",
    "exception",
    null,
    [
      ACTOR_DIED,
      "Worker exit type: SYSTEM_ERROR (1) The process is killed by SIGKILL by OOM killer due to high memory usage. (3) The worker is crashed unexpectedly due to SIGSEGV",
    ],
  ],
  [
    "an engine's error when the job hangs on",
    "cuda_oom",
    null,
    [
      `${ACTOR}[2026-03-01 10:00:00 TP0] Scheduler hit an exception: Traceback (most recent call last):`,
      raise(OOM, ACTOR).slice(1),
      Array(50).fill("503 Service Unavailable, retrying..."),
    ],
  ],
  [
    "mp.spawn's process",
    "exception",
    2,
    [
      raise("torch.multiprocessing.spawn.ProcessRaisedException: "),
      "",
      "-- Process 2 terminated with the following error:",
      raise("KeyError: 1", "", '"spawn.py", line 1, in _wrap'),
    ],
  ],
  [
    "mp.spawn's signal",
    "killed",
    1,
    [raise("torch.multiprocessing.spawn.ProcessExitedException: process 1 terminated with signal SIGKILL")],
  ],
  ["a traceback whose start is cut off", "exception", null, [raise("KeyError: 1").slice(1)]],
  ["an error after a prompt that is never closed", "cuda_oom", null, ["<|im_start|>assistant", raise(OOM)]],
  [
    "the last rank, absent from the timeouts",
    "collective_timeout",
    2,
    [timeout(0), timeout(1), closing(71), closing(72), failed(-6, 0)],
  ],
  [
    "the rank with the least work",
    "collective_timeout",
    1,
    [[0, 1, 2].map((rank) => [timeout(rank), enqueued(rank, rank === 1 ? 9 : 12)])],
  ],
  [
    "no rank by counts of different groups",
    "collective_timeout",
    null,
    [[0, 1, 2].map((rank) => [timeout(rank), enqueued(rank, 9 + rank, rank)])],
  ],
  [
    "the rank that a barrier names",
    "collective_timeout",
    3,
    [raise("RuntimeError: [Rank 0]: Ranks 3 failed to pass monitoredBarrier in 2000 ms", "[rank0]: ")],
  ],
  ["no local rank when there are two nodes", "killed", null, [`0: ${failed(-9, 1)}`, `1: ${failed(1, 0)}`]],
])("chooses %s", (_, kind, rank, lines) => {
  expect(after5(lines).failure).toMatchObject({ kind, rank });
});

it("shows the innermost error with its last frame, and not one that was only printed", () => {
  const caught = (error) => raise(error, "", '"/srv/data.py", line 3, in load');
  const chain = ["", "During handling of the above exception, another exception occurred:", ""];
  const { failure } = after5(
    caught("OSError: retrying"),
    caught("KeyError: 'text'"),
    chain,
    raise("RuntimeError: no data"),
  );
  expect(failure.evidence.map(({ text }) => text)).toEqual([
    "KeyError: 'text'",
    'File "/srv/data.py", line 3, in load',
  ]);
});

it.each([
  [
    "settings",
    ["nccl_timeout ... 600", "truncation=error", "Generation KL Error: 0.01", '"OOMKilled": false'],
  ],
  [
    "memory warnings",
    [
      MAPPING,
      "TorchMemorySaver::malloc return OOM",
      "Sequence group 3 is preempted by PreemptionMode.RECOMPUTE",
    ],
  ],
  ["numerics", ["[deepspeed] OVERFLOW! Rank 0 Skipping step.", "WARN: rank 0 grad_norm is not finite: nan"]],
  [
    "start-up noise",
    [
      "NET/IB : No device found.",
      "E0301 10:00:00.1 9 cuda_dnn.cc:1] Unable to register cuDNN factory",
      "sh: lspci: command not found",
    ],
  ],
  ["a grader's traceback", raise("ValueError: bad", "", '"/srv/rewards/math.py", line 3, in check')],
  ["an actor's traceback", raise("ValueError: bad", ACTOR)],
  ["a tool's output", [`${ACTOR}Killed`, raise("MemoryError", ACTOR)]],
  [
    "shutdown noise",
    [
      "Exception ignored in: <function a>",
      raise("ImportError: sys.meta_path is None", "", '"a.py", line 1, in __del__'),
      "[c10d] recvValue failed on SocketImpl: Connection reset by peer",
    ],
  ],
  ["a printed stack", ['  File "/srv/a.py", line 1, in f', "    warn()"]],
  [
    "an answer that spans lines",
    ["<|im_start|>assistant", "It prints:", raise(OOM), "Killed", "Use less.<|im_end|>"],
  ],
  [
    "verl's printed sample",
    ["[prompt] Why?", raise(OOM), "[response] So.", raise("KeyError: 1"), "[ground_truth] 4"]
      .flat()
      .map((line) => ACTOR + line),
  ],
  ["a table of completions", [`│ ${slurm("DUE TO TIME LIMIT ")} │ 1.0 │`]],
])("finds no cause in a log that stops after %s", (_, lines) => {
  expect(after5(lines)).toMatchObject({ status: "unknown", failure: null });
});

it("quotes Slurm without the line that it broke into", () => {
  expect(after5(`Saving to /mnt/${slurm("DUE TO TIME LIMIT ")}`).failure.message).toBe(
    slurm("DUE TO TIME LIMIT "),
  );
});

it("does not take the tail that Ray prints again for a restart", () => {
  const again =
    "Status message: Job entrypoint command failed with exit code 1, last available logs (truncated to 20,000 chars):";
  const report = after5(raise(OOM), RAY_FAILED, again, steps(2, 5), raise(OOM));
  expect(report.attempts).toMatchObject([{ lastStep: 5, failure: { kind: "cuda_oom" } }]);
  expect(report.failure.evidence[0].line).toBe(9);
});

it("believes that a Ray job succeeded, unless its script has just printed an error", () => {
  expect(after5(RAY_SUCCEEDED, "Killed").status).toBe("succeeded");
  expect(after5(raise(OOM), RAY_SUCCEEDED).failure.kind).toBe("cuda_oom");
});

it.each([
  [raise(oom(30, 60, 1)), "One tensor needed 30 GiB"],
  [raise(oom(2, 60, 15)), "expandable_segments"],
  [raise(oom(2, 20, 1)), "held outside"],
  [raise(OOM), "Lower the micro-batch size"],
  [raise(OOM, "", '"engine.py", line 1, in wake_up'), "Lower the rollout engine's share"],
  [raise("OSError: [Errno 28] No space left on device: '/dev/shm/a'"), "Shared memory is full"],
  [raise("RuntimeError: CUDA error: misaligned address"), "CUDA_LAUNCH_BLOCKING=1"],
  [[timeout(0), timeout(2)], "rank 1, the only one that reported no timeout"],
  [[raise("KeyError: 1"), slurm("DUE TO TIME LIMIT ")], "the error at line 9"],
])("fits its advice to the case (%#)", (lines, advice) => {
  expect(after5(lines).failure.advice).toContain(advice);
});

it("takes a loss of 0 beside an evaluation of NaN for a NaN", () => {
  const table = (loss) => `Step\tTraining Loss\tValidation Loss\n10\t2.0\t2.1\n20\t${loss}\tnan\n`;
  expect(explain(table("0.000000")).failure).toMatchObject({ kind: "nan_loss", lastStep: 20 });
  expect(explain(table("1.900000")).failure).toBeNull();
});
