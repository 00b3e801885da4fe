import { describe, expect, it } from "vitest";
import { createRunAnalysis } from "../create-run-analysis.js";
import { bestIntervalSeconds } from "./checkpoint-cost.js";

/**
 * The findings, by id, of a run whose steps take 10 s unless `stepOf` says otherwise. The line of each event is
 * its step. `stepOf` may also give `values`, `phases`, `pause` and events to come `after` the step.
 */
function findings(length, stepOf, { total = length, first = 1, end = [] } = {}) {
  const analysis = createRunAnalysis();
  let timeMs = Date.UTC(2026, 0, 1);
  const add = (line, body) =>
    analysis.add({ at: { file: "a.log", line, text: "" }, timeMs, speaker: "", ...body });
  add(0, { type: "launch" });
  for (let line = first; line <= length; line++) {
    const { step = line, seconds = 10, pause = 0, values = {}, phases, after = [] } = stepOf(line) ?? {};
    timeMs += 1000 * (seconds + pause);
    add(line, { type: "progress", step, total });
    add(line, { type: "record", step, values, times: phases && { step: seconds, phases } });
    for (const event of after) {
      if (event.type === "activity") timeMs += 1000 * (event.seconds ?? 0);
      add(line, event);
    }
  }
  for (const event of end) add(length + 1, event);
  return Object.fromEntries(analysis.report().findings.map((finding) => [finding.id, finding]));
}

const save = (seconds) => ({ type: "activity", kind: "checkpoint_save", edge: "end", name: "save", seconds });
const trouble = (kind) => ({
  type: "trouble",
  kind,
  weight: "cause",
  message: kind,
  advice: `Mind ${kind}.`,
  rank: null,
  localRank: null,
});
const CRASH = { total: 1000, end: [trouble("hardware"), { type: "exit", code: 1, signal: null }] };

it("says nothing of a steady run", () => {
  expect(findings(100, () => ({ values: { loss: 1, grad_norm: 1 } }))).toEqual({});
  expect(findings(0, () => {})).toEqual({});
});

it("puts warnings first, and the costliest first among them", () => {
  const found = findings(100, (step) => ({
    seconds: step > 50 ? 20 : 10,
    pause: step === 20 ? 100 : 0,
    values: { reward: step > 60 ? 0.1 : 0.8, truncated_ratio: 0.5 },
    phases: { rollout: 9.5 },
  }));
  expect(Object.values(found).map(({ id, costSeconds }) => [id, costSeconds])).toEqual([
    ["reward-collapse", 780],
    ["slowdown", 500],
    ["stall", 100],
    ["length-cap", undefined],
    ["dominant-phase", 950],
  ]);
});

describe("step time", () => {
  it("places a shift, prices it and names its phase", () => {
    const { slowdown } = findings(100, (step) => ({
      seconds: step > 60 ? 15 : 10,
      phases: { train: step > 60 ? 9 : 4, rollout: 6 },
    }));
    expect(slowdown.summary).toBe(
      "From step 61 on, a step took 15.0 s, not 10.0 s, which cost 3m 20s. Most of the rise is in train.",
    );
  });

  it("finds a slow stretch that ended", () => {
    const { slowdown } = findings(200, (step) => ({ seconds: step > 80 && step <= 120 ? 18 : 10 }));
    expect(slowdown).toMatchObject({
      summary: expect.stringContaining("From step 81 to 120,"),
      costSeconds: 320,
    });
  });

  it.each([
    ["nothing explains it", () => ({}), "warning"],
    ["responses grew", (step) => ({ response_length: 1000 + 10 * step }), "info"],
    ["the batch grew", () => ({ tokens_per_second: 5000 }), "info"],
  ])("judges a drift when %s", (_, valuesOf, severity) => {
    expect(
      findings(100, (step) => ({ seconds: 10 + step / 10, values: valuesOf(step) }))["step-time-drift"]
        .severity,
    ).toBe(severity);
  });

  it("is quiet about steps that became quicker", () => {
    expect(findings(100, (step) => ({ seconds: step < 30 ? 20 : 10 }))).toEqual({});
  });
});

describe("silence", () => {
  it("is a stall early on, and late only a pause until it is long", () => {
    const pausing = (at, pause) => findings(100, (step) => ({ pause: step === at ? pause : 0 }));
    expect(pausing(21, 90).stall).toMatchObject({
      summary: "Progress stopped for 1m 30s after step 20.",
      evidence: [{ line: 20 }],
    });
    expect([pausing(81, 90).pause.severity, pausing(81, 900).pause.severity]).toEqual(["info", "warning"]);
    expect(pausing(21, 25)).toEqual({});
  });
});

describe("restarts", () => {
  const restarted = (kind, resumedFrom) =>
    findings(100, (line) => ({
      step: line > 50 ? line - 50 + resumedFrom : line,
      after: line === 50 ? [trouble(kind), { type: "start", stage: "process", resumedFrom }] : [],
    })).restarts;

  it("warns of a crash that the run survived", () => {
    expect(restarted("hardware", 40)).toMatchObject({
      severity: "warning",
      summary: "The run restarted once and redid 10 steps, which cost 1m 40s.",
      advice: "Mind hardware.",
      evidence: [{ line: 50 }],
    });
  });

  it("only notes a time limit that lost nothing", () => {
    expect(restarted("time_limit", 50).severity).toBe("info");
  });
});

describe("RL phases", () => {
  it("names the phase that dominates, if one does", () => {
    const split = (rollout) =>
      findings(10, () => ({ phases: { rollout, train: 9.5 - rollout, weight_sync: 0.5 } }));
    expect(split(7)["dominant-phase"].summary).toBe("Rollout takes 70% of the step time, 1m 10s in all.");
    expect(split(5)).toEqual({});
  });

  it("warns of a slow weight sync, but not of a slow first one", () => {
    const syncing = (secondsOf) =>
      findings(10, (step) => ({ seconds: 50, phases: { weight_sync: secondsOf(step) } }));
    expect(syncing(() => 15)["slow-weight-sync"]).toMatchObject({ severity: "warning", costSeconds: 150 });
    expect(syncing((step) => (step === 1 ? 45 : 1))).toEqual({});
  });

  it("prices a growing sync by the syncs, when they are fewer than the steps", () => {
    const found = findings(200, (step) => ({ phases: { weight_sync: step % 5 ? 0 : step > 100 ? 3 : 1 } }));
    expect(found["growing-weight-sync"]).toMatchObject({ severity: "warning", costSeconds: 40 });
  });

  const refit = (version, rank, ms) => ({
    type: "refit",
    record: {
      ...{
        backend: "nixl",
        version: `${version}`,
        rank,
        tpRank: rank,
        tpSize: 4,
        epRank: null,
        epSize: null,
      },
      ...{ bytes: 1, coldWarm: "warm", e2eMs: ms, unattributedMs: 0 },
      stages: { wire_transfer: { status: "ok", durationMs: ms, count: 1 } },
    },
  });
  const refitting = (msOf) =>
    findings(30, (step) => ({ after: [0, 1, 2, 3].map((rank) => refit(step, rank, msOf(step, rank))) }));

  it("reads growth and a slow rank from refit records", () => {
    expect(refitting((step) => 100 + 20 * step)).toHaveProperty("growing-weight-sync");
    expect(refitting((_, rank) => (rank === 2 ? 900 : 300))["slow-refit-rank"]).toMatchObject({
      summary: expect.stringContaining("Rank 2 takes 3.0 times"),
      costSeconds: 18,
    });
    expect(refitting((_, rank) => 300 + rank)).toEqual({});
  });
});

describe("timers by rank", () => {
  const timing = (isSlow, ranks = 16) =>
    findings(20, (step) => {
      const seconds = Array.from({ length: ranks }, (_, rank) => [rank, isSlow(rank, step) ? 6 : 4]);
      return { after: [{ type: "rank-times", timer: "forward-compute", seconds }] };
    })["slow-rank"];

  it("name the rank that is slow each time, and no other", () => {
    expect(timing((rank) => rank === 5)).toMatchObject({
      severity: "warning",
      summary: expect.stringContaining("Rank 5 takes 1.5 times"),
      costSeconds: 40,
    });
    expect(timing((rank, step) => rank === step % 16)).toBeUndefined();
  });

  it("name a rank that has only lately become slow, but not for one reading", () => {
    expect(timing((rank, step) => rank === 5 && step > 17).severity).toBe("warning");
    expect(timing((rank, step) => rank === 5 && step > 18).severity).toBe("info");
    expect(timing((rank, step) => rank === 5 && step > 19)).toBeUndefined();
  });

  it("want more readings where all ranks jitter as much", () => {
    const found = findings(20, (step) => {
      const secondsOf = (rank) => (rank === 5 && step > 17 ? 6 : 4 * 1.4 ** Math.sin(rank * step * step));
      const seconds = Array.from({ length: 16 }, (_, rank) => [rank, secondsOf(rank)]);
      return { after: [{ type: "rank-times", timer: "forward-compute", seconds }] };
    });
    expect(found).toEqual({});
  });

  it("allow that a quarter of the ranks are a pipeline stage", () => {
    expect(timing((rank) => rank >= 12)).toMatchObject({
      severity: "info",
      advice: expect.stringContaining("pipeline"),
    });
  });
});

describe("saves", () => {
  const saving = (every, seconds, options, length = 200) =>
    findings(length, (step) => ({ after: step % every ? [] : [save(seconds)] }), options);

  it("follows Daly's estimate", () => {
    expect(bestIntervalSeconds(60, 11_124)).toBeCloseTo(1115.7, 1);
    expect(bestIntervalSeconds(60, 20)).toBe(20);
  });

  it("warns when they are costly, and says what it assumes", () => {
    expect(saving(10, 30)["checkpoint-cost"]).toMatchObject({
      severity: "warning",
      summary: "A save every 10 steps takes 30.0 s, 10m 00s in all: 23% of the run.",
      advice: expect.stringContaining("once a day, save every 160 to 320 steps"),
    });
    expect(saving(50, 2)).toEqual({});
  });

  it("says to save more often after a failure, and what a restart loses", () => {
    const found = saving(80, 2, CRASH);
    expect(found["checkpoint-cost"].advice).toContain(
      "With 1 unplanned stop in 33m 24s, it is best to save every 6 to 12 steps",
    );
    expect(found["work-at-risk"]).toMatchObject({
      severity: "warning",
      summary: "A restart will lose the 40 steps (6m 40s) since the save at step 160.",
      evidence: [{ line: 160 }, { line: 200 }],
    });
  });

  it("does not count a save that never ended", () => {
    const begin = { ...save(undefined), edge: "begin" };
    const found = findings(200, (step) => ({ after: { 100: [save(1)], 200: [begin] }[step] }), CRASH);
    expect(found["work-at-risk"].summary).toContain("since the save at step 100");
    expect(saving(100, 1, CRASH)["work-at-risk"]).toBeUndefined();
  });

  it("notes work at risk in an unfinished run only when there is much", () => {
    expect(saving(300, 1, { total: 1000 }, 550)["work-at-risk"]).toMatchObject({
      severity: "info",
      summary: expect.stringContaining("would lose the 250 steps"),
    });
    expect(saving(300, 1, { total: 1000 }, 350)).toEqual({});
    expect(saving(300, 1, {}, 550)).toEqual({});
  });

  it("does not claim that an excerpt shows all steps since a save", () => {
    expect(findings(5010, () => {}, { ...CRASH, total: 9000, first: 5000 })["work-at-risk"]).toBeUndefined();
  });
});

describe("curves", () => {
  const curve = (valuesOf) => findings(100, (step) => ({ values: valuesOf(step) }));

  it("tell a spike from a divergence, and leave a policy loss alone", () => {
    const spike = (step) => ({ loss: step === 50 ? 8 : 2 });
    expect(curve(spike)).toEqual({
      "loss-spike": expect.objectContaining({
        severity: "warning",
        summary: "The loss jumped from 2 to 8 at step 50.",
      }),
    });
    expect(Object.keys(curve((step) => ({ loss: step >= 50 ? 8 : 2 })))).toEqual(["loss-diverged"]);
    expect(curve((step) => ({ ...spike(step), reward: 1 }))).toEqual({});
  });

  it("count spikes that come close together", () => {
    const found = curve((step) => ({ loss: step % 15 === 0 ? 8 : 2 + (step % 2) / 50 }));
    expect(found["loss-spike"].summary).toContain("the worst of 6 spikes");
  });

  const fallen = (step) => (0.2 + 8 * 0.7 ** step) * (1 + Math.sin(step * step) / 20);

  it("judge a loss that has fallen far by its own level, if the rise lasts", () => {
    const idsOf = (factorOf) => Object.keys(curve((step) => ({ loss: fallen(step) * factorOf(step) })));
    expect(idsOf((step) => (step >= 60 ? 2.2 : 1))).toEqual(["loss-diverged"]);
    expect(idsOf((step) => ({ 60: 2.8, 61: 2.2, 62: 1.8 })[step] ?? 1)).toEqual(["loss-spike"]);
    expect(idsOf((step) => (step === 60 ? 2.3 : 1))).toEqual([]);
  });

  it("tell once of a loss that jumped and came only part of the way back", () => {
    expect(curve((step) => ({ loss: step < 50 ? 1 : step < 70 ? 3 : 1.3 }))).toEqual({
      "loss-diverged": expect.objectContaining({
        summary: "The loss rose from 1 to 3 around step 50, and has come down only to 1.3.",
      }),
    });
  });

  it("count the steps after a NaN, and allow fp16 its overflows", () => {
    expect(curve((step) => ({ loss: step >= 60 ? Number.NaN : 2 }))).toEqual({
      "nan-loss": expect.objectContaining({
        severity: "error",
        costSeconds: 400,
        evidence: [expect.objectContaining({ line: 60 })],
      }),
    });
    expect(curve((step) => ({ loss: 2, grad_norm: step < 10 || step === 70 ? Infinity : 1 }))).toEqual({});
  });

  it("find the collapse of a negative reward, but not a dip that passed", () => {
    expect(curve((step) => ({ reward: step > 70 ? -5 : -1 }))["reward-collapse"].summary).toContain(
      "from -1 to -5 around step 71",
    );
    expect(curve((step) => ({ reward: step > 40 && step < 50 ? 0 : 0.8 }))).toEqual({});
  });

  it("only note a gradient norm that came down again", () => {
    expect(
      curve((step) => ({ grad_norm: step > 50 && step <= 60 ? 90 : 1 }))["gradient-blow-up"].severity,
    ).toBe("info");
  });

  it("let a KL summed over tokens grow steadily", () => {
    expect(curve((step) => ({ kl: step ** 2 / 500 }))).toEqual({});
  });

  it("judge low entropy by whether the reward still rises", () => {
    const entropy = (step) => 0.06 + 0.6 * 0.95 ** step;
    const severityAt = (slope) =>
      curve((step) => ({ entropy: entropy(step), reward: 0.3 + slope * step }))["entropy-collapse"].severity;
    expect([severityAt(0.005), severityAt(0)]).toEqual(["info", "warning"]);
    expect(curve((step) => ({ entropy: entropy(step) }))).toEqual({});
  });
});

describe("what the log lacks or xtrain saw beside it", () => {
  const after = (event) => findings(20, (step) => ({ after: step === 10 ? [event] : [] }));
  const stall = { type: "observation", of: "stall", oddRank: 1, groups: ["rank 1 sleeps", "rank 0 waits"] };

  it("counts records that were cut off, and tells of output that was lost", () => {
    expect(after({ type: "skipped" })["skipped-records"]).toMatchObject({ evidence: [{ line: 10 }] });
    expect(after({ type: "gap", untilMs: null })["output-lost"].severity).toBe("info");
  });

  it("says that recording stopped", () => {
    expect(after({ type: "observation", of: "recording-stopped" })).toHaveProperty(["recording-stopped"]);
  });

  it("advises on a stall by how many ranks there are", () => {
    const adviceOf = (ranks) => after({ ...stall, step: 10, oddRank: null, ranks })["stalled-rank"].advice;
    expect(adviceOf(1)).not.toMatch(/collective|nodes/);
    expect(adviceOf(2)).toMatch(/collective/);
    expect(adviceOf(2)).not.toMatch(/nodes/);
  });

  it("makes the odd rank of a stall an error only if the job never went on", () => {
    expect(after({ ...stall, step: 10 })["stalled-rank"].severity).toBe("info");
    const stuck = findings(20, () => {}, { total: 100, end: [{ ...stall, step: 20 }] })["stalled-rank"];
    expect(stuck).toMatchObject({
      severity: "error",
      summary: expect.stringContaining("rank 1 was the odd one"),
    });
  });
});
