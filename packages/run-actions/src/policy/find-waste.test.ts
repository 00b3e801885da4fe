import { createRunAnalysis } from "@x/run-report";
import { createLogReader } from "@x/train-logs";
import { expect, it } from "vitest";
import { findWaste } from "./find-waste.js";

function wasteIn(losses) {
  const analysis = createRunAnalysis();
  analysis.add({ type: "launch", timeMs: 0, at: { file: "", line: 0, text: "" }, speaker: "" });
  const text = losses.map((loss, at) => `step ${at + 1}/99 loss=${loss}\n`).join("");
  createLogReader({ file: "a.log", onEvent: analysis.add }).push(Buffer.from(text));
  return findWaste(analysis.result({ liveAtMs: 1 })).map(({ id, isSure }) => [id, isSure]);
}

const times = (count, loss) => Array(count).fill(loss);

it("warns of a NaN after 3 records, and is sure after 5", () => {
  expect(wasteIn([2.5, 2.4, "nan"])).toEqual([]);
  expect(wasteIn([2.5, 2.4, ...times(3, "nan")])).toEqual([["nan", false]]);
  expect(wasteIn([2.5, 2.4, ...times(5, "nan")])).toEqual([["nan", true]]);
  expect(wasteIn([2.5, ...times(4, "nan"), 2.3])).toEqual([]);
});

it("is sure that nothing is learnt only after 10 records", () => {
  expect(wasteIn(times(4, "0.0"))).toEqual([["no-learning", false]]);
  expect(wasteIn(times(10, "0.0"))).toEqual([["no-learning", true]]);
});
