import type { Catalog } from "../catalog.js";
import type { Context } from "../context.js";
import type { Settings } from "../settings.js";
import type { Store } from "./store.js";

const CHECK_EVERY_MS = 60_000;
/** How many requests are remembered, so that one which comes again is known. */
const REMEMBERED_REQUESTS = 100_000;
/** A run that was written to this recently is trimmed, not deleted. */
const BUSY_MS = 30 * 60_000;

function deleteRun({ db }: Store, id: string): void {
  db.run("DELETE FROM points WHERE series_id IN (SELECT id FROM series WHERE run_id = ?)", id);
  db.run("DELETE FROM marks WHERE name >= ?1 || ':' AND name < ?1 || ';'", `exported:${id}`);
  db.run("DELETE FROM runs WHERE id = ?", id);
}

/** Deletes the oldest quarter of each kind of row, over all runs. Gives how many went. */
function trimOldest({ db }: Store): number {
  let deleted = 0;
  for (const table of ["chunks", "logs", "spans"]) {
    const oldest = `SELECT rowid FROM ${table} ORDER BY rowid LIMIT (SELECT count(*) / 4 FROM ${table})`;
    deleted += db.run(`DELETE FROM ${table} WHERE rowid IN (${oldest})`).changes;
  }
  const cut = `(SELECT time_ns FROM points WHERE series_id = ?1 ORDER BY time_ns
    LIMIT 1 OFFSET (SELECT count(*) / 4 FROM points WHERE series_id = ?1))`;
  for (const { id } of db.all<{ id: number }>("SELECT id FROM series")) {
    deleted += db.run(`DELETE FROM points WHERE series_id = ?1 AND time_ns < ${cut}`, id).changes;
  }
  db.run("UPDATE runs SET revision = revision + 1");
  return deleted;
}

/**
 * Gives a function to call often. It deletes runs that are too old, then the oldest quiet runs until the store
 * fits. If busy runs alone are too large, they lose their oldest rows. Tail cursors stay, so that nothing deleted
 * is read again.
 */
export function limitEnforcer(
  { store, metrics, warn, now }: Context,
  { maxStoreBytes, maxAgeMs }: Settings,
  catalog: Catalog,
): () => Promise<void> {
  const fits = (): boolean => store.usedBytes() <= maxStoreBytes;
  let [checkedMs, didFit] = [-Infinity, true];
  return async () => {
    if (now() - checkedMs < Math.min(CHECK_EVERY_MS, maxAgeMs) && (!didFit || fits())) return;
    checkedMs = now();
    // What can be made again goes before anything that a job gave.
    if (!fits() && store.write(() => store.cache.clear())) store.db.all("PRAGMA incremental_vacuum");
    const deleted: string[] = [];
    let trimmed = 0;
    for (const { id, updatedMs } of store.runs.list().reverse()) {
      const ageMs = checkedMs - updatedMs;
      if (ageMs <= maxAgeMs && (ageMs < BUSY_MS || fits())) break;
      store.write(() => deleteRun(store, id));
      deleted.push(id);
    }
    for (let rows = 1; rows > 0 && !fits(); trimmed += rows) rows = store.write(() => trimOldest(store));
    didFit = fits();
    store.db.run("DELETE FROM requests WHERE id <= (SELECT max(id) FROM requests) - ?", REMEMBERED_REQUESTS);
    if (deleted.length + trimmed === 0) return;
    store.points.forget();
    store.db.all("PRAGMA incremental_vacuum");
    metrics.count("dropped", deleted.length, "runs_deleted");
    metrics.count("dropped", trimmed, "rows_trimmed");
    warn(
      "limits",
      `to keep the store within its limits, ${deleted.length} runs and ${trimmed} old rows of others were deleted`,
    );
    await catalog.forget(deleted);
  };
}
