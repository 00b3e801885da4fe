import { createHash } from "node:crypto";
import { createWriteStream, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";

export interface WheelFile {
  path: string;
  bytes: Buffer;
  isExecutable?: boolean;
}

export interface Wheel {
  name: string;
  version: string;
  platform: string;
  files: readonly WheelFile[];
  /** The files of the `.dist-info` folder, by their path in it, but for WHEEL and RECORD. */
  info: Record<string, string | Buffer>;
}

/** One date for every file, so that the same files give the same wheel. */
const DATE = new Date(2020, 0, 1);

const recordRow = ({ path, bytes }: WheelFile): string =>
  `"${path.replaceAll('"', '""')}",sha256=${createHash("sha256").update(bytes).digest("base64url")},${bytes.length}\n`;

/** Writes a wheel in the format of PEP 427, and gives its path. */
export async function writeWheel(dir: string, { name, version, platform, ...wheel }: Wheel): Promise<string> {
  const tag = `py3-none-${platform}`;
  const infoDir = `${name}-${version}.dist-info`;
  const WHEEL = `Wheel-Version: 1.0\nGenerator: xtrain\nRoot-Is-Purelib: false\nTag: ${tag}\n`;
  const files = [...wheel.files];
  for (const [path, text] of Object.entries({ ...wheel.info, WHEEL }))
    files.push({ path: `${infoDir}/${path}`, bytes: Buffer.from(text) });
  const record = `${infoDir}/RECORD`;
  files.push({ path: record, bytes: Buffer.from(`${files.map(recordRow).join("")}${record},,\n`) });

  const zip = new ZipFile();
  for (const { path, bytes, isExecutable } of files) {
    // pip keeps the executable bit only if the mode also says that this is a regular file.
    const mode = isExecutable ? 0o100755 : 0o100644;
    zip.addBuffer(bytes, path, { mode, mtime: DATE, forceDosTimestamp: true });
  }
  zip.end();
  const path = join(dir, `${name}-${version}-${tag}.whl`);
  mkdirSync(dir, { recursive: true });
  await pipeline(zip.outputStream, createWriteStream(`${path}.part`));
  renameSync(`${path}.part`, path);
  return path;
}
