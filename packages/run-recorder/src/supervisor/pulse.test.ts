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
  clock.interrupt();
  heard.push(clock.tick(9e6 + 500, true), clock.tick(9e6 + 1000, true));
  expect(heard).toEqual([true, false, false, false, false, true]);
  expect(clock.heardMs).toBe(1000);
});
