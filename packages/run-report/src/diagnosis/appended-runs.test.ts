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
