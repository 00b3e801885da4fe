import { dirname } from "node:path";
import { notesVersion, type RunNotes, readNotes, type SavedNotes, writeNotes } from "@x/run-session/query";
import type { Database } from "./database.js";

/** A run's notes in the store, and the run folders that may hold newer ones. */
export interface NotesPlaces {
  stored?: SavedNotes;
  dirs: string[];
}

export function latestNotes({ stored, dirs }: NotesPlaces = { dirs: [] }): RunNotes {
  const all = [...dirs.flatMap((dir) => readNotes(dir) ?? []), ...(stored ? [stored] : [])];
  const { tags = [], note = "" } = all.sort((a, b) => b.savedMs - a.savedMs)[0] ?? {};
  return { tags, note };
}

export const versionOfNotes = ({ stored, dirs }: NotesPlaces = { dirs: [] }): string =>
  [stored?.savedMs, ...dirs.map(notesVersion)].join();

/** Tags and notes. Those of a run folder are kept in it too, where `xtrain runs` and `xtrain tag` find them. */
export class NotesTable {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** By run: of one, or of all. */
  places(runId?: string): Map<string, NotesPlaces> {
    const [only, ids] = runId === undefined ? ["true", []] : ["run_id = ?", [runId]];
    const places = new Map<string, NotesPlaces>();
    // Only a folder that this server tails is on this machine: a sender can name any path.
    const folders = `SELECT run_id, name FROM sources WHERE origin = 'tail' AND folder IS NOT NULL AND ${only}`;
    for (const [id, output] of this.#db.arrays<[string, string]>(folders, ...ids))
      places.set(id, { dirs: [...(places.get(id)?.dirs ?? []), dirname(output)] });
    const notes = `SELECT run_id, tags, note, saved_ms FROM notes WHERE ${only}`;
    for (const [id, tags, note, savedMs] of this.#db.arrays<[string, string, string, number]>(notes, ...ids))
      places.set(id, { dirs: places.get(id)?.dirs ?? [], stored: { tags: JSON.parse(tags), note, savedMs } });
    return places;
  }

  /** Where a folder cannot take them, as on a read-only mount, the store's copy is the newer. */
  save(runId: string, notes: RunNotes, onFolderError: (error: Error) => void): void {
    const { dirs = [], stored } = this.places(runId).get(runId) ?? {};
    const before = Math.max(stored?.savedMs ?? 0, ...dirs.map(notesVersion));
    let savedMs = Math.max(Date.now(), before + 1);
    for (const dir of dirs) {
      try {
        writeNotes(dir, notes);
        // The folder's file system has a clock of its own, by which a later change must count as later.
        savedMs = notesVersion(dir);
      } catch (error) {
        onFolderError(error as Error);
      }
    }
    const insert = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)";
    this.#db.run(insert, runId, JSON.stringify(notes.tags), notes.note, Math.floor(savedMs));
  }
}
