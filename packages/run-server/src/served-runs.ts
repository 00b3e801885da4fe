import type { Series } from "@x/run-report";
import {
  type OpenRun,
  openSession,
  QueryError,
  RecentlyUsed,
  type RunIdentity,
  RunLog,
  type RunNotes,
  type RunSource,
  type RunSummary,
} from "@x/run-session/query";
import type { Catalog } from "./catalog.js";
import type { Context } from "./context.js";
import { latestNotes, type NotesPlaces, versionOfNotes } from "./store/notes-table.js";
import type { RunRow } from "./store/run-table.js";
import { storedBytes } from "./store/stored-bytes.js";

const INDEXED_RUNS = 100;
/** Open pages share one look at the store, which takes one part in this many of the time at most. */
const [MIN_VERSIONS_MS, VERSIONS_REST] = [250, 30];

const noSuchRun = (): QueryError =>
  new QueryError("not_found", "there is no such run. /api/runs lists them.");

const identityOf = ({ id, name, updatedMs }: RunRow, places: NotesPlaces | undefined): RunIdentity => ({
  id,
  name,
  updatedAt: new Date(updatedMs).toISOString(),
  ...latestNotes(places),
});

/** The store's runs, for the queries. */
export class ServedRuns implements RunSource {
  readonly #context: Context;
  readonly #catalog: Catalog;
  readonly #logs = new RecentlyUsed<RunLog>(INDEXED_RUNS);
  #versions: Awaited<ReturnType<RunSource["versions"]>> | undefined;
  #versionsUntilMs = 0;

  constructor(context: Context, catalog: Catalog) {
    this.#context = context;
    this.#catalog = catalog;
  }

  async list(): Promise<RunSummary[]> {
    const listed = await this.#catalog.list();
    const places = this.#context.store.notes.places();
    return listed.map((row) => Object.assign(identityOf(row, places.get(row.id)), row.summary.facts));
  }

  async open(wanted: string): Promise<OpenRun> {
    const { cache, notes } = this.#context.store;
    const row = this.#rowOf(wanted);
    const { id } = row;
    const [identity, tag] = [identityOf(row, notes.places(id).get(id)), this.#catalog.tagOf(row)];
    const read = async (): Promise<OpenRun> => {
      const session = await this.#catalog.session(id);
      if (!session) throw noSuchRun();
      return openSession(session, identity);
    };
    const cached = cache.open(id, tag);
    const saved = cached && this.#catalog.saved(row);
    if (!cached || !saved) return read();
    let clock: Series | undefined;
    return {
      summary: () => ({ ...identity, ...saved.facts }),
      metrics: () => cached.outline.metrics,
      outline: () => cached.outline,
      overview: (name) => cached.overview(name),
      series: async (name, ...steps) => cached.series(name, ...steps) ?? (await read()).series(name),
      async clock() {
        clock ??= cached.clock() ?? (await (await read()).clock());
        return clock;
      },
      session: async () => (await read()).session(),
    };
  }

  async log(wanted: string): Promise<RunLog> {
    const { output } = this.#context.store;
    const { id } = this.#rowOf(wanted);
    return this.#logs.get(
      id,
      () => new RunLog(() => output.sources(id).map((each) => storedBytes(output, each))),
    );
  }

  async editNotes(wanted: string, change: (notes: RunNotes) => RunNotes): Promise<RunNotes> {
    const { store, warn } = this.#context;
    const { id } = this.#rowOf(wanted);
    const notes = change(latestNotes(store.notes.places(id).get(id)));
    store.write(() =>
      store.notes.save(id, notes, ({ message }) => warn("notes", `${message} The store keeps the notes.`)),
    );
    this.#versions = undefined;
    return notes;
  }

  async versions(): ReturnType<RunSource["versions"]> {
    const startMs = performance.now();
    if (this.#versions && startMs < this.#versionsUntilMs) return this.#versions;
    const { store } = this.#context;
    const places = store.notes.places();
    const versionOf = (row: RunRow): string =>
      `${this.#catalog.versionOf(row)}:${versionOfNotes(places.get(row.id))}`;
    this.#versions = {
      versions: new Map(store.runs.list().map((row) => [row.id, versionOf(row)])),
      writable: store.writable,
    };
    this.#versionsUntilMs =
      startMs + Math.max(MIN_VERSIONS_MS, VERSIONS_REST * (performance.now() - startMs));
    return this.#versions;
  }

  /** By its id, or else the latest of that name. */
  #rowOf(wanted: string): RunRow {
    const { runs } = this.#context.store;
    const row = runs.get(wanted) ?? runs.named(wanted);
    if (!row) throw noSuchRun();
    return row;
  }
}
