import { describe, expect, it } from "vitest";
import { streamSource } from "../sources/file-source.js";
import { LineSplitter } from "./line-splitter.js";
import { LogBuffer } from "./log-buffer.js";
import { readLinesNear } from "./read-lines.js";

function shown(bytes, chunkBytes = Infinity) {
  const [splitter, buffer] = [new LineSplitter("f"), new LogBuffer()];
  for (let at = 0; at < bytes.length; at += chunkBytes)
    for (const line of splitter.push(bytes.subarray(at, at + chunkBytes))) buffer.add(line);
  return buffer.lines.map(({ line, text }) => `${line} ${text}`);
}

const TEXT = "één\n\n 10%|█ | 1/10 [00:01<00:09]\r 20%|██| 2/10 [00:02<00:08]\nlast";
const LINES = ["1 één", "2 ", "3  20%|██| 2/10 [00:02<00:08]", "4 last"];

describe("lines", () => {
  it.each([
    ["UTF-8", Buffer.from(TEXT)],
    ["a BOM and CRLF", Buffer.from(`\ufeff${TEXT.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ])("are the same in %s, however the bytes are cut", (_, bytes) => {
    for (const size of [Infinity, 2, 3, 7]) expect(shown(bytes, size)).toEqual(LINES);
  });

  it("are joined from each stream's container records", () => {
    const at = "2026-01-01T00:00:00.000000Z";
    const log = `${at} stdout P lo\n${at} stderr F warning\n${at} stdout F ss 1\n{"log":"docker\\n","stream":"stdout"}\n${at} stderr P wait\n`;
    expect(shown(Buffer.from(log), 5)).toEqual(["2 warning", "1 loss 1", "4 docker", "5 wait"]);
  });

  it("keep a message that a progress bar was drawn over", () => {
    const log = "a\n\r 10%|█ | 1/10 [00:01<00:09]disk is slow\r 20%|██| 2/10 [00:02<00:08]\n";
    for (const size of [Infinity, 5])
      expect(shown(Buffer.from(log), size)).toEqual([
        "1 a",
        "2  10%|█ | 1/10 [00:01<00:09]disk is slow",
        "2  20%|██| 2/10 [00:02<00:08]",
      ]);
  });

  it("end at carriage returns in a log that has no other line end", () => {
    const steps = ["step 1 loss=2.0", "step 2 loss=1.5", "step 3 loss=1.0"];
    const log = `${steps.join("\r")}\r`;
    for (const size of [Infinity, 1, 7, 40])
      expect(shown(Buffer.from(log), size)).toEqual(steps.map((step, at) => `${at + 1} ${step}`));
    const recorded = steps.map((step) => `2026-01-01T00:00:00.000000Z stdout P ${step}\r\n`).join("");
    expect(shown(Buffer.from(recorded)).map((line) => line.slice(2))).toEqual(steps);
  });

  it("end at carriage returns in an entry of a service", () => {
    const buffer = new LogBuffer();
    for (const text of ["\r1%|#| [0s]\r2%|#| [0s]", "got it\rdone\r", "next"])
      buffer.add({ file: "f", text });
    expect(buffer.lines.map(({ line, text }) => `${line} ${text}`)).toEqual([
      "1 2%|#| [0s]",
      "2 got it",
      "2 done",
      "3 next",
    ]);
  });

  it.each(["2026-01-01T00:00:00.5Z ", "[default0]:", "3: ", "(Trainer pid=7) "])(
    "keep %j beside its bar",
    (prefix) => {
      const bar = (step) => ` 50%|█| ${step}/6 [00:02<00:08]`;
      const log = `a\n${prefix}\r${bar(1)}\r${bar(2)}\r${bar(3)}\n`;
      for (const size of [Infinity, 1, 50])
        expect(shown(Buffer.from(log), size)).toEqual(["1 a", `2 ${prefix}${bar(3)}`]);
    },
  );

  it("keep only the latest state of a nested bar", () => {
    const bar = (step) => ` 50%|█| ${step}/6 [00:02<00:08]\x1b[A`;
    const log = `a\n${[1, 2, 3].map((step) => `\r${bar(step)}\n`).join("")}b\n`;
    for (const size of [Infinity, 1])
      expect(shown(Buffer.from(log), size)).toEqual(["1 a", "4  50%|█| 3/6 [00:02<00:08]", "5 b"]);
  });

  it("stay short when a bar is redrawn for ever, or a line never ends", () => {
    const bars = Array.from({ length: 20_000 }, (_, step) => `\r 1%|█| ${step}/20000 [00:02<00:08]`).join("");
    expect(shown(Buffer.from(bars), 100_000)).toEqual(["1  1%|█| 19999/20000 [00:02<00:08]"]);
    expect(shown(Buffer.alloc(5_000_000, "x"), 100_000)).toEqual([`1 ${"x".repeat(8000)} …[truncated]`]);
  });

  it.each(["utf8", "utf16le"])("are found by number in %s", async (encoding) => {
    const bytes = Buffer.from(
      `\ufeff${Array.from({ length: 9000 }, (_, at) => `n${at + 1}\n`).join("")}`,
      encoding,
    );
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += 1000) yield bytes.subarray(at, at + 1000);
    }
    const [lines] = await readLinesNear(streamSource("f", chunks), [4321], 500);
    expect(lines.find(({ line }) => line === 4321)?.text).toBe("n4321");
    expect(lines.length).toBeLessThan(1500);
  });
});

it("keeps the latest 20,000 lines, and fewer of long ones", () => {
  for (const [chars, kept] of [
    [10, 20_000],
    [8000, 1000],
  ]) {
    const buffer = new LogBuffer();
    const text = "x".repeat(chars);
    for (let line = 1; line <= 25_000; line++) buffer.add({ file: "f", text, line, isSafe: true });
    buffer.trim(1);
    expect([buffer.lines.length, buffer.lines.at(-1).line]).toEqual([kept, 25_000]);
  }
});

it("masks a value under its name however the bytes were cut", () => {
  const log = Buffer.from("api_keys:\n- hunter\n- hunter\nlr: 1\n");
  for (const size of [Infinity, 1, 7])
    expect(shown(log, size)).toEqual(["1 api_keys:", "2 - ***", "3 - ***", "4 lr: 1"]);
});
