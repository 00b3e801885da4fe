import { join } from "node:path";
import { findLocalJob } from "@x/run-session/jobs";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { startApp } from "../../test-app.js";

async function watchRecords(count, recordAt) {
  const lines = Array.from(
    { length: count },
    (_, at) => `${JSON.stringify({ step: at + 1, ...recordAt(at + 1) })}\n`,
  );
  const path = join(tempDir({ "train.log": lines.join("") }), "train.log");
  const job = startApp(findLocalJob([path], { runsRoot: tempDir() }));
  await job.shows(`step ${count}`);
  return job;
}

it("finds a metric by typing, and gives its exact value and its line at any step", async () => {
  const job = await watchRecords(30_000, (step) => ({
    loss: 1 / step,
    "policy/kl_penalty": step === 4312 ? 11.00492 : 11,
    "policy/clipped": 2,
    "policy/entropy": 2,
  }));
  expect(job.press("m", ..."policy/entropy")).toContain("› entropy");
  expect(job.press("escape", "m", ..."pol")).toMatch(/› policy\/clipped\n {2}policy\/kl_penalty/);
  job.press(..." KL", "return");
  await job.shows(/policy\/kl_penalty {2}11 at step 30000 +30,?000 points/);
  job.press(":", ..."4312", "return");
  await job.shows(/11\.00492 at step 4312 +zoomed to 101 points.*11\.005┤.*step 4262 +step 4362/s);
  expect(job.press("right")).toContain("11 at step 4313");
  job.press("+");
  await job.shows(/zoomed to 51 points.*step 4288 +step 4338/s);
  job.press("G");
  await job.shows(/at step 30000 +zoomed to 51 points/);
  job.press("0");
  await job.shows(/30,?000 points/);
  job.press(":", ..."4312", "return");
  await job.shows("at step 4312");
  job.press("return");
  await job.shows('4312 ▶ {"step":4312,');
  expect(job.press("escape")).toContain("[6 Charts]");
});

it("draws an exponential decay as a straight line on the log scale, and says what that leaves out", async () => {
  const job = await watchRecords(60, (step) => ({ loss: step === 2 ? 0 : 10 ** (-step / 10) }));
  const middleRowOf = (screen) =>
    screen
      .split("\n")
      .filter((row) => /[│┤]/.test(row))
      .findIndex((row) => /[\u2801-\u28ff]/.test(row[44] ?? ""));
  job.press("6");
  expect(middleRowOf(await job.shows("60 points"))).toBe(15);
  const screen = job.press("l");
  expect(screen).toContain("log scale, without values ≤ 0");
  expect([7, 8]).toContain(middleRowOf(screen));
});
