import { expect, it, onTestFinished, vi } from "vitest";
import { createRefresher } from "./refresher.js";

it("makes one request of many, rests longer after a slow one, and misses no change", async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const starts = [];
  const refresher = createRefresher(() => {
    starts.push(Date.now());
    return new Promise((resolve) => setTimeout(resolve, 1000));
  });
  for (let count = 0; count < 5; count++) refresher.ask();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(starts).toEqual([0, 5000]);
  refresher.ask();
  refresher.ask();
  refresher.stop();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(starts).toEqual([0, 5000, 60_000]);
});
