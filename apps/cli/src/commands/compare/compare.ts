import { compareRuns, labelOf, type OpenRun, type RunSummary } from "@x/run-session/query";
import { type NamedReport, renderComparisonText } from "@x/run-view/compare";
import { printable } from "@x/user-text";
import { ExitError } from "../../exit.js";
import { checkOutput, outputsOf, STDOUT, writeOutput } from "../../output-file.js";
import { protectInputs } from "../../protect-inputs.js";
import { readForQueries } from "../../queries/find-runs.js";
import { openTargets, type Targets } from "../../read-targets.js";
import { terminalOf } from "../../terminal.js";
import { manyRunsText } from "./many-runs-text.js";

/** A recorded run goes by its name, and not only by its id. */
const nameOf = ({ id, name }: RunSummary): string => (name === id ? id : `${name} (${id})`);

export async function compare(
  targets: string[],
  { json, html }: { json?: boolean; html?: string },
): Promise<void> {
  if (targets.filter((target) => target === "-").length > 1)
    throw new ExitError(2, "only one of the runs can come from stdin.");
  if (json && html === STDOUT)
    throw new ExitError(2, "--json and --html - each print to stdout. Choose one.");
  if (html !== undefined) checkOutput("html", html);
  // All are found before any is read, so that a mistyped name is not told after a long wait.
  const found: (Targets & { target: string })[] = [];
  for (const target of targets) found.push({ ...(await openTargets([target])), target });
  protectInputs(
    found.flatMap(({ inputs }) => inputs),
    outputsOf({ html }),
  );
  const [runs, reports]: [OpenRun[], NamedReport[]] = [[], []];
  for (const { target, title, run, others } of found) {
    const warning = `warning: ${target} holds ${others.length + 1} jobs. The latest is compared: ${title}`;
    if (others.length > 0) process.stderr.write(`${printable(warning)}\n`);
    const open = await readForQueries(run, title);
    runs.push(open);
    const session = await open.session();
    reports.push({ name: nameOf(open.summary()), report: session.report(), stall: session.stall() });
  }
  const comparison = await compareRuns(runs.length, async (at) => runs[at] as OpenRun);
  const [a, b] = reports as [NamedReport, NamedReport];

  if (html !== STDOUT) {
    const [{ pair, ...all }, terminal] = [comparison, terminalOf(process.stdout)];
    const text = json
      ? JSON.stringify({ schemaVersion: 1, ...pair, ...all })
      : pair
        ? renderComparisonText(a, b, terminal)
        : manyRunsText(comparison, terminal);
    process.stdout.write(`${text}\n`);
  }
  if (html === undefined) return;
  const { renderComparisonHtml, renderRunsHtml } = await import("@x/run-view/html");
  const labelled = reports.map((each, at) => ({ ...each, label: labelOf(at) }));
  await writeOutput(html, [
    comparison.pair ? renderComparisonHtml(a, b) : renderRunsHtml(labelled, comparison),
  ]);
}
