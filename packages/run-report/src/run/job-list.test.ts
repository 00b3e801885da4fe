import { simulateTrainer } from "@x/testkit/simulated-trainer";
import { STEP_LINES } from "@x/testkit/trainer-logs";
import { describe, expect, it } from "vitest";
import { analysisOf, reportOf, stepLines } from "../../test/report-of.js";
import { countRestarts } from "../attempts/count-restarts.js";

const CRASH = "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\nKeyError: 'a'\n";
const idsOf = ({ findings }) => findings.map(({ id }) => id);
const range = (from, to, every = 1) =>
  Array.from({ length: Math.floor((to - from) / every) + 1 }, (_, at) => from + at * every);
const line = (step, total, loss) => `step ${step}${total ? `/${total}` : ""} loss=${loss}\n`;
const hf = (more = {}) =>
  simulateTrainer({ steps: 40, stepsPerEpoch: 20, logEvery: 4, stepSeconds: () => 2, ...more })
    .map(({ text }) => text)
    .join("");

describe("jobs one after another", () => {
  it("reports on the last, with its own curve and time, and names the one before", () => {
    const report = reportOf(
      stepLines(1, 100, { secondsAt: (step) => step }) +
        stepLines(1, 17, { secondsAt: (step) => 5000 + 2 * step }),
    );
    expect(report).toMatchObject({
      status: "unknown",
      steps: { last: 17, total: 100, redone: 0 },
      time: { wallSeconds: 32 },
      otherJobs: [{ status: "succeeded", lastStep: 100, totalSteps: 100, at: { line: 1 } }],
    });
    expect(report.series.loss).toHaveLength(17);
    expect(countRestarts(report)).toBe(0);
    expect(report.findings).toMatchObject([{ id: "several-trainings", severity: "info" }]);
  });

  it.each([true, false])("tells two Trainer jobs apart (bar: %s)", (bar) => {
    const report = reportOf(hf({ bar }) + hf({ bar, steps: 60, stopAfter: 12 }) + CRASH);
    expect(report).toMatchObject({
      status: "failed",
      attempts: [{}],
      otherJobs: [{ status: "succeeded", lastStep: 40 }],
    });
    expect(report.series.loss).toHaveLength(3);
  });

  it("does not give a finished job's verdict to another trainer's job after it", () => {
    const bar = (step) => `Training Progress:  10%|#  | ${step}/120 [00:${10 + step}<01:00,  1.00s/it]\n`;
    const verl = range(1, 17).map((step) => `${STEP_LINES.verl(step, 0.5)}\n${bar(step)}`);
    expect(reportOf(`${hf()}Total training steps: 120\n${verl.join("")}`)).toMatchObject({
      trainer: "verl",
      status: "unknown",
      steps: { last: 17, total: 120 },
      attempts: [{ lastStep: 17 }],
      otherJobs: [{ trainer: "hf", status: "succeeded", lastStep: 40, totalSteps: 40 }],
    });
  });

  it("keeps an earlier job's failure out of the verdict, and warns of it", () => {
    const report = reportOf(stepLines(1, 30) + CRASH + stepLines(1, 50, { total: 50 }));
    expect(report).toMatchObject({ status: "succeeded", attempts: [{ failure: null }] });
    expect(report.otherJobs).toMatchObject([
      { status: "failed", failure: { message: "KeyError: 'a'" }, totalSteps: 100 },
    ]);
    expect(report.findings).toMatchObject([{ id: "several-trainings", severity: "warning" }]);
  });

  it("starts afresh when told that the log was written again", () => {
    const analysis = analysisOf(stepLines(1, 60));
    const origin = { at: { file: "0.log", line: 1, text: "" }, timeMs: null, speaker: "" };
    analysis.add({ type: "new-job", ...origin });
    analysis.add({ type: "progress", step: 61, total: 100, ...origin });
    expect(analysis.report()).toMatchObject({
      series: {},
      attempts: [{ lastStep: 61 }],
      otherJobs: [{ lastStep: 60 }],
    });
  });

  it.each([
    ["starts over after it was cut short", stepLines(1, 60) + stepLines(1, 100), 1],
    ["resumes with more steps to do", stepLines(1, 60) + CRASH + stepLines(51, 200, { total: 200 }), 1],
    ["is trained further after its end", stepLines(1, 100) + stepLines(101, 200, { total: 200 }), 0],
    [
      "resumes, and overtakes its first attempt",
      stepLines(10, 60, { every: 10 }) + stepLines(30, 100, { every: 10 }),
      1,
    ],
  ])("sees one job in one that %s", (_, log, restarts) => {
    const report = reportOf(log);
    expect(report.otherJobs).toBeUndefined();
    expect(countRestarts(report)).toBe(restarts);
  });
});

describe("jobs that write to one file at once", () => {
  /** Each job prints a line every `seconds`, from `start` on. Its loss is its number. */
  const mixed = (...jobs) =>
    jobs
      .flatMap(({ steps, total, start = 0, seconds = 1 }, job) =>
        steps.map((step, index) => ({
          at: start + index * seconds + job / 10,
          text: line(step, total, job + 1),
        })),
      )
      .sort((a, b) => a.at - b.at)
      .map(({ text }) => text)
      .join("");

  it.each([
    ["with one total", { steps: range(1, 100), total: 100 }, { steps: range(1, 90), total: 100, start: 20 }],
    ["with no total", { steps: range(1, 100) }, { steps: range(1, 90), start: 20 }],
    ["in step, with two totals", { steps: range(1, 50), total: 50 }, { steps: range(1, 90), total: 300 }],
    [
      "at two paces",
      { steps: range(1, 100), total: 100 },
      { steps: range(10, 400, 10), total: 500, start: 7, seconds: 3 },
    ],
    [
      "one overtaking the other",
      { steps: range(1, 50), total: 50, seconds: 2 },
      { steps: range(1, 120), total: 200, start: 20 },
    ],
  ])("sorts out two jobs %s", (_, first, second) => {
    const report = reportOf(mixed(first, second));
    expect(report.series.loss).toEqual(second.steps.map((step) => [step, 2]));
    expect(report.attempts).toHaveLength(1);
    expect(report.otherJobs).toMatchObject([
      { lastStep: first.steps.at(-1), totalSteps: first.total ?? null },
    ]);
    expect(idsOf(report)).toEqual(["several-trainings"]);
  });

  it("sorts out three", () => {
    const report = reportOf(
      mixed(...[0, 20, 40].map((start) => ({ steps: range(1, 80), total: 100, start }))),
    );
    expect(report.series.loss).toEqual(range(1, 80).map((step) => [step, 3]));
    expect(report.otherJobs).toMatchObject([{ lastStep: 80 }, { lastStep: 80 }]);
  });

  it("sorts out two trainers", () => {
    const log = range(1, 9).flatMap((step) => [
      ...STEP_LINES.torchtitan(step, 2),
      ...(step > 3 ? STEP_LINES.verl(step - 3, 0.5) : []),
    ]);
    const report = reportOf(`${log.join("\n")}\n`);
    expect(report).toMatchObject({
      trainer: "verl",
      attempts: [{ lastStep: 6 }],
      otherJobs: [{ trainer: "torchtitan", lastStep: 9 }],
    });
    expect(report.series.loss).toEqual(range(1, 6).map((step) => [step, 0.5]));
  });

  it("stays with the newer one while both run", () => {
    const log = mixed({ steps: range(1, 41), total: 100 }, { steps: range(1, 20), total: 300, start: 20 });
    expect(analysisOf(log).report({ liveAtMs: 0 }).steps).toMatchObject({ last: 20, total: 300 });
  });
});

describe("a resume", () => {
  const falling = (from, to) =>
    range(from, to)
      .map((step) => line(step, 200, 200 / step))
      .join("");

  it("ends the curve at its own last step, and draws no finding from the steps that it rolled back", () => {
    const analysis = analysisOf(falling(1, 100) + CRASH + falling(51, 55));
    const report = analysis.report();
    expect(report.series.loss).toEqual(range(1, 55).map((step) => [step, 200 / step]));
    expect(idsOf(report)).toEqual(["restarts"]);
  });

  it("drops an evaluation of the steps that it rolled back", () => {
    const report = reportOf(`${falling(1, 80)}step 80 eval_loss=1.5\n${CRASH}${falling(51, 60)}`);
    expect(Object.keys(report.series)).toEqual(["loss"]);
  });
});

it("keeps the values that a resumed step logs before the line that ends it", () => {
  const slime = (steps, loss) => steps.flatMap((step) => STEP_LINES.slime(step, loss)).join("\n");
  const { series, time } = reportOf(`${slime(range(1, 6), 2.5)}\n${slime(range(3, 4), 1.5)}\n`);
  expect(series.loss.map(([, loss]) => loss)).toEqual([2.5, 2.5, 1.5, 1.5]);
  expect(time.phases.rollout).toBe(8 * 30);
});

describe("samples that are printed after a trainer has ended", () => {
  const verl = (prefix) =>
    range(1, 9)
      .map((step) => `${prefix}${STEP_LINES.verl(step, 0.5)}\n`)
      .join("");
  const samples = (prefix, value) =>
    range(1, 4)
      .map((step) => `${prefix}x = 2, step ${step} gives reward ${value}\n`)
      .join("");

  it.each([
    ["with whole numbers", verl("") + CRASH + samples("", "3x")],
    ["by another Ray actor", verl("(TaskRunner pid=1) ") + CRASH + samples("(Rollout pid=2) ", "0.5")],
  ])("%s are no job of their own", (_, log) => {
    const report = reportOf(log);
    expect(report).toMatchObject({ trainer: "verl", status: "failed", steps: { last: 9 } });
    expect(report.otherJobs).toBeUndefined();
  });
});
