import { expect, it } from "vitest";
import { framesOf } from "./held-stack.js";

const DUMP = String.raw`Timeout (0:00:03)!
Thread 0x00007f10aa (most recent call first):
  File "/dev/shm/xtrain-probe-a/xtrain_probe/watcher.py", line 9 in _run

Thread 0x00007f10 [python] (most recent call first):
  File "/home/jos\xe9/\u8a13\u7df4.py", line 50 in tokenize
  File "/dev/shm/xtrain-probe-a/xtrain_probe/as_importlib_bootstrap.py", line 28 in wrapper
  File "train.py", line 7 in <module>
`;

it("gives the training thread's frames, without the probe's", () => {
  expect(framesOf(DUMP, "7f10")).toEqual([
    { file: "/home/josé/訓練.py", line: 50, function: "tokenize" },
    { file: "train.py", line: 7, function: "<module>" },
  ]);
});

it("gives none where that thread is not in the dump", () => {
  expect(framesOf(DUMP, "7f11")).toEqual([]);
});
