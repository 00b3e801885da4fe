import { expect, it } from "vitest";
import { exitCodeFor } from "./can-restart-help.js";
import { decideRestart } from "./decide-restart.js";

const LINK = { kind: "hardware", id: "nccl/link-down", restartHelps: true, rank: null };
const killed = (id, rank = null) => ({ kind: "killed", id, restartHelps: true, rank });
const HANG = { stop: { reason: "hang" }, exit: { code: null, signal: "SIGTERM" } };

function facts({ failure = LINK, lastStep = 20, report = {}, end = {}, ...rest } = {}) {
  return {
    report: { failure, attempts: [{ lastStep }], steps: { last: lastStep, total: 100 }, ...report },
    end: { attempt: 1, exit: { code: 1, signal: null }, seconds: 60, stop: undefined, signals: [], ...end },
    earlier: [],
    allowed: 3,
    hasCheckpoint: false,
    ...rest,
  };
}

it.each([
  ["a link", {}],
  ["a killed rank", { failure: killed("signals/killed", 1) }],
  ["SIGTERM to one rank", { failure: killed("signals/stopped", 1) }],
  ["a hang", { failure: killed("xtrain/hang"), end: HANG }],
  ["a hang that exits 0 on SIGTERM", { failure: killed("xtrain/hang"), end: { ...HANG, exit: { code: 0 } } }],
  ["a failure after Ctrl-Z and fg", { end: { signals: ["SIGCONT"] } }],
  ["two failures before any step", { lastStep: null, earlier: [{ lastStep: null, seconds: 1 }] }],
  ["a failure in the last save, with a checkpoint", { lastStep: 100, hasCheckpoint: true }],
])("restarts after %s", (_, given) => {
  expect(decideRestart(facts(given)).restart).toBe(true);
});

it.each([
  ["would-fail-again", { failure: { kind: "cuda_oom", restartHelps: false } }],
  ["would-fail-again", { failure: { kind: "exception", restartHelps: false }, end: HANG }],
  ["unknown-cause", { failure: { kind: "exception" } }],
  ["unknown-cause", { failure: null }],
  ["told-to-stop", { end: { signals: ["SIGINT"] } }],
  ["told-to-stop", { end: { ...HANG, signals: ["SIGTERM"] } }],
  ["stopped-from-outside", { failure: killed("signals/stopped") }],
  ["stopped-from-outside", { failure: killed("signals/interrupted", 0) }],
  ["stopped-from-outside", { failure: killed("signals/killed"), end: { signals: ["SIGUSR1"] } }],
  ["stopped-by-flag", { end: { stop: { reason: "nan" } } }],
  ["stopped-by-flag", { end: { stop: { reason: "would-overwrite" } } }],
  ["succeeded", { end: { exit: { code: 0 } } }],
  ["scheduler", { failure: { kind: "time_limit", restartHelps: true } }],
  ["several-nodes", { report: { config: { world_size: 4 }, ranks: [{}, {}] } }],
  ["no-reader", { end: { hasLostReader: true } }],
  ["trained", { lastStep: 100 }],
  ["same-step", { earlier: [{ lastStep: 20, seconds: 1 }] }],
  ["none-left", { earlier: [{ lastStep: 5, seconds: 1 }], allowed: 1 }],
])("refuses with %s: %j", (because, given) => {
  expect(decideRestart(facts(given))).toEqual({ restart: false, because });
});

it("backs off up to 5 minutes, and starts over after a long attempt", () => {
  const delayAfter = (...seconds) => {
    const earlier = seconds.slice(0, -1).map((each) => ({ lastStep: null, seconds: each }));
    return decideRestart(facts({ earlier, end: { seconds: seconds.at(-1) }, allowed: 99 })).delayMs / 1000;
  };
  expect([delayAfter(1), delayAfter(1, 1), delayAfter(1, 1, 1)]).toEqual([2, 4, 8]);
  expect(delayAfter(...Array(20).fill(1))).toBe(300);
  expect([delayAfter(1, 1, 1, 900), delayAfter(1, 1, 900, 1)]).toEqual([2, 4]);
});

it("gives the retry code when a restart can help, and never otherwise", () => {
  const codeOf = (given, retryCode = 75) => exitCodeFor(retryCode, facts(given).report, facts(given).end);
  const bug = { kind: "exception", restartHelps: false };
  expect(codeOf({})).toBe(75);
  expect(codeOf({ failure: { kind: "preempted", restartHelps: true } })).toBe(75);
  expect(codeOf({ end: { signals: ["SIGTERM"] } })).toBeUndefined();
  expect(codeOf({ failure: bug })).toBeUndefined();
  expect(codeOf({ failure: bug, end: { exit: { code: 75 } } })).toBe(1);
  expect(codeOf({ failure: bug }, 1)).toBe(2);
});
