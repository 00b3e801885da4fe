import { expect, it } from "vitest";
import { factsOf } from "../compare/differences.js";
import { allColumns, nextSort, shownColumns } from "./columns.js";
import { findRuns, keepOrder, parseSearch } from "./find-runs.js";

import { settingsOnlyIn } from "./settings-only-in.js";

const run = (id, day, loss, settings, more = {}) => ({
  id,
  name: id,
  status: "succeeded",
  verdict: "succeeded",
  cause: null,
  tags: [],
  note: "",
  step: 1200,
  totalSteps: 2000,
  values: { loss: { last: loss, lastStep: 1200, best: 0.25, bestStep: 9 } },
  settings: { "args.seed": 1, "args.output_dir": id, ...settings },
  startedAt: `2026-01-0${day}T00:00:00Z`,
  updatedAt: "2026-01-09T00:00:00Z",
  ...more,
});
const NAN = {
  status: "failed",
  verdict: "failed",
  cause: { kind: "nan_loss", id: null, title: "NaN loss", message: "" },
};
const RUNS = [
  run("old", 1, 0.5, { "args.lr": 1e-4, "args.r": 8 }, { tags: ["base"] }),
  run("nan", 3, "NaN", { "args.lr": 1e-2, "args.r": 8 }, NAN),
  run("new", 4, 0.9, { "args.lr": 1e-4, "args.r": 16 }),
  run("live", 2, 0.7, { "args.lr": 2e-5, "args.r": 8 }, { status: "running", verdict: "stalled" }),
];
const listed = (choices) =>
  findRuns(RUNS, choices)
    .listed.map(({ id }) => id)
    .join(" ");

it("lists running jobs first, then the latest, and sorts NaN last either way", () => {
  expect([{}, { sort: "loss" }, { sort: "-loss" }].map(listed)).toEqual([
    "live new nan old",
    "old live new nan",
    "new live old nan",
  ]);
});

it("filters by words, conditions, status, cause and tag", () => {
  const all = [
    { q: "loss < 0.8 OL" },
    { q: "lr=0.0001 r>" },
    { status: "stalled" },
    { cause: "nan_loss" },
    { tag: "base" },
  ];
  expect(all.map(listed)).toEqual(["old", "new old", "live", "nan", "old"]);
  expect(parseSearch("<b>x</b> a!=2")).toEqual({ q: "<b>x</b>", where: ["a!=2"] });
  expect(findRuns(RUNS, { q: "los<1" }).error.message).toContain('no run has a column "los"');
});

it("shows the settings that differ among the listed runs, and any that is asked for", () => {
  const ids = (runs, choices = {}) =>
    shownColumns(allColumns(RUNS), { searched: runs, listed: runs }, choices)
      .map(({ id }) => id)
      .join(" ");
  expect(ids(RUNS)).toBe("step loss best_loss args.lr args.r started");
  expect(ids([RUNS[0], RUNS[2]], { show: ["args.seed", "gone"], hide: ["step"] })).toBe(
    "loss best_loss args.r started args.seed",
  );
});

it("names a setting that all of a group have and no other run, and keeps quiet about a few", () => {
  const sweep = [8, 8, 8, 4, 2, 2].map((batch, at) =>
    run(`r${at}`, 1, 1, { "args.batch": batch, "args.lr": at % 2 }),
  );
  expect(settingsOnlyIn(["r0", "r1", "r2"], sweep)).toEqual(["batch = 8"]);
  expect(settingsOnlyIn(["r4", "r5"], sweep)).toEqual([]);
  expect(settingsOnlyIn(["r0", "r1", "r2"], sweep.slice(0, 3))).toEqual([]);
  expect(settingsOnlyIn(["r0", "r1", "r2"], [...sweep, run("ok", 1, 1, { "args.batch": 8 })])).toEqual([]);
});

it("shows NaN as NaN, and nothing where a run has no value", () => {
  const texts = (id) =>
    [RUNS[1], { ...RUNS[3], values: {} }].map(allColumns(RUNS).find((column) => column.id === id).text);
  expect(["loss", "args.lr", "step"].map(texts)).toEqual([
    ["NaN", ""],
    ["0.01", "2e-5"],
    ["1,200 / 2,000", "1,200 / 2,000"],
  ]);
});

it("sorts the better way first, then the other, then not at all", () => {
  const reward = { id: "reward", isHighFirst: true };
  expect(["loss", "-reward", "reward"].map((sort) => nextSort(reward, sort))).toEqual([
    "-reward",
    "reward",
    undefined,
  ]);
});

it("holds rows in their order, and lets new ones in", () => {
  const of = (ids) => [...ids].map((id) => ({ id }));
  expect(keepOrder(of("xcba"), of("abdc"))).toEqual(of("xabc"));
});

it("puts what was set before what came of it, and paths last", () => {
  const facts = factsOf({
    runs: RUNS.slice(0, 2),
    differences: [
      { name: "args.output_dir", values: ["a", "b"] },
      { name: "args.amp", values: [false, null] },
    ],
    metrics: [{ name: "loss", fromStep: 1081, toStep: 1200, values: [0.51234, "NaN"] }],
  });
  expect(facts.map(({ name, cells }) => `${name}: ${cells.join("|")}`)).toEqual([
    "amp: false|",
    "loss at 1,200: 0.5123|NaN",
    "Step: 1,200 / 2,000|1,200 / 2,000",
    "output_dir: a|b",
  ]);
});
