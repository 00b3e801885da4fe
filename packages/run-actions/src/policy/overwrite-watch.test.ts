import { PROBE_FORMAT } from "@x/train-logs";
import { expect, it } from "vitest";
import { OverwriteWatch } from "./overwrite-watch.js";

const line = (step, timeMs = 100) => ({ type: "progress", step, timeMs });
const drawing = (step, timeMs = 100, total = 50) => ({ ...line(step, timeMs), total, bar: {} });
const [BAR_START, RECORD] = [
  { type: "start", bar: { total: 50 }, timeMs: 100 },
  { type: "row", timeMs: 100 },
];

function stepSeen(events) {
  const watch = new OverwriteWatch({ sinceMs: 100, belowStep: 10, totalSteps: 50, stepSeconds: 1 });
  for (const event of events) watch.add(event);
  return watch.step;
}

it.each([
  ["a line of step 1", [line(1)], 1],
  ["the first line of a job that logs every 5 steps", [line(5)], 5],
  ["a bar with a logged loss", [BAR_START, drawing(1), RECORD], 1],
  [
    "a bar that goes at the pace of training",
    [BAR_START, drawing(1, 1000), drawing(2, 2000), drawing(3, 3000)],
    3,
  ],
])("takes %s for a start from scratch", (_, events, step) => {
  expect(stepSeen(events)).toBe(step);
});

it.each([
  ["a bar's first drawing", [BAR_START, drawing(0), drawing(21), RECORD]],
  ["the probe's count", [{ ...line(1), source: { format: PROBE_FORMAT } }, line(21)]],
  [
    "a bar that skips the batches that are done",
    [1, 2, 3, 8, 21].map((step) => drawing(step, 100 + step)).concat(RECORD),
  ],
  ["another bar", [1, 2, 3].map((step) => drawing(step, 1000 * step, 7)).concat(RECORD)],
  ["the earlier attempt's steps, read again", [line(1, 5), line(21)]],
  ["a later stage that counts from 1", [line(21), line(1)]],
])("does not take %s for one", (_, events) => {
  expect(stepSeen(events)).toBeUndefined();
});
