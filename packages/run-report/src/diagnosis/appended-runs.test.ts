import { expect, it } from "vitest";
import { reportOf } from "../../test/report-of.js";

const crash = (error) =>
  `Traceback (most recent call last):\n  File "/w/train.py", line 3, in <module>\n    main()\n${error}\n`;
const [FIRST, SECOND] = [crash("ModuleNotFoundError: No module named 'peft'"), crash("KeyError: 'prompt'")];

it.each([
  [[FIRST, SECOND], "KeyError"],
  [[SECOND, FIRST, SECOND], "KeyError"],
  [[crash("torch.OutOfMemoryError: CUDA out of memory."), FIRST], "ModuleNotFoundError"],
])(
  "gives the last error of runs that were appended to one file, and all failed before a step (%#)",
  (runs, error) => {
    const { message, advice } = reportOf(runs.map((run) => `Loading\n${run}`).join("")).failure;
    expect(message).toContain(error);
    expect(advice).not.toContain("appended");
  },
);

it("gives the first error of 2 scripts, and points to the second", () => {
  const log = `Loading\n${FIRST.replace("train.py", "prepare.py")}Loading\n${SECOND}`;
  const { message, advice, evidence } = reportOf(log).failure;
  expect(message).toContain("ModuleNotFoundError");
  expect(advice).toContain("the last one's error is at line 10");
  expect(evidence.map(({ text }) => text)).toContain("KeyError: 'prompt'");
});

it.each([
  ["the same error twice", FIRST + FIRST],
  ["a chain", `${FIRST}\nDuring handling of the above exception, another exception occurred:\n\n${SECOND}`],
  ["two ranks", [FIRST, SECOND].map((text, rank) => text.replace(/^(?=.)/gm, `[rank${rank}]: `)).join("")],
])("does not take %s for appended runs", (_, log) => {
  expect(reportOf(log).failure.advice).not.toContain("appended");
});

const torchrun = (pid, error) =>
  `${error}E0301 10:00:0${pid}.000000 ${pid}00 api.py:1002] failed (exitcode: 1) local_rank: 0 (pid: ${pid}01) of binary: python
Root Cause (first observed failure):
  rank      : 0 (local_rank: 0)
  exitcode  : 1 (pid: ${pid}01)
============================================================
`;

it("gives the last error of launches of torchrun that were appended to one file", () => {
  const log = torchrun(1, FIRST) + torchrun(2, FIRST) + torchrun(3, SECOND);
  expect(reportOf(log).failure.message).toBe("KeyError: 'prompt'");
});

it("does not take a second node that lost the first for a later launch", () => {
  const lost = crash("torch.distributed.DistNetworkError: Connection reset by peer");
  expect(reportOf(torchrun(1, FIRST) + torchrun(2, lost)).failure.message).toContain("peft");
});
