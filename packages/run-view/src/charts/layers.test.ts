import { expect, it } from "vitest";
import { formatCount, formatExact } from "../format.js";
import { evenTicks, logTicks } from "./axes.js";
import { layOut } from "./layers.js";
import { smooth } from "./smooth.js";
import { describeReadings } from "./tooltip.js";
import { moveBy, snap, valuesAt } from "./values-at.js";

const line = (label, x, y, more = {}) => ({ label, color: "blue", x, y, ...more });
const specOf = (...series) => ({ xName: "step", series, marks: [] });

it("smooths without a pull towards zero, and past a gap", () => {
  expect(smooth([4, 4, 4], 0.99).map((value) => value.toFixed(9))).toEqual(Array(3).fill("4.000000000"));
  expect(smooth([0, null, 3, 3], 0.5)).toEqual([0, null, 2, 4.5 / 1.75]);
  expect(smooth([1, 5, 2], 0)).toEqual([1, 5, 2]);
});

it("smooths a thinned curve from its means, since its points are extremes", () => {
  const spec = specOf(line("", [1, 2, 3], [0, 90, "NaN"], { means: [2, 2, 2] }));
  expect(layOut(spec, { smoothing: 0.5 }).layers[0].smoothed).toEqual([2, 2, null]);
});

it("fits the height to what is in view, or to a line that crosses it", () => {
  const spec = specOf(line("", [0, 10, 20, 30], [100, 2, 3, "NaN"]));
  expect([undefined, [10, 30], [12, 18], [40, 50]].map((range) => layOut(spec, { range }).heights)).toEqual([
    [2, 100],
    [2, 3],
    [2, 3],
    undefined,
  ]);
});

it("leaves a zero out of a log scale, and keeps a curve that goes below zero linear", () => {
  const logOf = (...y) => layOut(specOf(line("", [1, 2, 3], y)), { log: true });
  expect(logOf(0, 1, 10)).toMatchObject({ log: true, heights: [1, 10] });
  expect([logOf(-1, 1, 10).log, logOf(0, 0, 0).log]).toEqual([false, false]);
});

it("labels a scale of any span", () => {
  expect(evenTicks(0, 1.1e38)).toEqual([0, 2e37, 4e37, 6e37, 8e37, 1e38]);
  expect(evenTicks(-0.12, 0.31)).toEqual([-0.1, 0, 0.1, 0.2, 0.3]);
  expect(logTicks(0.8, 2.4)).toEqual([1, 1.5, 2]);
  expect(logTicks(0.4, 12)).toEqual([0.5, 1, 2, 5, 10]);
  expect(logTicks(1e-3, 1e14)).toEqual([1e-3, 1, 1e3, 1e6, 1e9, 1e12]);
});

it("stacks layers that lack some steps, and draws the top first", () => {
  const spec = specOf(line("a", [1, 2], [1, 1], { hatch: "up" }), line("b", [2], [5], { hatch: "down" }));
  expect(layOut(spec, {}).layers.map(({ heights }) => heights)).toEqual([[6], [1, 1]]);
});

it("reads each run at its own nearest step, but not a run that had ended", () => {
  const layout = layOut(specOf(line("a", [10, 20, 30], [1, 2, 3]), line("b", [4, 18, 24], [1, 2, 3])), {});
  const read = (near) =>
    valuesAt(layout, snap(layout, near)).map(({ layer, x }) => `${layer.series.label}${x}`);
  expect([read(19.4), read(29)]).toEqual([["a20", "b18"], ["a30"]]);
  expect([1, -2, Infinity].map((count) => moveBy(layout, 20, count))).toEqual([24, 10, 30]);
});

it("reads out every digit", () => {
  const spec = specOf(line("", [4312], [11.00492]));
  expect(describeReadings(spec, valuesAt(layOut(spec, {}), 4312), 4312)).toBe("step 4,312: 11.00492");
  expect([0.1 + 0.2, 2.5e-5, 2 ** 53, "NaN"].map(formatExact)).toEqual([
    "0.3",
    "2.5e-5",
    "9007199254740992",
    "NaN",
  ]);
  expect([999, 1234567, 1234.56789].map(formatCount)).toEqual(["999", "1,234,567", "1,234.56789"]);
});
