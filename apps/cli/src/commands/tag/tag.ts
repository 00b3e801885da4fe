import { createQueries, LocalRuns } from "@x/run-session/query";
import { notesChange, parseInput } from "@x/run-session/query-schemas";
import { printable } from "@x/user-text";
import { localOptions, withQueries } from "../../queries/find-runs.js";

export const tag = (
  run: string,
  given: string[],
  { remove, note, json }: { remove?: boolean; note?: string; json?: boolean },
): Promise<void> =>
  withQueries(async () => {
    const runs = new LocalRuns(await localOptions());
    let notes = runs.notes(run);
    if (given.length > 0 || note !== undefined) {
      const tags = remove
        ? notes.tags.filter((each) => !given.includes(each))
        : [...new Set([...notes.tags, ...given])];
      const change = parseInput(notesChange, { tags, note }, (field) =>
        field === "note" ? "--note" : field,
      );
      notes = await createQueries(runs).setNotes(run, change);
    }
    const lines = [`tags: ${notes.tags.join(", ")}`, ...`note: ${notes.note}`.split("\n")].map(printable);
    process.stdout.write(`${json ? JSON.stringify(notes) : lines.join("\n")}\n`);
  });
