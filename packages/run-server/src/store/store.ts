import { CacheTable } from "./cache-table.js";
import { type Database, isStoreUnavailable } from "./database.js";
import { type DiskOptions, lackOfRoom } from "./disk-reserve.js";
import { NotesTable } from "./notes-table.js";
import { openDatabase } from "./open-database.js";
import { Outbox } from "./outbox.js";
import { OutputTable } from "./output-table.js";
import { PointTable } from "./point-table.js";
import { RunTable } from "./run-table.js";

export interface Store {
  db: Database;
  runs: RunTable;
  output: OutputTable;
  points: PointTable;
  outbox: Outbox;
  notes: NotesTable;
  cache: CacheTable;
  /** False while the disk is short of room, and from a write that failed until the next one that succeeds. */
  readonly writable: boolean;
  /** One transaction. */
  write<T>(work: () => T): T;
  /** One transaction that adds about `bytes` of a job's data. It throws if the disk is short of room. */
  take<T>(bytes: number, work: () => T): T;
  /** How far some reader of the store has come; 0 at first. */
  mark(name: string): number;
  setMark(name: string, value: number): void;
  usedBytes(): number;
  /** After a write found no room: lets the write-ahead log be used again from its start. */
  makeRoom(): void;
  close(): void;
}

export interface StoreOptions extends DiskOptions {
  maxSeries: number;
  maxQueueBytes: number;
  onQueueDrop(): void;
}

export async function openStore(dir: string, options: StoreOptions): Promise<Store> {
  const { db, close } = await openDatabase(dir);
  const runs = new RunTable(db);
  let hasFailed = false;
  const store: Store = {
    db,
    runs,
    output: new OutputTable(db, runs),
    points: new PointTable(db, options.maxSeries),
    outbox: new Outbox(db, options.maxQueueBytes, options.onQueueDrop),
    notes: new NotesTable(db),
    cache: new CacheTable(db),
    get writable() {
      return !hasFailed && !lackOfRoom(dir, store.usedBytes(), 0, options);
    },
    write(work) {
      try {
        const result = db.transaction(work);
        hasFailed = false;
        return result;
      } catch (error) {
        hasFailed ||= isStoreUnavailable(error);
        throw error;
      }
    },
    take(bytes, work) {
      const lack = lackOfRoom(dir, store.usedBytes(), bytes, options);
      return store.write(() => {
        if (lack) throw Object.assign(new Error(lack), { code: "SQLITE_FULL" });
        return work();
      });
    },
    mark: (name) => db.number("SELECT value FROM marks WHERE name = ?", name),
    setMark: (name, value) => void db.run("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value),
    usedBytes: () =>
      (db.number("PRAGMA page_count") - db.number("PRAGMA freelist_count")) * db.number("PRAGMA page_size"),
    makeRoom() {
      hasFailed = true;
      try {
        db.exec("PRAGMA wal_checkpoint(RESTART)");
      } catch {
        // There is no room for that either.
      }
    },
    close,
  };
  return store;
}
