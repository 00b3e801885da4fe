import { expect, it } from "vitest";
import { Gauges, MAX_WAITING_PER_SERIES } from "./gauges.js";

it("keeps the ends, a spike and a dip of a series that it thins, in order of time", () => {
  const sent = [];
  const gauges = new Gauges({ metric: (_, value, timeMs) => sent.push([timeMs, value]) });
  const odd = { 1237: 90, 77777: -5 };
  for (let ms = 0; ms < 100_000; ms++)
    gauges.set({ name: "loss", unit: "" }, odd[ms] ?? 2 + Math.sin(ms), ms);
  gauges.send();
  const times = sent.map(([timeMs]) => timeMs);
  expect(sent.length).toBeLessThanOrEqual(MAX_WAITING_PER_SERIES);
  expect(Object.fromEntries(sent)).toMatchObject(odd);
  expect([times[0], times.at(-1)]).toEqual([0, 99_999]);
  expect(times).toEqual([...new Set(times)].sort((a, b) => a - b));
});
