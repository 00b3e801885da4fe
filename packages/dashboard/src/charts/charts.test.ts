import { expect, it } from "vitest";
import { groupMetrics } from "./group-metrics.js";
import { metricSpec } from "./metric-spec.js";

const METRICS = ["train/aux_loss", "lr", "gpu/celsius", "loss", "phase/wait", "reward", "loss"].map(
  (name) => ({ name, x: "step" }),
);
const groups = (search) =>
  groupMetrics(METRICS, search).map(({ title, metrics }) => `${title}: ${metrics.map(({ name }) => name)}`);

it("groups metrics with the key ones first, and finds them by any part of their names", () => {
  expect(groups()).toEqual([
    "Key metrics: loss,reward,lr",
    "Phases of a step: phase/wait",
    "GPUs: gpu/celsius",
    "Other metrics: train/aux_loss",
  ]);
  expect(["loss", "AUX train", "wait | rew |", "("].map(groups)).toEqual([
    ["Found: loss,train/aux_loss"],
    ["Found: train/aux_loss"],
    ["Found: phase/wait,reward"],
    [],
  ]);
});

const marks = [
  { kind: "save", step: 1, seconds: 10, label: "saved" },
  { kind: "restart", step: 2, seconds: null, label: "resumed" },
];
const answer = (run, x) => ({
  run,
  x,
  points: [
    [1, 2],
    [3, "NaN"],
  ],
});

it("marks events at their step or their time, and an overlay's trouble alone", () => {
  const marked = (line, x) =>
    metricSpec("loss", [{ id: "a", marks, ...line }], [answer("a", x)], x).marks.map(
      ({ x, label }) => `${label}@${x}`,
    );
  expect(marked({}, "step")).toEqual(["NaN@3", "save@1", "restart@2"]);
  expect(marked({}, "time")).toEqual(["NaN@3", "save@10"]);
  expect(marked({ letter: "B" }, "step")).toEqual(["B NaN@3", "B restart@2"]);
});

it("draws as NaN the zeros that a trainer logs once its loss is NaN, and no other zero", () => {
  const points = [0, 2, 0, 0].map((value, at) => [at, value]);
  const drawn = (name, cause) =>
    metricSpec(name, [{ id: "a", marks: [], cause }], [{ run: "a", x: "step", points }], "step").series[0].y;
  expect(drawn("loss", { kind: "nan_loss" })).toEqual([0, 2, "NaN", "NaN"]);
  for (const y of [drawn("loss", null), drawn("lr", { kind: "nan_loss" })]) expect(y).toEqual([0, 2, 0, 0]);
});

it("never overlays a curve by time on one by step", () => {
  const lines = ["a", "b"].map((id) => ({ id, label: id, marks: [] }));
  const spec = metricSpec("loss", lines, [answer("a", "time"), answer("b", "step")], "step");
  expect(spec).toMatchObject({ xName: "step", series: [{ label: "b" }] });
});
