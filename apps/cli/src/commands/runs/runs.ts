import type { RunFolder } from "@x/run-recorder/folder";
import { groupFailures, LocalRuns, type RunSummary, selectRuns } from "@x/run-session/query";
import { plural, printable } from "@x/user-text";
import { ExitError } from "../../exit.js";
import type { FilterFlags } from "../../queries/filter-flags.js";
import { jobsIn, localOptions, queryOf, readForQueries, withQueries } from "../../queries/find-runs.js";
import { failuresTable, type ListedRun, runsTable } from "./runs-table.js";

interface RunsFlags extends FilterFlags {
  sort?: string;
  limit?: number;
  show?: string[];
  failures?: boolean;
  json?: boolean;
}

/** A folder knows when its job started and ended, whatever the log shows. A lost run's end nobody saw. */
function recorded(summary: RunSummary, folder: RunFolder, nowMs: number): ListedRun {
  const { state, startedAtMs, endedAtMs } = folder;
  const durationSeconds = state === "lost" ? null : Math.max(0, (endedAtMs ?? nowMs) - startedAtMs) / 1000;
  return { ...summary, startedAt: new Date(startedAtMs).toISOString(), durationSeconds, folder };
}

function toJson({ folder, ...run }: ListedRun): object {
  if (!folder) return run;
  const { name, state, endedAtMs, exit, command, droppedBytes, dir } = folder;
  const endedAt = endedAtMs === null ? null : new Date(endedAtMs).toISOString();
  return { ...run, name, state, endedAt, exit, command, droppedBytes, dir };
}

/** A log that cannot be read hides no other. */
async function listLogs(targets: readonly string[]): Promise<ListedRun[]> {
  const [{ runs }, listed]: [Awaited<ReturnType<typeof jobsIn>>, ListedRun[]] = [await jobsIn(targets), []];
  for (const run of runs) {
    try {
      listed.push((await readForQueries(run)).summary());
    } catch (error) {
      if (!(error instanceof ExitError) || runs.length === 1) throw error;
      process.stderr.write(`warning: ${error.message.split("\n")[0]}\n`);
    }
  }
  return listed.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

export const runs = (targets: string[], flags: RunsFlags): Promise<void> =>
  withQueries(async () => {
    const { stdout, stderr, env } = process;
    const { sort, limit, show = [], failures, json } = flags;
    const options = await localOptions();
    const all =
      targets.length > 0
        ? await listLogs(targets)
        : (await new LocalRuns(options).listFolders()).map(({ summary, folder }) =>
            recorded(summary, folder, Date.now()),
          );
    const found = selectRuns(all, { ...queryOf(flags), sort, limit, settings: "all" });
    // Sorting checks that some run has the column.
    for (const name of show) selectRuns(all, { sort: name, limit: 1 });
    const groups = groupFailures(found);
    const columns = stdout.columns || Number(env.COLUMNS) || Infinity;

    if (json) stdout.write(`${JSON.stringify(failures ? groups : found.map(toJson), null, 2)}\n`);
    else if (all.length === 0)
      stderr.write(`No runs in ${printable(options.runsRoot)}. Record one with: xtrain run -- <command>\n`);
    else if (found.length === 0)
      stderr.write(`None of the ${plural(all.length, "run")} passes the filters.\n`);
    else if (failures && groups.length === 0) stderr.write("No run failed.\n");
    else if (failures) stdout.write(failuresTable(groups, columns));
    else {
      const used = [
        sort?.replace(/^-/, ""),
        ...(flags.where ?? []).map((text) => text.split(/[<>=!]/)[0]?.trim()),
      ];
      const asked = [...show, ...used.filter((name) => name !== undefined)];
      stdout.write(runsTable(found, { columns, asked }));
      const [top] = groups;
      if (stdout.isTTY && top && top.runs.length > 1)
        stdout.write(
          `\n${printable(`${top.runs.length} runs, same error: ${top.id}`)}. Add --failures to count them all.\n`,
        );
    }
  });
