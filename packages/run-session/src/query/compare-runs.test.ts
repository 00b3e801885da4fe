import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { localQueries } from "../query.js";

const log = (steps, loss) =>
  Array.from({ length: steps }, (_, at) => `step ${at + 1}/${steps} loss=${loss}\n`).join("");

it("compares full runs at their end, though a short trial is among them", async () => {
  const cwd = tempDir({ "a.log": log(200, 1.5), "b.log": log(180, 1.25), "trial.log": log(20, 0.5) });
  const { metrics } = await localQueries({ runsRoot: cwd, cwd, now: Date.now }).compareRuns([
    "a.log",
    "b.log",
    "trial.log",
  ]);
  expect(metrics).toMatchObject([{ name: "loss", toStep: 180, values: [1.5, 1.25, null] }]);
});
