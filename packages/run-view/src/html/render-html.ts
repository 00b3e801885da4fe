import type { Report } from "@x/run-report";
import { curves } from "./curves.js";
import type { ContextOf } from "./evidence.js";
import { findings } from "./findings.js";
import { ledger } from "./ledger.js";
import { html } from "./markup.js";
import { metrics } from "./metrics.js";
import { otherRuns } from "./other-runs.js";
import { page } from "./page.js";
import { phases } from "./phases.js";
import { gpus, ranks, settings } from "./ranks.js";
import { refit } from "./refit.js";
import { verdict } from "./verdict.js";

export interface HtmlOptions {
  /** What the run is called. */
  title?: string;
  /** Without it, each piece of evidence is shown alone. */
  contextOf?: ContextOf;
}

export function renderReportBody(report: Report, { title, contextOf }: HtmlOptions = {}): string {
  const sections = [ledger, phases, ranks, curves, refit, metrics, gpus, settings, otherRuns].map((section) =>
    section(report),
  );
  const [time, ...rest] = sections;
  return html`<div class="report">${verdict(report, title, contextOf)}${time}${findings(report, contextOf)}${rest}</div>`
    .source;
}

/** The report as one self-contained page. */
export function renderHtml(report: Report, options: HtmlOptions = {}): string {
  return page(`${options.title ?? "Training run"}: ${report.status}`, renderReportBody(report, options));
}
