import type { Binary } from "./read-binary.js";

/** The libraries that a wheel may expect of the system: manylinux's (PEP 599) and macOS's own. */
const SYSTEM_LIBRARY = {
  linux:
    /^(lib(c|m)\.so\.6|libdl\.so\.2|libpthread\.so\.0|libstdc\+\+\.so\.6|lib(gcc_s|rt|util)\.so\.1|ld-linux-[\w-]+\.so\.\d)$/,
  darwin: /^\/(usr\/lib|System\/Library)\//,
};

/** For each glibc, the newest C++ runtime that every distribution with it has, as in auditwheel's policies. */
const MANYLINUX: readonly Record<string, string>[] = [
  { GLIBC: "2.17", GLIBCXX: "3.4.19", CXXABI: "1.3.7", GCC: "4.7.0" },
  { GLIBC: "2.28", GLIBCXX: "3.4.24", CXXABI: "1.3.11", GCC: "7.0.0" },
  { GLIBC: "2.31", GLIBCXX: "3.4.28", CXXABI: "1.3.12", GCC: "7.0.0" },
  { GLIBC: "2.34", GLIBCXX: "3.4.29", CXXABI: "1.3.13", GCC: "7.0.0" },
  { GLIBC: "2.35", GLIBCXX: "3.4.30", CXXABI: "1.3.13", GCC: "12.0.0" },
  { GLIBC: "2.39", GLIBCXX: "3.4.33", CXXABI: "1.3.15", GCC: "14.0.0" },
];

const byVersion = new Intl.Collator("en", { numeric: true }).compare;

function linuxTag(binaries: ReadonlyMap<string, Binary>): string {
  let oldest = 0;
  for (const [path, { versions }] of binaries) {
    for (const needed of versions) {
      const [, family = "", version = ""] = /^([A-Z]+)_([\d.]+)$/.exec(needed) ?? [];
      const first = MANYLINUX.findIndex((has) => has[family] && byVersion(version, has[family]) <= 0);
      if (first < 0) throw new Error(`${path} needs ${needed}, which no manylinux tag known here promises.`);
      oldest = Math.max(oldest, first);
    }
  }
  return `manylinux_${MANYLINUX[oldest]?.GLIBC?.replace(".", "_")}`;
}

function macTag(binaries: ReadonlyMap<string, Binary>): string {
  const minimums = [...binaries].map(([path, { versions }]) => {
    if (!versions[0]) throw new Error(`${path} does not say which macOS it needs.`);
    return versions[0].replace("MACOS_", "");
  });
  const [major = 0, minor = 0] = minimums.sort(byVersion).at(-1)?.split(".").map(Number) ?? [];
  // From macOS 11, installers match only X_0. A binary for 13.5 would not start on 13.0, so it gets 14_0.
  return major < 11 ? `macosx_${major}_${minor}` : `macosx_${minor > 0 ? major + 1 : major}_0`;
}

/** The oldest platform on which all of these binaries load. They are keyed by path, and share an OS and a CPU. */
export function platformTag(binaries: ReadonlyMap<string, Binary>): string {
  const [first] = binaries.values();
  if (!first || first.arch === "other") throw new Error("a wheel needs Linux or macOS, on x64 or arm64.");
  for (const [path, { os, libraries }] of binaries) {
    const missing = libraries.filter((library) => !SYSTEM_LIBRARY[os].test(library));
    if (missing.length > 0) throw new Error(`${path} needs ${missing.join(", ")}, which users may not have.`);
  }
  const isX64 = first.arch === "x64";
  return first.os === "linux"
    ? `${linuxTag(binaries)}_${isX64 ? "x86_64" : "aarch64"}`
    : `${macTag(binaries)}_${isX64 ? "x86_64" : "arm64"}`;
}
