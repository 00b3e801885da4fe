import { type FileHandle, open, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { SafeLine } from "@x/run-session";
import { hasLevel } from "../../log/line-text.js";

async function createFile(dir: string, jobId: string): Promise<{ path: string; file: FileHandle }> {
  const stem = basename(jobId)
    .replace(/\.log$/, "")
    .replace(/[^\w.-]+/g, "-")
    .slice(0, 100);
  for (let copy = 1; ; copy++) {
    const path = join(dir, `xtrain-${stem}${copy > 1 ? `-${copy}` : ""}.log`);
    try {
      return { path, file: await open(path, "wx") };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

/** Writes the lines of at least a level to a new file that is named for the job. It leaves no file half done. */
export async function saveLines(
  dir: string,
  jobId: string,
  pages: AsyncIterable<readonly SafeLine[]>,
  level: number,
): Promise<{ path: string; count: number }> {
  const { path, file } = await createFile(dir, jobId);
  let count = 0;
  try {
    for await (const page of pages) {
      const lines = page.filter(({ text }) => hasLevel(text, level));
      count += lines.length;
      await file.appendFile(lines.map(({ text }) => `${text}\n`).join(""));
    }
    return { path, count };
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}
