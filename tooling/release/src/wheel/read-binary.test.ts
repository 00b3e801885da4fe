import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readBinaries } from "./read-binary.js";

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const MACH_O = Buffer.concat([
  words(0xfeedfacf, 0x0100000c, 0, 2, 2, 72, 0, 0),
  words(0x32, 24, 1, 0x000d0500, 0x000f0000, 0),
  words(0xc, 48, 24, 0, 0, 0),
  Buffer.from("/usr/lib/libc++.1.dylib\0"),
]);
const READ = {
  os: "darwin",
  arch: "arm64",
  libraries: ["/usr/lib/libc++.1.dylib"],
  versions: ["MACOS_13.5"],
};

it("reads the Node that runs this", () => {
  expect(readBinaries(readFileSync(process.execPath))).toContainEqual(
    expect.objectContaining({
      os: process.platform,
      arch: process.arch,
      libraries: expect.arrayContaining([expect.stringMatching(/libc\.|libSystem/)]),
    }),
  );
});

it("reads a Mach-O file, also inside a universal one", () => {
  const header = words(0xcafebabe, 1, 0x0100000c, 0, 28, MACH_O.length, 0).swap32();
  expect(readBinaries(MACH_O)).toEqual([READ]);
  expect(readBinaries(Buffer.concat([header, MACH_O]))).toEqual([READ]);
});

it("takes no other file for a binary", () => {
  expect([Buffer.alloc(0), readFileSync(import.meta.filename)].flatMap(readBinaries)).toEqual([]);
});
