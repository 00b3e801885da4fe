import { accessSync, constants, createWriteStream, statSync } from "node:fs";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { printable } from "@x/user-text";
import { ExitError } from "./exit.js";
import { isForeign, type Output } from "./protect-inputs.js";

export const STDOUT = "-";

type Format = "html" | "csv";

const FORMATS: Record<Format, { name: RegExp; start: string }> = {
  html: { name: /\.html?$/i, start: "<!doctype html>" },
  csv: { name: /\.csv$/i, start: "step,series,value" },
};

const REASONS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EACCES: "permission denied",
  ENOSPC: "the disk is full",
};

function cannotWrite(exitCode: 1 | 2, path: string, cause: unknown): ExitError {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return new ExitError(exitCode, printable(`cannot write ${path}: ${REASONS[code] ?? message}.`), { cause });
}

/** The files that a command's `--html` and `--csv` name. */
export const outputsOf = (flags: Partial<Record<Format, string>>): Output[] =>
  (["html", "csv"] as const).flatMap((format) => {
    const path = flags[format];
    return path === undefined ? [] : [{ flag: `--${format}`, path, start: FORMATS[format].start }];
  });

/** Refuses a bad path before the logs are read, which may be slow or possible only once. */
export function checkOutput(format: Format, path: string): void {
  if (path === STDOUT) return;
  const { name, start } = FORMATS[format];
  let problem: string | undefined;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    accessSync(stats ? path : dirname(path), constants.W_OK);
    if (path === "" || path.endsWith("/") || stats?.isDirectory())
      problem = `--${format} needs a file, and "${path}" is not one.`;
    // `--html train.log` takes the log for the flag's value.
    else if (!name.test(path) && isForeign({ path, start }))
      problem = `--${format} would overwrite ${path}, which xtrain did not write.`;
  } catch (cause) {
    throw cannotWrite(2, path, cause);
  }
  if (problem)
    throw new ExitError(2, printable(`${problem} Name the file to write: --${format} report.${format}`));
}

export async function writeOutput(
  path: string,
  chunks: Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  try {
    if (path === STDOUT) await pipeline(Readable.from(chunks), process.stdout, { end: false });
    else await pipeline(Readable.from(chunks), createWriteStream(path));
  } catch (cause) {
    const { code, syscall } = cause as NodeJS.ErrnoException;
    if (code === "EPIPE") return;
    throw syscall ? cannotWrite(1, path, cause) : cause;
  }
  if (path !== STDOUT) process.stderr.write(`Wrote ${printable(path)}\n`);
}
