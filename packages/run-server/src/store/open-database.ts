import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { makePrivateFolder } from "@x/run-recorder/folder";
import type Libsql from "libsql";
import { reasonOf, ServerError } from "../server-error.js";
import { Database } from "./database.js";
import { APPLICATION_ID, MIGRATIONS } from "./migrations.js";

export interface OpenDatabase {
  db: Database;
  close(): void;
}

/** SQLite's own file lock, which the system releases however the process dies. */
function lockFolder(Sqlite: typeof Libsql, dir: string): Libsql.Database {
  const lock = new Sqlite(join(dir, "lock"));
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return lock;
  } catch (cause) {
    lock.close();
    if (Object(cause).code !== "SQLITE_BUSY") throw cause;
    const message = `${dir} is in use by another xtrain server. Stop that one, or give this one its own folder with --data.`;
    throw new ServerError("store_in_use", message, { cause });
  }
}

/** Looks through a connection that cannot write, so that a store which is refused stays as it was. */
function checkedVersion(Sqlite: typeof Libsql, path: string, latest: number): number {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return 0;
  const corrupt = (why: string, cause?: unknown): ServerError =>
    new ServerError(
      "store_corrupt",
      `${path} is damaged or is not an xtrain store: ${why}. It was left untouched. Move its folder away to start a new one, or name another with --data.`,
      { cause },
    );
  const mode = existsSync(`${path}-wal`) ? "mode=ro" : "immutable=1";
  const db = new Database(new Sqlite(`${pathToFileURL(path)}?${mode}`));
  try {
    const version = db.number("PRAGMA user_version");
    const isBlank = version === 0 && db.number("SELECT count(*) FROM sqlite_schema") === 0;
    if (!isBlank && db.number("PRAGMA application_id") !== APPLICATION_ID)
      throw corrupt("it is another program's database");
    if (version > latest) {
      const message = `${path} has schema version ${version}, and this xtrain reads up to ${latest}. It was left untouched. Upgrade xtrain, or name another folder with --data.`;
      throw new ServerError("store_too_new", message);
    }
    const [check] = db.all<{ quick_check: string }>("PRAGMA quick_check(1)");
    if (check?.quick_check !== "ok") throw corrupt(String(check?.quick_check.split("\n").at(-1)));
    return version;
  } catch (cause) {
    throw /^SQLITE_(CORRUPT|NOTADB)/.test(Object(cause).code) ? corrupt(reasonOf(cause), cause) : cause;
  } finally {
    db.close();
  }
}

/** Opens the store in `dir` for this process alone, and brings its schema up to date. */
export async function openDatabase(
  dir: string,
  migrations: readonly string[] = MIGRATIONS,
): Promise<OpenDatabase> {
  let lock: Libsql.Database | undefined;
  try {
    const { default: Sqlite } = await import("libsql");
    // Output is stored as printed, secrets included.
    makePrivateFolder(dir);
    lock = lockFolder(Sqlite, dir);
    const path = join(dir, "xtrain.db");
    const version = checkedVersion(Sqlite, path, migrations.length);
    const db = new Database(new Sqlite(path));
    if (version === 0) db.exec("PRAGMA auto_vacuum = INCREMENTAL");
    // The log is cut back only above twice the size of a checkpoint, or it would have to grow again after each.
    db.exec(`PRAGMA busy_timeout = 200; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
      PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -8192;
      PRAGMA wal_autocheckpoint = 2000`);
    if (version < migrations.length) {
      db.transaction(() => {
        for (const migration of migrations.slice(version)) db.exec(migration);
        db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}`);
      });
    }
    const held = lock;
    return {
      db,
      close() {
        try {
          // The driver closes only once its statements are collected, which may be never.
          db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
        } catch {
          // On a full disk the write-ahead log stays, and is read at the next start.
        }
        db.close();
        held.close();
      },
    };
  } catch (cause) {
    lock?.close();
    if (cause instanceof ServerError) throw cause;
    const message = `cannot open a store in ${dir}: ${reasonOf(cause)}. Give --data a writable folder on a local disk with free space.`;
    throw new ServerError("store_unusable", message, { cause });
  }
}
