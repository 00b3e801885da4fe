/** What a program or a native addon asks of the system that loads it. */
export interface Binary {
  os: "linux" | "darwin";
  /** As Node names it. */
  arch: "x64" | "arm64" | "other";
  libraries: string[];
  /** Symbol versions such as `GLIBC_2.28`, or the oldest macOS as `MACOS_11.0`. */
  versions: string[];
}

const textAt = (bytes: Buffer, at: number): string => bytes.toString("utf8", at, bytes.indexOf(0, at));

const ELF = { magic: 0x464c457f, class64: 2, dynamic: 6, versionsNeeded: 0x6ffffffe, needed: 1 };
const ELF_MACHINES: Record<number, Binary["arch"]> = { 62: "x64", 183: "arm64" };

function readElf(bytes: Buffer): Binary {
  const arch = (bytes[4] === ELF.class64 && ELF_MACHINES[bytes.readUInt16LE(18)]) || "other";
  const binary: Binary = { os: "linux", arch, libraries: [], versions: [] };
  if (arch === "other") return binary;
  const u32 = (at: number) => bytes.readUInt32LE(at);
  const u64 = (at: number) => Number(bytes.readBigUInt64LE(at));
  const header = (index: number) => u64(40) + index * bytes.readUInt16LE(58);
  const sections = bytes.readUInt16LE(60);
  if (sections === 0) throw new Error("a binary has no section headers, so what it needs is unknown.");
  for (let index = 0; index < sections; index++) {
    const section = header(index);
    const [type, start, size] = [u32(section + 4), u64(section + 24), u64(section + 32)];
    const name = (offset: number) => textAt(bytes, u64(header(u32(section + 40)) + 24) + offset);
    if (type === ELF.dynamic) {
      for (let at = start; at < start + size; at += 16)
        if (u64(at) === ELF.needed) binary.libraries.push(name(u64(at + 8)));
    } else if (type === ELF.versionsNeeded) {
      // A chain of libraries, each with a chain of versions. The last word of a link leads to the next.
      for (let library = start, left = u32(section + 44); left > 0; left--, library += u32(library + 12)) {
        let at = library + u32(library + 8);
        for (let count = bytes.readUInt16LE(library + 2); count > 0; count--, at += u32(at + 12))
          binary.versions.push(name(u32(at + 8)));
      }
    }
  }
  return binary;
}

const MACH_O = { magic: 0xfeedfacf, universal: 0xbebafeca, loadLibrary: 0xc };
const MACH_O_CPUS: Record<number, Binary["arch"]> = { 16777223: "x64", 16777228: "arm64" };
/** Where LC_VERSION_MIN_MACOSX and LC_BUILD_VERSION keep the oldest macOS. */
const MINIMUM_AT: Record<number, number> = { 36: 8, 50: 12 };

function readMachO(bytes: Buffer): Binary {
  const u32 = (at: number) => bytes.readUInt32LE(at);
  const binary: Binary = { os: "darwin", arch: MACH_O_CPUS[u32(4)] ?? "other", libraries: [], versions: [] };
  for (let at = 32, left = u32(16); left > 0; left--, at += u32(at + 4)) {
    if (u32(at) === MACH_O.loadLibrary) binary.libraries.push(textAt(bytes, at + u32(at + 8)));
    const offset = MINIMUM_AT[u32(at)];
    if (offset)
      binary.versions.push(`MACOS_${bytes.readUInt16LE(at + offset + 2)}.${bytes[at + offset + 1]}`);
  }
  return binary;
}

/** Reads an ELF or a Mach-O file. A universal one gives a binary for each CPU, and any other file gives none. */
export function readBinaries(bytes: Buffer): Binary[] {
  const magic = bytes.length < 64 ? 0 : bytes.readUInt32LE(0);
  if (magic === ELF.magic) return [readElf(bytes)];
  if (magic === MACH_O.magic) return [readMachO(bytes)];
  if (magic !== MACH_O.universal) return [];
  const starts = Array.from({ length: bytes.readUInt32BE(4) }, (_, at) => bytes.readUInt32BE(16 + at * 20));
  return starts.flatMap((start) => readBinaries(bytes.subarray(start)));
}
