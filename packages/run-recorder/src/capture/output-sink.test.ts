import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished, vi } from "vitest";
import { makeFifos } from "./make-fifos.js";
import { OutputSink } from "./output-sink.js";

async function written(use) {
  const path = join(tempDir(), "out");
  const fd = openSync(path, "w");
  const sink = new OutputSink(fd, expect.unreachable);
  use(sink);
  await sink.flushed();
  closeSync(fd);
  return readFileSync(path, "utf8");
}

it("keeps a note until the job's line has ended", async () => {
  const text = await written((sink) => {
    sink.write(Buffer.from("lo"));
    sink.note("note");
    sink.write(Buffer.from("ss\nnext"));
  });
  expect(text).toBe("loss\nnote\nnext");
});

it("puts a note under a progress bar that never ends its line", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const text = await written((sink) => {
    sink.write(Buffer.from("\r 5%"));
    sink.note("note");
    vi.runAllTimers();
  });
  expect(text).toBe("\r 5%\nnote\n");
});

it("holds a note while the user is at a prompt", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const text = await written((sink) => {
    sink.isInUse = () => true;
    sink.note("note");
    sink.write(Buffer.from("frame\n(Pdb) "));
    vi.advanceTimersByTime(60_000);
    sink.isInUse = () => false;
    sink.write(Buffer.from("c\n"));
  });
  expect(text).toBe("frame\n(Pdb) c\nnote\n");
});

it.runIf(process.platform === "linux")("keeps no bytes of its own while a pipe has room", () => {
  const [fifo] = makeFifos(1);
  onTestFinished(() => Object.values(fifo).forEach((fd) => void closeSync(fd)));
  const sink = new OutputSink(fifo.writeFd, expect.unreachable);
  sink.write(Buffer.from("step 1\n"));
  expect(sink.busy).toBe(false);
  expect(readSync(fifo.tailFd, Buffer.alloc(99))).toBe(7);
});
