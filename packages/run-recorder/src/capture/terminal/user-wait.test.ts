import { expect, it } from "vitest";
import { UserWait } from "./user-wait.js";

const READERS = {
  "the main thread": () => true,
  "another thread": (threads) => threads === "any",
  nobody: () => false,
  unknown: () => undefined,
};
const BAR = "\r 50%|##| 1/2 [00:01<00:01, 1.00it/s]";

it.each([
  ["step 1\n", "the main thread", true],
  ["step 1\n", "another thread", false],
  ["Overwrite? [y/N] ", "another thread", true],
  ["Loading shards: ", "nobody", false],
  ["\x1b[32mipdb> \x1b[0mp lo", "nobody", true],
  ["(Pdb) c\nstep 2\n", "nobody", false],
  ["Password: ", "unknown", true],
  [BAR, "unknown", false],
])("after %j, with %s reading the terminal: %s", (output, reader, expected) => {
  const wait = new UserWait(READERS[reader]);
  wait.see(Buffer.from(output));
  expect(wait.isWaiting()).toBe(expected);
});

it("knows that a prompt was answered, although the job printed nothing since", () => {
  let isReading = true;
  const wait = new UserWait(() => isReading);
  wait.see(Buffer.from("(Pdb) "));
  expect(wait.isWaiting()).toBe(true);
  isReading = false;
  expect(wait.isWaiting()).toBe(false);
});
