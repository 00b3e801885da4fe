import { expect, it } from "vitest";
import { HeardClock } from "./pulse.js";

it("counts only time that was heard at both ends, with no sleep or suspension between", () => {
  const clock = new HeardClock(0);
  const heard = [
    clock.tick(500, true),
    clock.tick(1000, false),
    clock.tick(1500, true),
    clock.tick(9e6, true),
  ];
  clock.resume(9e6);
  heard.push(clock.tick(9e6 + 500, true), clock.tick(9e6 + 1000, true));
  expect(heard).toEqual([true, false, false, false, false, true]);
  expect(clock.heardMs).toBe(1000);
});

it("dates a suspension once, whether the tick or the signal comes first after it", () => {
  const clock = new HeardClock(0);
  clock.tick(500, true);
  expect([clock.resume(600), clock.resume(60_000), clock.resume(60_001)]).toEqual([
    undefined,
    600,
    undefined,
  ]);
  clock.tick(90_000, true);
  expect(clock.resume(90_005)).toBe(60_001);
});
