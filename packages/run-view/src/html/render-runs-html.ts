import type { Point } from "@x/run-report";
import { runStyle } from "../charts/chart-spec.js";
import type { NamedReport } from "../compare/comparison-tables.js";
import { formatValue, plural } from "../format.js";
import { type Content, html, type Markup, note, prose, section } from "./markup.js";
import { keyOf, overlays } from "./overlays.js";
import { page } from "./page.js";
import { runLine } from "./render-comparison-html.js";

/** What the page needs of a comparison of several runs. Each `values` has one for each run. */
export interface RunDifferences {
  headline: string;
  differences: readonly { name: string; values: readonly (string | number | boolean | null)[] }[];
  metrics: readonly {
    name: string;
    fromStep: number;
    toStep: number;
    values: readonly (Point[1] | null)[];
  }[];
}

/** Any number of runs, overlaid, as one self-contained page. `label` is what the headline calls a run. */
export function renderRunsHtml(
  named: readonly (NamedReport & { label: string })[],
  { headline, differences, metrics }: RunDifferences,
): string {
  const runs = named.map((run, index) => ({ ...run, style: { label: run.label, ...runStyle(index) } }));
  const heads = runs.map((run) => html`<th scope="col">${keyOf(run)}</th>`);
  const row = (name: string, cells: readonly string[]): Markup =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  const table = (title: string, rows: Markup[], text = ""): Content =>
    rows.length > 0 &&
    section(
      title,
      "",
      html`<div class="scroll" tabindex="0"><table class="grid"><tr><td></td>${heads}</tr>${rows}</table></div>`,
      note(text),
    );
  const settings = differences.map(({ name, values }) =>
    row(
      name,
      values.map((value) => String(value ?? "not set")),
    ),
  );
  const means = metrics.map(({ name, fromStep, toStep, values }) =>
    row(
      `${name}, steps ${fromStep}-${toStep}`,
      values.map((value) => (value === null ? "-" : formatValue(value))),
    ),
  );
  const body = html`<div class="report"><header class="card verdict"><h1>${prose(headline)}</h1>${runs.map(runLine)}</header>
    ${table("Settings that differ", settings)}${table("Metrics", means, "Means over the same steps in every run.")}
    ${overlays("All runs", runs)}</div>`;
  return page(`${plural(runs.length, "run")} compared`, body.source);
}
