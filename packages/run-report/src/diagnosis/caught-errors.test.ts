import { expect, it } from "vitest";
import { reportOf } from "../../test/report-of.js";

const STEPS = [1, 2, 3].map((step) => `step ${step}/9 loss=1.${step}\n`).join("");
const traceback = (error, where = "fetch") =>
  `Traceback (most recent call last):\n  File "/w/train.py", line 3, in ${where}\n    get()\n${error}\n`;
const CAUGHT = traceback("ValueError: bad shard");
const CHAIN = `${CAUGHT}\nDuring handling of the above exception, another exception occurred:\n\n${traceback("KeyError: 1")}`;

it.each([
  `${CAUGHT}Retrying in 5 s\n`,
  `Could not read the shard, skipping it\n${CAUGHT}`,
  `${CHAIN}Upload failed; continuing\n`,
  `Upload failed; continuing\n${CHAIN}`,
  `${traceback("torch.OutOfMemoryError: CUDA out of memory.")}Skipping the batch\n`,
])("does not fail a log that stops after an error that the job says it goes on from (%#)", (end) => {
  expect(reportOf(STEPS + end)).toMatchObject({ status: "unknown", failure: null });
});

it.each([
  CAUGHT,
  `Retrying in 5 s\n${traceback("ValueError: bad shard", "<module>")}Retrying in 5 s\n`,
  `${CAUGHT}Retrying in 5 s\nFetching\n${CAUGHT}Giving up\n`,
  `${CAUGHT}Retrying in 5 s\nsrun: error: node1: task 0: Exited with exit code 1\n`,
])("still blames one that may have ended the job (%#)", (end) => {
  expect(reportOf(STEPS + end).failure.message).toBe("ValueError: bad shard");
});
