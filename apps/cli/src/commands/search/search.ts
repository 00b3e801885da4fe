import { relative } from "node:path";
import type { Run } from "@x/run-session";
import { LIMITS, type LogQuery, lineMatcher, type PageLine, RunLog, sourceBytes } from "@x/run-session/query";
import { Screen } from "@x/run-view";
import { printable } from "@x/user-text";
import { ExitError } from "../../exit.js";
import { STDOUT, writeOutput } from "../../output-file.js";
import type { FilterFlags } from "../../queries/filter-flags.js";
import { findRuns, withQueries } from "../../queries/find-runs.js";
import { terminalOf } from "../../terminal.js";

type SearchFlags = FilterFlags &
  Pick<LogQuery, "regex" | "matchCase" | "rank" | "context" | "limit"> & { json?: boolean };
type Found = PageLine & { run: string };

const PAGE_MATCHES = 1000;

async function* matchesIn(
  runs: readonly Run[],
  { limit = Infinity, ...query }: LogQuery,
): AsyncGenerator<Found[]> {
  for (const { name, sources } of runs) {
    const log = new RunLog(() => sources.map(sourceBytes), { isTrusted: true });
    /** Two pages may both have a line, as a match or as context. */
    let held: PageLine[] = [];
    for (let [left, cursor, more] = [limit, "c", true]; more; left -= PAGE_MATCHES) {
      const page = await log.page({ ...query, cursor, limit: Math.min(left, PAGE_MATCHES) });
      [cursor, more] = [page.cursor, page.more === true && left > PAGE_MATCHES];
      const lines = new Map(held.map((line) => [`${line.line}:${line.file}`, line]));
      for (const line of page.lines) {
        const key = `${line.line}:${line.file}`;
        if (line.match || !lines.has(key)) lines.set(key, line);
      }
      const all = [...lines.values()];
      held = more ? all.splice(Math.max(0, all.length - 2 * LIMITS.contextLines)) : [];
      yield all.map((line) => ({ run: name, ...line }));
    }
  }
}

/** As grep prints them. */
function lineWriter(hasContext: boolean): (line: Found) => string {
  const screen = new Screen(terminalOf(process.stdout));
  let last: Found | undefined;
  return (found) => {
    const { file, line, text, match } = found;
    const gap = hasContext && last && (last.file !== file || last.line + 1 !== line) ? "--\n" : "";
    last = found;
    const near = relative(process.cwd(), file);
    const place = [printable(file.startsWith("/") && !near.startsWith("..") ? near : file), line, ""].join(
      match ? ":" : "-",
    );
    const [from = 0, to = 0] = match ?? [];
    const marked = to > from ? screen.paint(text.slice(from, to), "bold", "red") : "";
    return `${gap}${screen.paint(place, "dim")}${text.slice(0, from)}${marked}${text.slice(to)}\n`;
  };
}

export const search = (text: string, targets: string[], flags: SearchFlags): Promise<void> =>
  withQueries(async () => {
    const { regex, matchCase, rank, context = 0, limit, json } = flags;
    if (text === "" && rank === undefined) throw new ExitError(2, "give some text to find, or --rank.");
    if (context > LIMITS.contextLines)
      throw new ExitError(2, `--context may be ${LIMITS.contextLines} at most.`);
    const query = { q: text, regex, matchCase, rank, context, limit };
    // A wrong pattern is told before any run is read.
    lineMatcher(query);
    const { runs } = await findRuns(targets, flags);
    const write = lineWriter(context > 0);
    let count = 0;
    async function* chunks(): AsyncGenerator<string> {
      for await (const lines of matchesIn(runs, query)) {
        const toJson = (line: Found, at: number): string =>
          `${count + at > 0 ? "," : '{"lines":['}\n${JSON.stringify(line)}`;
        const chunk = lines.map(json ? toJson : write).join("");
        count += lines.length;
        yield chunk;
      }
      if (json) yield count > 0 ? "\n]}\n" : '{"lines":[]}\n';
    }
    await writeOutput(STDOUT, chunks());
    if (count === 0) process.exitCode = 1;
  });
