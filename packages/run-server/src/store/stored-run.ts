import { RunSession, type RunSessionOptions, type Source } from "@x/run-session";
import type { Context } from "../context.js";
import { receivedSources } from "../otlp/received-sources.js";
import { isTrainerState, type Source as SourceRow } from "./output-table.js";
import type { RunRow } from "./run-table.js";
import { storedSource } from "./stored-source.js";

type Options = Pick<RunSessionOptions, "stallAfterMs" | "onReading" | "knownErrors">;

/** A session over all that the store holds of one run. */
export class StoredRun {
  readonly session: RunSession;
  readonly #context: Context;
  readonly #options: Options;
  #files: SourceRow[] = [];
  #sources: Source[] | undefined;
  row: RunRow;

  constructor(context: Context, row: RunRow, options: Options) {
    this.#context = context;
    this.#options = options;
    this.row = row;
    this.session = new RunSession({
      ...options,
      sources: () => this.#sources ?? [],
      now: context.now,
      wasLive: row.live === 1,
      isLive: () => (this.row.live === 0 ? false : undefined),
    });
  }

  /** Whether more of its output is known to be on its way into the store. */
  get isBehind(): boolean {
    return this.#context.store.runs.isBehind(this.row.id);
  }

  /** Whether it has output from which nobody else derives spans and metrics. */
  get needsExport(): boolean {
    return this.#files.some(({ origin }) => origin === "tail" || origin === "node");
  }

  /** Catches up with the store. Gives whether the report may have changed. */
  async refresh(): Promise<boolean> {
    const { store } = this.#context;
    const row = store.runs.get(this.row.id) ?? this.row;
    const grew = !this.#sources || row.revision !== this.row.revision;
    this.row = row;
    if (grew) this.#listSources();
    return (await this.session.refresh({ isBehind: this.isBehind })) || grew;
  }

  close(): void {
    this.#context.store.points.unwatch(this.row.id);
  }

  #listSources(): void {
    const { store } = this.#context;
    const run = (): RunRow => this.row;
    this.#files = store.output.sources(this.row.id);
    const mayLag =
      this.#options.stallAfterMs === undefined && this.#files.every(({ origin }) => origin === "otlp");
    const state = this.#files.findLast(({ name }) => isTrainerState(name));
    const current = this.#files.filter((file) => file === state || !isTrainerState(file.name));
    this.#sources = [
      ...current.map((file) => storedSource(store.output, file, run)),
      ...receivedSources(store, run, { mayLag, skippedSender: () => this.#senderOfOutput() }),
    ];
  }

  /** The `xtrain run` that has sent its output. If it ended before all of that was here, its spans tell the end. */
  #senderOfOutput(): string | undefined {
    const { id, job } = this.row;
    const states = this.#files.flatMap(({ folder }) => (folder ? JSON.parse(folder).state : []));
    const sql = "SELECT 1 FROM spans WHERE run_id = ? AND name = 'run' AND parent_span_id IS NULL";
    const isCutShort = states.includes("running") && this.#context.store.db.number(sql, id) > 0;
    return states.length > 0 && !isCutShort ? (job ?? undefined) : undefined;
  }
}
