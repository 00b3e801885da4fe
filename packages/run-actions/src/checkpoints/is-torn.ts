import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";

const MAX_HEADER_BYTES = 100 * 2 ** 20;
const [ZIP_START, ZIP_END] = ["PK\x03\x04", "PK\x05\x06"];
/** A zip's closing record, with no comment, as torch writes it. */
const ZIP_END_BYTES = 22;

function bytesAt(fd: number, position: number, length: number): Buffer {
  const buffer = Buffer.alloc(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, position));
}

/** A safetensors file opens with the length of a JSON header, which gives where each tensor ends. */
function isTornSafetensors(fd: number, size: number): boolean {
  const headerBytes = Number(bytesAt(fd, 0, 8).readBigUInt64LE());
  if (headerBytes > Math.min(size, MAX_HEADER_BYTES)) return true;
  const tensors: { data_offsets?: number[] }[] = Object.values(
    JSON.parse(bytesAt(fd, 8, headerBytes).toString()),
  );
  return tensors.some(({ data_offsets }) => 8 + headerBytes + (data_offsets?.[1] ?? 0) > size);
}

/** Whether a checkpoint's file was cut off, where its format can show that. */
export function isTorn(path: string): boolean {
  if (!/\.(?:safetensors|pt|pth|ckpt|bin|tar|npz|distcp|json)$/.test(path)) return false;
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    const { size } = fstatSync(fd);
    if (size === 0) return true;
    if (path.endsWith(".safetensors")) return isTornSafetensors(fd, size);
    if (path.endsWith("_state.json"))
      return JSON.parse(readFileSync(fd, "utf8").replace(/-?\b(?:NaN|Infinity)\b/g, "0")) === null;
    // A .distcp file is several zips, one after another.
    if (bytesAt(fd, 0, 4).toString("latin1") !== ZIP_START) return false;
    return !bytesAt(fd, Math.max(0, size - ZIP_END_BYTES), ZIP_END_BYTES)
      .toString("latin1")
      .startsWith(ZIP_END);
  } catch {
    return true;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
