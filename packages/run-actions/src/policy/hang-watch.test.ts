import { createStallWatch } from "@x/run-report";
import { describe, expect, it } from "vitest";
import { HangWatch } from "./hang-watch.js";

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const MB = 2 ** 20;

/** A job on a made-up clock, judged as the analyst judges it. */
class Job {
  nowMs = 0;
  heardMs = 0;
  printedBytes = 0;
  usage = { cpuSeconds: 0, movedBytes: 0, isInKernel: false };
  step = 0;
  /** When it was first told to end. */
  killedMs = undefined;
  stalls = createStallWatch({ untilExit: true });
  hangs;

  constructor(afterMs, { isPartlyElsewhere = false, hasUsage = true, total = Infinity } = {}) {
    this.hangs = new HangWatch({ afterMs, isPartlyElsewhere });
    Object.assign(this, { hasUsage, total });
    this.emit({ type: "launch" });
  }

  emit(body) {
    this.stalls.add({ ...body, timeMs: this.nowMs, at: { file: "", line: 0, text: "" }, speaker: "" });
  }

  spend(ms, { cores = 0, bytesPerSecond = 0, prints = false, isHeard = true, tickMs = 15 * SECOND } = {}) {
    for (let left = ms; left > 0 && this.killedMs === undefined; left -= tickMs) {
      const spanMs = Math.min(left, tickMs);
      this.nowMs += spanMs;
      if (isHeard) this.heardMs += spanMs;
      if (prints) this.printedBytes += 80;
      this.usage.cpuSeconds += (cores * spanMs) / 1000;
      this.usage.movedBytes += (bytesPerSecond * spanMs) / 1000;
      const { heardMs, printedBytes } = this;
      const pulse = {
        attempt: 1,
        isHeard,
        heardMs,
        printedBytes,
        tail: typeof prints === "function" ? prints() : "",
        usage: this.hasUsage ? { ...this.usage } : undefined,
      };
      if (this.hangs.check(this.stalls.pace(), pulse) !== undefined) this.killedMs = this.nowMs;
    }
    return this;
  }

  train(steps, ms, cores = 8) {
    for (let count = 0; count < steps; count++) {
      this.spend(ms, { cores });
      this.printedBytes += 40;
      this.emit({ type: "progress", step: ++this.step, total: this.total });
    }
    return this;
  }

  /** How long it lasts from here on, doing this. */
  lasts(doing = {}) {
    const fromMs = this.nowMs;
    this.spend(48 * HOUR, doing);
    return (this.killedMs ?? Infinity) - fromMs;
  }
}

function randomOf(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { chance: (share) => next() < share, between: (least, most) => least * (most / least) ** next() };
}

/** A healthy run, up to its last step or, with `untilShare`, part of the way. Its times are drawn log-uniformly. */
function simulate(seed, untilShare = 1) {
  const { chance, between } = randomOf(seed);
  const [lines, gapMs, hasProbe] = [Math.round(between(12, 60)), between(SECOND, 20 * MINUTE), chance(0.5)];
  // The driver of a Ray cluster computes nothing itself.
  const cores = chance(0.15) ? 0.02 : between(1, 16);
  const job = new Job("auto", { total: lines, hasUsage: chance(0.9) });
  job.spend(between(5 * SECOND, 25 * MINUTE), { cores: chance(0.3) ? 0 : cores });
  if (chance(0.4))
    job.spend(between(MINUTE, 4 * HOUR), chance(0.5) ? { prints: true } : { bytesPerSecond: 20 * MB });
  if (chance(0.4)) job.spend(between(MINUTE, cores < 1 ? 4 * MINUTE : 3 * HOUR), { cores });

  const [saveEvery, evalEvery] = [Math.round(between(3, lines)), Math.round(between(3, lines))];
  const saveMs = between(10 * SECOND, 25 * MINUTE);
  const evalMs = between(10 * SECOND, 25 * MINUTE);
  const [saveStyle, evalStyle] = [Math.floor(between(1, 8)) % 3, Math.floor(between(1, 8)) % 3];
  const work = (kind, edge) => job.emit({ type: "activity", kind, edge, name: kind });
  for (let line = 1; line <= lines * untilShare; line++) {
    // A compile in the first steps, or for a new shape later.
    if (line <= 2 || chance(0.01)) job.spend(between(SECOND, 9 * MINUTE), { cores });
    job.train(1, gapMs * between(0.7, 1.5), cores);
    if (line % evalEvery === 0) {
      const ms = evalMs * between(0.9, 1.1);
      if (evalStyle === 0) job.spend(4 * ms, { cores, prints: true });
      else if (evalStyle === 1 || !hasProbe) job.spend(ms, { cores });
      else for (let part = 0; part < 20; part++) job.spend(ms / 2, { cores }).emit({ type: "heartbeat" });
      if (evalStyle > 0 || chance(0.5)) work("eval", "end");
    }
    if (line % saveEvery === 0) {
      const ms = saveMs * between(0.9, 1.1);
      const isTold = hasProbe || saveStyle === 2;
      if (isTold) work("checkpoint_save", "begin");
      // A save that says nothing shows only as writing, or as ranks that spin in a barrier.
      job.spend(ms, isTold ? {} : saveStyle === 0 ? { bytesPerSecond: 200 * MB } : { cores });
      if (hasProbe) work("checkpoint_save", "end");
    }
    if (chance(0.02)) job.spend(between(MINUTE, 12 * HOUR), { isHeard: false, tickMs: HOUR });
  }
  if (untilShare === 1)
    job.spend(between(SECOND, 90 * MINUTE), { bytesPerSecond: 50 * MB }).spend(between(SECOND, 20 * MINUTE));
  return { job, gapMs, cores };
}

describe("auto", () => {
  const SEEDS = Array.from({ length: 1000 }, (_, at) => at + 1);

  it("ends none of 1,000 healthy runs with long start-ups, compiles, first saves, evaluations and suspensions", () => {
    expect(SEEDS.filter((seed) => simulate(seed).job.killedMs !== undefined)).toEqual([]);
  });

  it("ends each of those runs if it hangs half-way, asleep or spinning", () => {
    const waits = SEEDS.map((seed) => {
      const { job, cores } = simulate(seed, 0.5);
      return job.lasts({ cores: seed % 2 ? cores : 0, tickMs: MINUTE });
    }).sort((a, b) => a - b);
    expect(waits[0]).toBeGreaterThanOrEqual(10 * MINUTE);
    expect(waits[500]).toBeLessThan(90 * MINUTE);
    expect(waits[999]).toBeLessThan(24 * HOUR);
  });

  it.each([
    ["asleep", {}, 10],
    ["spinning", { cores: 8 }, 30],
    ["printing", { prints: true }, 120],
    ["moving data", { bytesPerSecond: 10 * MB }, 120],
  ])("gives a quick job that stops stepping and is %s its floor", (_, doing, minutes) => {
    expect(Math.round(new Job("auto").train(100, SECOND).lasts(doing) / MINUTE - 0.3)).toBe(minutes);
  });

  it("follows a slow job's pace, and its longest pause", () => {
    expect(new Job("auto").train(5, 20 * MINUTE).lasts() / MINUTE).toBeCloseTo(200, -1);
    const paused = new Job("auto").train(50, SECOND).spend(20 * MINUTE, { cores: 8 });
    expect(paused.train(50, SECOND).lasts() / MINUTE).toBeCloseTo(60, -1);
  });

  it("ends a job with no steps only when it does nothing at all", () => {
    expect(new Job("auto").lasts() / MINUTE).toBe(60);
    for (const doing of [{ cores: 1 }, { prints: true }, { bytesPerSecond: 5 * MB }])
      expect(new Job("auto").lasts(doing)).toBe(Infinity);
  });
});

describe("a fixed limit", () => {
  const tickMs = SECOND;

  it("counts from the last step, whatever the job prints or computes after it", () => {
    expect(new Job(MINUTE).train(5, SECOND).lasts({ prints: true, cores: 8, tickMs })).toBe(MINUTE + tickMs);
  });

  it("lets a silent start-up that computes, or a save that writes, take 10 times as long", () => {
    expect(new Job(MINUTE).lasts({ tickMs })).toBe(MINUTE);
    expect(new Job(MINUTE).lasts({ cores: 1, tickMs })).toBe(10 * MINUTE);
    expect(new Job(MINUTE).train(5, SECOND).lasts({ bytesPerSecond: 9 * MB, tickMs })).toBe(
      10 * MINUTE + tickMs,
    );
  });

  it("takes any output for progress in a job with no steps", () => {
    expect(new Job(MINUTE).lasts({ prints: true })).toBe(Infinity);
  });

  it("counts no time in which the job was not heard", () => {
    expect(new Job(MINUTE).train(5, SECOND).lasts({ isHeard: false })).toBe(Infinity);
  });

  it("does not judge a node that shows no steps, where the job has others", () => {
    expect(new Job(MINUTE, { isPartlyElsewhere: true }).lasts()).toBe(Infinity);
    expect(new Job(MINUTE, { isPartlyElsewhere: true }).train(2, SECOND).lasts()).toBeLessThan(2 * MINUTE);
  });

  it("does not count the time that a slow reading of the folder took", () => {
    const watch = new HangWatch({ afterMs: MINUTE, isPartlyElsewhere: false });
    const pace = { aliveMs: 1, isStepping: true, gaps: 9, usualMs: 1, isInWork: false };
    const pulse = (heardMs) => ({ attempt: 1, isHeard: true, heardMs, printedBytes: 0, usage: undefined });
    watch.check(pace, pulse(0));
    expect(watch.check(pace, pulse(SECOND), pulse(HOUR))).toBeUndefined();
    expect(watch.check(pace, pulse(HOUR))).toBe(HOUR);
  });
});

it("does not take a job that is starting on a crowded machine for an idle one", () => {
  const job = new Job(MINUTE);
  job.usage.isRunnable = true;
  expect(job.lasts({ cores: 0.03 })).toBeGreaterThanOrEqual(10 * MINUTE);
  expect(new Job(MINUTE).lasts({ cores: 0.03 })).toBeLessThan(2 * MINUTE);
});

it.each([
  [(n) => `validation batch ${n}/400 acc=0.${n}\n`, true],
  [(n) => `Epoch 1/3: generating sample ${n} of 400\n`, true],
  [(n) => `Retrying in 15 s (${n}/400)\n`, false],
  [(n) => `polling shard ${n % 3}/3\n`, false],
  [(n) => `2026/01/${n} alive, 5/400 done\n`, false],
])("takes a count that rises between two steps for progress: %s", (line, isProgress) => {
  let n = 0;
  const job = new Job(MINUTE).train(5, SECOND);
  expect(job.lasts({ prints: () => line(++n) }) > 400 * 15 * SECOND).toBe(isProgress);
  expect(job.killedMs).toBeLessThan(isProgress ? 2 * HOUR : 3 * MINUTE);
});
