import { join } from "node:path";
import { compareReports } from "@x/run-report";
import { probeLine, probeLines, writeProbedRun } from "@x/testkit/simulated-probe";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it } from "vitest";
import { reportOf } from "../test-report.js";

const timeOf = (line) => JSON.parse(line).time;
const reportOn = (job, { more = [], ...folder } = {}) =>
  reportOf(
    writeProbedRun(tempDir(), {
      lines: [...probeLines(job), ...more].sort((a, b) => timeOf(a) - timeOf(b)),
      ...folder,
    }),
  );
const warningsOf = async (...args) =>
  (await reportOn(...args)).findings.filter(({ severity }) => severity !== "info");
const every = (count, make) => Array.from({ length: count }, (_, at) => make(at));

describe("a job that prints nothing", () => {
  it("has steps, curves, ranks and a measured ledger", async () => {
    const report = await reportOn({});
    expect(report).toMatchObject({
      status: "succeeded",
      steps: { last: 60 },
      findings: [],
      config: { world_size: 2 },
    });
    expect([report.series.loss[0], report.series.lr.length]).toEqual([[1, 11], 60]);
    expect(report.ranks[1]).toMatchObject({
      rank: 1,
      steps: 60,
      stepSeconds: 1,
      phases: { forward: 0.3, wait: 0.14 },
    });
    expect(Object.values(report.time.buckets).map(({ basis }) => basis)).toEqual([
      "measured",
      "measured",
      "measured",
    ]);
  });

  it("counts an evaluation after the last step as one, not as shutdown", async () => {
    const lines = probeLines({ ranks: [0] });
    const micros = { inference: 18e6, other: 3e6 };
    const exit = probeLine(95, "exit", { pid: 10_000, micros, idleMicros: 4e6 });
    const { time } = await reportOf(writeProbedRun(tempDir(), { lines: [...lines, exit], seconds: 96 }));
    expect(time.buckets.eval.seconds).toBeCloseTo(20);
  });

  it("blames a crash that it survived on the attempt before", async () => {
    const crash = probeLine(41, "exception", {
      pid: 10_001,
      traceback: 'Traceback (most recent call last):\n  File "t.py", line 3, in f\nKeyError: 7\n',
    });
    const more = [crash, ...probeLines({ from: 21, startsAt: 50 })];
    const { status, attempts, steps } = await reportOn({ steps: 30 }, { more, seconds: 102 });
    expect([status, steps.redone]).toEqual(["succeeded", 10]);
    expect(attempts).toMatchObject([
      { failure: { rank: 1, message: "KeyError: 7" } },
      { failure: null, resumedFrom: 20 },
    ]);
  });

  it("judges an estimated loss only for a NaN that lasts", async () => {
    const withLoss = (lossAt) =>
      reportOn({ step: (step) => ({ divisor: null, values: { loss: lossAt(step) } }) });
    expect(await withLoss((step) => (step === 60 ? "NaN" : step ** 2))).toMatchObject({
      status: "succeeded",
      findings: [],
    });
    expect((await withLoss((step) => (step < 20 ? 1 : "NaN"))).failure).toMatchObject({
      kind: "nan_loss",
      lastStep: 20,
    });
  });

  it("passes over lines that are torn, odd or of a later version", async () => {
    const odd = [
      probeLine(5, "step", { pid: 10_000, step: "x" }),
      probeLine(5, "sample", { gpus: [null], ranks: 3 }),
    ];
    const lines = [
      ...probeLines({}),
      ...odd,
      '{"probe":2,"type":"step","time":1,"pid":10000,"step":99}\nnull\n{"pro',
    ];
    expect((await reportOf(writeProbedRun(tempDir(), { lines }))).steps.last).toBe(60);
  });
});

describe("beside what the job prints", () => {
  it("adds its own loss only for a NaN that the job did not print", async () => {
    const job = { step: (step) => ({ values: { loss: step < 20 ? 1 : "NaN" } }) };
    const hasEstimate = async (late) => {
      const printed = every(60, (at) => [11.1 + at, `step ${at + 1}/60 loss=${at < 19 ? 1.5 : late}`]);
      return "loss_estimate" in (await reportOn(job, { printed })).series;
    };
    expect([await hasEstimate("nan"), await hasEstimate("0.0")]).toEqual([false, true]);
  });

  it("keeps a printed loss, and times every step", async () => {
    const printed = every(6, (at) => [20.1 + 10 * at, `step ${10 * at + 10}/60 loss=${9 - at}.5`]);
    const { series, steps, time } = await reportOn({}, { printed });
    expect([series.loss.length, series.loss[0], series.lr.length, steps.total]).toEqual([
      6,
      [10, 9.5],
      60,
      60,
    ]);
    expect(time.buckets.startup).toEqual({ seconds: 10.14, basis: "measured" });
  });

  it("follows a loop that counts from 0", async () => {
    const printed = every(60, (at) => [11.1 + at, `step ${at} loss=2.5`]);
    const { series, steps } = await reportOn({}, { printed });
    expect([steps.last, series.lr[0][0], series.lr.at(-1)[0]]).toEqual([59, 0, 59]);
  });

  it("leaves the steps and curves to a trainer that counts otherwise", async () => {
    const printed = every(6, (at) => [20.1 + 10 * at, `step ${at + 1}/6 reward=0.${at + 1}`]);
    const { series, steps, ranks } = await reportOn({}, { printed });
    expect([steps.last, Object.keys(series), ranks[0].steps]).toEqual([6, ["reward"], 60]);
  });
});

it("places what a driver logs at the steps that it names", async () => {
  const logs = [1, 2, 3].map((step) =>
    probeLine(step, "log", { step: 0, loggedStep: step, trains: false, values: { "train/reward": step } }),
  );
  expect((await reportOf(writeProbedRun(tempDir(), { lines: logs }))).series.reward).toEqual([
    [1, 1],
    [2, 2],
    [3, 3],
  ]);
});

describe("findings", () => {
  const ranks = [0, 1, 2, 3];
  const slow = (isSlow, fields = () => ({})) => ({
    ranks,
    step: (step, rank) => (isSlow(step, rank) ? { ms: { backward: 630 }, ...fields(step) } : {}),
  });

  it("names a slow rank and its phase, also late in a long run", async () => {
    const found = { id: "slow-rank", rank: 2, phase: "backward" };
    expect(await warningsOf(slow((_, rank) => rank === 2))).toMatchObject([
      { ...found, costSeconds: expect.closeTo(7.67, 1) },
    ]);
    const late = { ...slow((step, rank) => rank === 2 && step > 700), steps: 1000 };
    expect(await warningsOf(late, { seconds: 1012 })).toMatchObject([found]);
  });

  it("is quiet about ranks that take turns, and one that waits for a CPU", async () => {
    expect(await warningsOf(slow((step, rank) => rank === step % 4))).toEqual([]);
    expect(
      await warningsOf(
        slow(
          (_, rank) => rank === 2,
          (step) => ({ queuedSeconds: 0.13 * step }),
        ),
      ),
    ).toEqual([]);
  });

  it("finds a loader that holds up every fourth step, and not one slow epoch start", async () => {
    const starved = (isSlow) => warningsOf({ step: (step) => ({ ms: isSlow(step) ? { input: 2000 } : {} }) });
    expect(await starved((step) => step % 4 === 0)).toMatchObject([{ id: "slow-input" }]);
    expect(await starved((step) => step === 30)).toEqual([]);
  });

  it("says when a leak will run out, and is quiet about a jump, a plateau and a sawtooth", async () => {
    const more = [
      probeLine(70, "sample", { host: "node0", seconds: 70, availableBytes: 2e9, ranks: [{ rank: 0 }] }),
    ];
    const withHeap = (megabytes) =>
      warningsOf({ step: (step) => ({ heapBytes: 1e6 * megabytes(step) }) }, { more });
    expect((await withHeap((step) => 10 * step))[0].summary).toMatch(
      /10\.0 MB a step.*2\.0 GB left will run out in 1m 40s, near step 160/,
    );
    for (const megabytes of [
      (step) => (step > 30 ? 900 : 100),
      (step) => 30 * Math.min(step, 30),
      (step) => 90 * (step % 10),
    ])
      expect(await withHeap(megabytes)).toEqual([]);
  });

  it("finds idle and hot GPUs and a filling disk, and counts GPU-hours", async () => {
    const sampled = (gpus, freeBytes) =>
      reportOn(
        { steps: 349 },
        {
          seconds: 360,
          more: every(36, (at) =>
            probeLine(10 * at + 10, "sample", {
              host: "node0",
              seconds: 10 * at + 10,
              gpus,
              disks: [{ path: "/out", freeBytes: freeBytes(at) }],
            }),
          ),
        },
      );
    const busy = { index: 0, name: "H100", utilPercent: 98, throttle: "power" };
    expect((await sampled([busy], () => 1e9)).findings).toEqual([]);
    const { findings, gpus } = await sampled(
      [
        { ...busy, throttle: "thermal" },
        { index: 1, utilPercent: 0 },
      ],
      (at) => 50e9 - at * 1e9,
    );
    expect(findings.map(({ id }) => id).sort()).toEqual(["disk-filling", "idle-gpu", "throttled-gpu"]);
    expect(gpus).toMatchObject({ count: 2, hours: 0.2, idleHours: 0.1, lostHours: 0 });
  });
});

it("joins the folders of one job's nodes, and not those of an earlier launch", async () => {
  const root = tempDir();
  const node = (id, ranks, json) =>
    writeProbedRun(join(root, id), { lines: probeLines({ ranks }), json: { rendezvous: "ab", ...json } });
  node("earlier", [16], { startedAt: "2026-01-01T00:00:00Z", endedAt: "2026-01-01T01:00:00Z" });
  node("first", [0, 1]);
  const { ranks, steps, attempts } = await reportOf(node("second", [8, 9]));
  expect([ranks.map(({ rank }) => rank), steps.last, attempts.length]).toEqual([[0, 1, 8, 9], 60, 1]);
});

it("compares settings", async () => {
  const withSettings = (values) => reportOn({}, { more: [probeLine(11, "settings", { values })] });
  const [a, b] = [
    await withSettings({ "args.lr": 1, same: true }),
    await withSettings({ "args.lr": 2, same: true, api_key: "word" }),
  ];
  expect(compareReports(a, b).settings).toEqual([
    { name: "api_key", a: null, b: "***" },
    { name: "args.lr", a: 1, b: 2 },
  ]);
});
