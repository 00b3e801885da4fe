import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText, maskSecrets, printable, whyUnreadable } from "@x/user-text";
import { statOf } from "../find/skim-cache.js";
import { QueryError } from "../query/query-error.js";
import type { RunNotes } from "../query/types.js";

export const NOTES_FILE = "notes.json";
const MAX_BYTES = 2 ** 20;

export interface SavedNotes extends RunNotes {
  savedMs: number;
}

const isText = (value: unknown): value is string => typeof value === "string";

/** Undefined if there is no such file, and null if it cannot be understood. */
function parse(path: string): SavedNotes | null | undefined {
  const stats = statOf(path);
  if (!stats) return undefined;
  try {
    if (!stats.isFile() || stats.size > MAX_BYTES) return null;
    const saved = JSON.parse(decodeText(readFileSync(path)));
    const [tags, note] = [saved.tags ?? [], saved.note ?? ""];
    if (!Array.isArray(tags) || !tags.every(isText) || !isText(note)) return null;
    return { tags: tags.map((tag) => maskSecrets(tag)), note: maskSecrets(note), savedMs: stats.mtimeMs };
  } catch {
    return null;
  }
}

/** The tags and the note in a run folder. A damaged file hides no run. */
export const readNotes = (dir: string): SavedNotes | undefined => parse(join(dir, NOTES_FILE)) ?? undefined;

/** Changes when they do. */
export const notesVersion = (dir: string): number => statOf(join(dir, NOTES_FILE))?.mtimeMs ?? 0;

/** Throws a `QueryError`, and leaves the file as it is, if that is damaged or cannot be written. */
export function writeNotes(dir: string, { tags, note }: RunNotes): void {
  const path = join(dir, NOTES_FILE);
  if (parse(path) === null)
    throw new QueryError(
      "bad_query",
      printable(`${path} is not JSON with "tags" and a "note". Mend or delete it.`),
    );
  try {
    const draft = `${path}.${process.pid}.tmp`;
    writeFileSync(draft, `${JSON.stringify({ tags, note }, null, 2)}\n`);
    renameSync(draft, path);
  } catch (cause) {
    throw new QueryError("unavailable", printable(`cannot write ${path}: ${whyUnreadable(cause)}.`), {
      cause,
    });
  }
}
