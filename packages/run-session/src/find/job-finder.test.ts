import { appendFileSync, readdirSync, utimesSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { corpusPath } from "@x/testkit/corpus";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it } from "vitest";
import { JobFinder } from "./job-finder.js";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
const lossAt = (step, seed) => (seed + 10 / step).toFixed(4);
const timeAt = (hour, step) => new Date(Date.UTC(2026, 0, 1, hour, 0, step)).toISOString();
const log = (from, to, { total = 100, seed = 1, hour = undefined } = {}) =>
  range(from, to)
    .map(
      (step) =>
        `${hour === undefined ? "" : `${timeAt(hour, step)} `}step ${step}/${total} loss=${lossAt(step, seed)}\n`,
    )
    .join("");
const jsonl = (from, to, seed = 1) =>
  range(from, to)
    .map((step) => `{"step": ${step}, "loss": ${seed + 10 / step}}\n`)
    .join("");
const crash = (prefix = "") =>
  ["Traceback (most recent call last):", '  File "a.py", line 1, in f', "ValueError: bad"]
    .map((line) => `${prefix}${line}\n`)
    .join("");

/** Each job's files on one line. */
function jobsIn(files, { named = undefined, daysOld = {} } = {}) {
  const dir = tempDir(files);
  for (const [name, days] of Object.entries(daysOld)) {
    const time = new Date(Date.now() - days * 86_400_000);
    utimesSync(join(dir, name), time, time);
  }
  const targets = (named ?? [""]).map((name) => join(dir, name));
  return new JobFinder()
    .find(targets, { together: true })
    .map((job) =>
      job.files.map(({ path, kind }) => `${kind === "metrics" ? "+" : ""}${relative(dir, path)}`).join(" "),
    );
}

it.each(["reports", "errors"])("takes each log in the corpus's %s for a job of its own", (folder) => {
  const logs = readdirSync(corpusPath(folder)).filter((name) => name.endsWith(".log"));
  const jobs = new JobFinder().find([corpusPath(folder)]);
  expect(jobs.map(({ files }) => files.length)).toEqual(logs.map(() => 1));
});

describe("in a folder", () => {
  it.each([
    ["a job's .out and .err", { "sft-4711.out": log(1, 5), "sft-4711.err": crash() }],
    ["PBS's two files", { "sft.o12": log(1, 5), "sft.e12": crash() }],
    [
      "ranks with losses of their own",
      { "rank0.log": log(1, 5), "rank1.log": log(1, 5, { seed: 2 }), "rank2.log": crash() },
    ],
    ["a folder for each node", { "node-0/train.log": log(1, 5), "node-1/train.log": crash() }],
    ["pods", { "sft-master-0.log": log(1, 5), "sft-worker-0.log": "NCCL INFO ready\n" }],
    ["hosts, of which one names another rank", { "gpu-17.log": log(1, 5), "gpu-23.log": crash("[rank9]: ") }],
    ["nodes that print the same", { "gpu-17.log": log(1, 5), "gpu-23.log": log(1, 5) }],
    [
      "a requeue that goes on",
      { "slurm-9.out": log(1, 30) + crash(), "slurm-10.out": log(21, 60), "slurm-11.out": log(61, 100) },
    ],
    [
      "a finished job that was given more steps",
      { "a.log": log(1, 100), "b.log": log(101, 120, { total: 200 }) },
    ],
    ["the scheduler's log and a copy by tee", { "slurm-1.out": log(1, 5), "train.log": log(1, 5) }],
    ["a log and a copy with timestamps", { "raw.log": log(1, 5), "stamped.log": log(1, 5, { hour: 1 }) }],
    ["numbered attempts", { "attempt1.log": crash(), "attempt2.log": log(1, 5) }],
    ["a server beside the trainer", { "train.log": log(1, 5), "vllm.log": crash() }],
    ["rotated parts", { "a.log.2.gz": gzipSync(log(1, 3)), "a.log.1": log(4, 6), "a.log": log(7, 9) }],
  ])("joins %s", (_, files) => {
    expect(jobsIn(files).map((job) => job.split(" ").sort())).toEqual([Object.keys(files).sort()]);
  });

  it.each([
    ["a sweep", { "seed_0.log": log(1, 50), "seed_1.log": log(1, 50, { seed: 2 }) }],
    [
      "a sweep that ran at one time",
      { "lr1.log": log(1, 50, { hour: 1 }), "lr2.log": log(1, 50, { hour: 1, seed: 2 }) },
    ],
    ["the tasks of an array", { "slurm-7_0.out": log(1, 5), "slurm-7_1.out": crash() }],
    ["one script that was submitted twice", { "slurm-1.out": log(1, 100), "slurm-2.out": log(1, 100) }],
    [
      "a crash and a fresh start with the same seed",
      { "first.log": log(1, 16) + crash(), "second.log": log(1, 100) },
    ],
    ["a job that died as it started", { "dpo.log": crash(), "sft.log": log(1, 100) }],
    ["a resume of some other job", { "a.log": log(1, 30), "b.log": log(21, 60, { total: 500 }) }],
    ["nodes that ran different jobs", { "node1.log": log(1, 5), "node2.log": log(1, 5, { total: 7 }) }],
    [
      "a rank that an earlier job left",
      { "rank0.log": log(1, 5, { hour: 9 }), "rank7.log": crash(`${timeAt(1, 0)} `) },
    ],
    [
      "two launches of torchrun",
      {
        "none_aaaaaaaa/attempt_0/0/stdout.log": log(1, 9),
        "none_bbbbbbbb/attempt_0/0/stdout.log": log(1, 5, { seed: 2 }),
      },
    ],
  ])("keeps apart %s", (_, files) => {
    expect(jobsIn(files).sort()).toEqual(Object.keys(files).sort());
  });

  it("reads parts with no clock in the order of their steps", () => {
    expect(jobsIn({ "a.log": log(7, 9), "a.log.1": log(4, 6), "a.log.2": log(1, 3) })).toEqual([
      "a.log.2 a.log.1 a.log",
    ]);
    expect(jobsIn({ "a.log": log(21, 60), "b.log": log(1, 30) })).toEqual(["b.log a.log"]);
  });

  it("puts each launch's own log after its workers' logs, when a job was requeued", () => {
    const [first, second] = ["none_bbbbbbbb", "none_aaaaaaaa"].map(
      (name) => `logs/${name}/attempt_0/0/stdout.log`,
    );
    const files = {
      [first]: log(1, 30, { hour: 1 }),
      [second]: log(21, 60, { hour: 2 }),
      "slurm-1.out": crash(`${timeAt(1, 31)} `),
      "slurm-2.out": crash(`${timeAt(2, 61)} `),
    };
    expect(jobsIn(files)).toEqual([`${first} slurm-1.out ${second} slurm-2.out`]);
  });

  it("gives each resume to the job whose curve it continues", () => {
    const files = {
      "slurm-1.out": log(1, 30),
      "slurm-2.out": log(1, 30, { seed: 3 }),
      "slurm-3.out": log(21, 60),
      "slurm-4.out": log(21, 60, { seed: 3 }),
    };
    expect(jobsIn(files)).toEqual(["slurm-1.out slurm-3.out", "slurm-2.out slurm-4.out"]);
  });

  it("lists the job that was written last at the end", () => {
    const files = { "a.log": log(1, 9), "b.log": log(1, 9, { seed: 2 }) };
    expect(jobsIn(files, { daysOld: { "b.log": 1 } })).toEqual(["b.log", "a.log"]);
  });

  it("sees the steps of a long log, after a long start", () => {
    const chatter = "loading a shard of the model\n".repeat(20_000);
    const files = { "a.log": chatter + log(1, 20) + chatter + log(21, 40), "b.log": chatter + log(36, 50) };
    expect(jobsIn(files)).toEqual(["a.log b.log"]);
  });

  it("moves a new log to the job that it turns out to continue", () => {
    const [dir, finder] = [
      tempDir({ "slurm-1.out": log(1, 30), "slurm-2.out": "loading\n" }),
      new JobFinder(),
    ];
    expect(finder.find([dir]).map(({ isTraining }) => isTraining)).toEqual([true, false]);
    appendFileSync(join(dir, "slurm-2.out"), log(21, 25));
    expect(finder.find([dir])).toMatchObject([{ key: join(dir, "slurm-1.out"), files: { length: 2 } }]);
  });
});

describe("files that are named together", () => {
  const named = ["a.log", "b.log"];

  it.each([
    ["a crash and a fresh start", log(1, 16) + crash(), log(1, 100, { seed: 2 })],
    ["steps and an error", log(1, 16), crash()],
    ["ranks that ran at one time", log(1, 100, { hour: 1 }), log(1, 100, { hour: 1, seed: 2 })],
  ])("are one job: %s", (_, a, b) => {
    expect(jobsIn({ "a.log": a, "b.log": b }, { named })).toEqual(["a.log b.log"]);
  });

  it.each([
    ["other totals", log(1, 16), log(1, 16, { total: 20 })],
    ["a fresh start after the end", log(1, 100), log(1, 17, { seed: 2 })],
  ])("are two jobs: %s", (_, a, b) => {
    expect(jobsIn({ "a.log": a, "b.log": b }, { named })).toEqual(named);
  });
});

describe("a metrics file", () => {
  it.each([[undefined], [["train.log"]], [["metrics.jsonl", "train.log"]]])(
    "is read with the log beside it, given %j",
    (named) => {
      expect(jobsIn({ "train.log": log(1, 9), "metrics.jsonl": jsonl(1, 9) }, { named })).toEqual([
        "train.log +metrics.jsonl",
      ]);
    },
  );

  it("is read with a log that shows only how the job died", () => {
    expect(jobsIn({ "train.log": crash(), "metrics.jsonl": jsonl(1, 9) })).toEqual([
      "train.log +metrics.jsonl",
    ]);
  });

  it("is not read with a log that was started after it, and crashed before a step", () => {
    const files = { "train.log": crash(), "metrics.jsonl": jsonl(1, 20) };
    const daysOld = { "metrics.jsonl": 30 / 86_400 };
    expect(jobsIn(files, { named: ["train.log"], daysOld })).toEqual(["train.log"]);
  });

  it("is not read with a log that crashed in its imports", () => {
    const log = crash().replace("in f", "in <module>").replace("ValueError", "ModuleNotFoundError");
    expect(jobsIn({ "train.log": log, "metrics.jsonl": jsonl(1, 20) })).toEqual(["train.log"]);
  });

  it("tells the steps of a named log that shows nothing of them", () => {
    const files = { "train.log": "loading\n", "metrics.jsonl": jsonl(1, 9) };
    expect(jobsIn(files, { named: ["train.log"] })).toEqual(["train.log metrics.jsonl"]);
  });

  it("goes to the job whose losses it has", () => {
    const files = { "a.log": log(1, 9), "b.log": log(1, 9, { seed: 2 }), "out/metrics.jsonl": jsonl(1, 9) };
    expect(jobsIn(files)).toEqual(["a.log +out/metrics.jsonl", "b.log"]);
    expect(jobsIn(files, { named: ["b.log"] })).toEqual(["b.log"]);
  });

  it.each([
    ["has other losses", log(1, 9), jsonl(1, 9, 2), 0],
    ["is older than a log with no steps", crash(), jsonl(1, 9), 2],
    ["is half an hour older than a crash at the start", crash(), jsonl(1, 9), 1 / 48],
    ["goes on past the crash of a run with the same seed", log(1, 9) + crash(), jsonl(1, 100), 0],
    ["is old, and further than a running job with the same seed", log(1, 9), jsonl(1, 100), 2],
  ])("is left out if it %s", (_, text, metrics, days) => {
    const files = { "train.log": text, "metrics.jsonl": metrics };
    for (const named of [undefined, ["train.log"]])
      expect(jobsIn(files, { named, daysOld: days ? { "metrics.jsonl": days } : {} })).toEqual(["train.log"]);
  });

  it("is a job of its own in a folder with no log", () => {
    const files = { "a/metrics.jsonl": jsonl(1, 9), "b/metrics.jsonl": jsonl(1, 9, 2) };
    expect(jobsIn(files)).toEqual(Object.keys(files));
  });
});
