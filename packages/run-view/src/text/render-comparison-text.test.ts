import { expect, it } from "vitest";
import { reportOfLog, reportQuoting, rlReport, torchrunReport } from "../testing/reports.js";
import { renderComparisonText } from "./render-comparison-text.js";

const compare = (a, b, width = 120) =>
  renderComparisonText({ name: "a.log", report: a }, { name: "b.log", report: b }, { width });

it("names the phase behind a slower step", () => {
  const text = compare(rlReport(), rlReport({ weightSync: 25 }));
  expect(text).toMatch(
    /^Steps take 21% longer in B: 1m 55s against 1m 35s\. The main change is in weight sync \(\+20\.0 s\)\./,
  );
  expect(text).toMatch(/weight sync +5\.0 s +25\.0 s +\+20\.0 s \(5\.0x\) +worse/);
  expect(text).toMatch(/train +20\.0 s +20\.0 s +same/);
  expect(compare(rlReport({ weightSync: 25 }), rlReport())).toMatch(/^Steps take 17% less time in B/);
});

it("shows what a restart cost, and that the curves did not change", () => {
  const text = compare(torchrunReport("clean"), torchrunReport("kill-restart"));
  expect(text).toMatch(/^Steps take about as long/);
  expect(text).toMatch(/down +none +6\.1 s +\+6\.1 s +worse/);
  expect(text).toMatch(/loss .* identical up to step 40/);
  expect(text).toMatch(/Found only in B.*\n {2}! The run restarted once/);
});

it("does not praise the goodput that slower steps bring", () => {
  expect(compare(torchrunReport("clean"), torchrunReport("slow-rank"))).toMatch(/goodput .* \+\d+ pts\n/);
});

it("marks nothing when a run is compared with itself", () => {
  const report = torchrunReport("refit-slow-rank");
  expect(compare(report, report)).not.toMatch(/worse|better|Found only/);
});

it("says which log has no step times", () => {
  const text = compare(rlReport(), reportOfLog("step 1/1 loss=1\n"));
  expect(text).toMatch(/^Step times cannot be compared: B's log has none\./);
  expect(text).toMatch(/median step +1m 35s +-\n/);
});

it.each([30, 50, 80])("fits %i columns, whatever the logs say", (width) => {
  const text = compare(rlReport({ crashAfter: 26 }), reportQuoting(`\x1b[2J${"x".repeat(200)}`), width);
  expect(text.split("\n").filter((line) => line.length > width || line.includes("\x1b"))).toEqual([]);
});

const paced = (steps, seconds) =>
  reportOfLog(
    Array.from(
      { length: steps },
      (_, at) => `${new Date(1.77e12 + 1 + at * seconds * 1000).toISOString()} step ${at + 1} loss=1\n`,
    ).join(""),
  );

it("shows enough digits to tell two step times apart, and says when the runs differ in length", () => {
  const text = compare(paced(30, 1.2), paced(20, 1.24));
  expect(text).toMatch(/^Steps take 3% longer in B: 1\.24 s against 1\.20 s\./);
  expect(text).toContain("A made 30 steps and B 20, so the totals are not comparable.");
});

it("marks estimates, and does not praise a run for the work that it died before", () => {
  const text = compare(torchrunReport("clean"), torchrunReport("exception"));
  expect(text).toMatch(/checkpoints +~4\.1 s +-\n/);
  expect(text).not.toContain("better");
});

it("opens with the settings that differ, and shows where two long ones do", () => {
  const long = "/experiments/2026/january/supervised/checkpoints/final";
  const withConfig = (size, config) => ({
    ...rlReport(),
    config: {
      "args.from": `/${size}${long}`,
      "args.in": `${long}/${size}${long}`,
      "args.to": `${long}/${size}`,
      same: 1,
      ...config,
    },
  });
  const text = compare(
    withConfig("8b", { "args.lr": 0.1, argv: "t.py" }),
    withConfig("70b", { "args.lr": 0.2 }),
    60,
  );
  expect(text.split("\n\n")[0].split("\n")).toEqual([
    "Settings that differ  A → B",
    "  args.from  /8b/experiments/2026/… → /70b/experiments/2026…",
    "  args.in    …inal/8b/experiments/… → …inal/70b/experiments…",
    "  args.lr    0.1 → 0.2",
    "  args.to    …/checkpoints/final/8b → …checkpoints/final/70b",
    "  argv       t.py → not set",
  ]);
});
