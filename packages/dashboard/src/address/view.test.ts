import { expect, it } from "vitest";
import { addressOf, parseView } from "./view.js";

it.each([
  { page: "runs", runs: [] },
  {
    page: "runs",
    runs: [],
    q: "lr>1e-4 a&b=c #ü+",
    status: "failed",
    sort: "-best_loss",
    pick: ["b", "a,c"],
    show: ["args.x"],
  },
  { page: "run", runs: ["a/b?c%"], tab: "log", regex: true, rank: 0, at: "node 1:/x/y.log", line: 502 },
  {
    page: "compare",
    runs: ["c", "a", "b"],
    x: "time",
    log: true,
    smooth: 0.9,
    steps: [0, 10],
    seconds: [5, 60],
  },
])("restores %j from its address", (view) => {
  expect(parseView(new URL(addressOf(view), "http://h/").hash)).toEqual(view);
});

it("writes an address that a person can read", () => {
  const view = { page: "run", runs: ["job"], metric: "gpu/util", steps: [4300, 4400], log: false, q: "" };
  expect(addressOf(view)).toBe("#run/job?metric=gpu/util&steps=4300-4400");
});

it("leaves out what makes no sense", () => {
  expect(parseView("#run/a/b?steps=9-3&smooth=7&tab=x&rank=-1&line=1e3&what=1")).toEqual({
    page: "run",
    runs: ["a"],
  });
  expect(parseView("#compare/%zz/a/a")).toEqual({ page: "compare", runs: ["%zz", "a"] });
  for (const hash of ["", "#", "#run", "#compare/", "#nothing/a"])
    expect(parseView(hash)).toEqual({ page: "runs", runs: [] });
});
