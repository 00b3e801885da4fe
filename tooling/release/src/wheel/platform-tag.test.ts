import { expect, it } from "vitest";
import { platformTag } from "./platform-tag.js";

const tagOf = (os, arch, ...needs) =>
  platformTag(
    new Map(needs.map((each, at) => [`file${at}`, { os, arch, libraries: [], versions: [], ...each }])),
  );
const needing = (...versions) => ({ versions });

it.each([
  ["manylinux_2_17_x86_64", [needing("GLIBC_2.2.5", "GLIBC_2.9")]],
  ["manylinux_2_28_x86_64", [needing("GLIBC_2.17"), needing("GLIBC_2.28", "GLIBCXX_3.4.21")]],
  ["manylinux_2_34_x86_64", [needing("GLIBC_2.28"), needing("GLIBC_2.17", "GLIBCXX_3.4.29")]],
])("gives %s for the most demanding binary", (tag, needs) => {
  expect(tagOf("linux", "x64", ...needs)).toBe(tag);
});

it.each([
  ["macosx_10_15_arm64", ["MACOS_10.9", "MACOS_10.15"]],
  ["macosx_14_0_arm64", ["MACOS_14.0", "MACOS_11.0"]],
  ["macosx_14_0_arm64", ["MACOS_13.5"]],
])("gives %s for %j", (tag, minimums) => {
  expect(tagOf("darwin", "arm64", ...minimums.map((each) => needing(each)))).toBe(tag);
});

it.each([
  ["linux", { libraries: ["libc.so.6", "libnode.so.115"] }, "file0 needs libnode.so.115,"],
  ["linux", { libraries: ["libc.musl-x86_64.so.1"] }, "libc.musl"],
  ["linux", needing("GLIBC_2.99"), "GLIBC_2.99"],
  ["linux", needing("GLIBC_PRIVATE"), "GLIBC_PRIVATE"],
  ["darwin", { libraries: ["/opt/homebrew/lib/libuv.1.dylib"] }, "libuv"],
  ["darwin", {}, "which macOS"],
])("refuses on %s what no tag can promise: %j", (os, needs, message) => {
  expect(() => tagOf(os, "x64", needs)).toThrow(message);
});
