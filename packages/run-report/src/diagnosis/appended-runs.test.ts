import { expect, it } from "vitest";
import { reportOf } from "../../test/report-of.js";

const crash = (error) =>
  `Traceback (most recent call last):\n  File "/w/train.py", line 3, in <module>\n    main()\n${error}\n`;
const [FIRST, SECOND] = [crash("ModuleNotFoundError: No module named 'peft'"), crash("KeyError: 'prompt'")];

it("points to the last error of runs that were appended to one file, and all failed before a step", () => {
  const { advice, evidence } = reportOf(`Loading\n${FIRST}Loading\n${SECOND}`).failure;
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
