import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { makePrivateFolder } from "@x/run-recorder/folder";
import type { RunFacts } from "../summarize-run.js";

type Entries = Map<string, { tag: string; facts: RunFacts }>;

/** The rows of runs that have ended, in one file. It is only a cache: trouble with the file is no error. */
export class SummaryCache {
  readonly #path: string;
  #entries: Entries;
  #hasChanged = false;

  constructor(path: string) {
    this.#path = path;
    try {
      this.#entries = new Map(JSON.parse(readFileSync(path, "utf8")));
    } catch {
      this.#entries = new Map();
    }
  }

  get(id: string, tag: string): RunFacts | undefined {
    const entry = this.#entries.get(id);
    return entry?.tag === tag ? entry.facts : undefined;
  }

  set(id: string, tag: string, facts: RunFacts): void {
    this.#entries.set(id, { tag, facts });
    this.#hasChanged = true;
  }

  /** Saves the entries of these runs, and forgets all others. */
  save(ids: ReadonlySet<string>): void {
    const kept = [...this.#entries].filter(([id]) => ids.has(id));
    if (!this.#hasChanged && kept.length === this.#entries.size) return;
    [this.#entries, this.#hasChanged] = [new Map(kept), false];
    try {
      makePrivateFolder(dirname(this.#path));
      const draft = `${this.#path}.${process.pid}.tmp`;
      writeFileSync(draft, JSON.stringify(kept), { mode: 0o600, flag: "wx" });
      renameSync(draft, this.#path);
    } catch {
      // The runs may be someone else's, or on a disk that is full.
    }
  }
}
