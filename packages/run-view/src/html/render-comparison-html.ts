import { compareReports } from "@x/run-report";
import { runStyle } from "../charts/chart-spec.js";
import { type ChangeTable, comparisonTables, type NamedReport } from "../compare/comparison-tables.js";
import { describeComparison } from "../compare/describe-comparison.js";
import { describeOutcome } from "../words.js";
import { findingList } from "./findings.js";
import { html, type Markup, note, prose, section } from "./markup.js";
import { keyOf, type OverlaidRun, overlays } from "./overlays.js";
import { page } from "./page.js";
import { changedSettings } from "./ranks.js";
import { statusBadge } from "./verdict.js";

export const runLine = (run: NamedReport & OverlaidRun): Markup =>
  html`<div class="run">${keyOf(run)}<p><code>${run.name}</code><br>${statusBadge(run.report)} ${describeOutcome(run.report)}</p></div>`;

function table({ title, note: text, rows }: ChangeTable): Markup {
  const body = rows.map(
    ({ name, a, b, change, tone }) =>
      html`<tr><th scope="row">${name}</th><td>${a}</td><td>${b}</td><td class="${tone}">${change}${tone && html` <small>${tone}</small>`}</td></tr>`,
  );
  const heads = ["A", "B", "change"].map((name) => html`<th scope="col">${name}</th>`);
  return section(
    title,
    "",
    html`<div class="scroll" tabindex="0"><table class="grid changes"><tr><td></td>${heads}</tr>${body}</table></div>`,
    note(text),
  );
}

/** Two runs side by side. */
export function renderComparisonBody(a: NamedReport, b: NamedReport): string {
  const comparison = compareReports(a.report, b.report);
  const runs = [
    { ...a, style: { label: "A", ...runStyle(0) } },
    { ...b, style: { label: "B", ...runStyle(1), dashed: true } },
  ];
  const { onlyA, onlyB } = comparison.findings;
  return html`<div class="report"><header class="card verdict">
    <h1>${prose(describeComparison(comparison))}</h1>${runs.map(runLine)}${comparison.caveats.map(note)}</header>
    ${changedSettings(comparison.settings)}
    <div class="pairs">${comparisonTables(comparison, a.report, b.report).map(table)}</div>
    ${overlays("Both runs", runs)}
    ${onlyB.length > 0 && section("Found only in B", "", findingList(onlyB, "b"))}
    ${onlyA.length > 0 && section("Found only in A", "", findingList(onlyA, "a"))}</div>`.source;
}

/** The comparison as one self-contained page. */
export function renderComparisonHtml(a: NamedReport, b: NamedReport): string {
  return page(`${a.name} and ${b.name}`, renderComparisonBody(a, b));
}
