import type { RunSummary as Summary, Value } from "@x/run-session/query";
import { formatValue } from "@x/run-view";
import { html } from "hono/html";

function ago(ms: number): string {
  const [unit, size] =
    (
      [
        ["d", 86_400_000],
        ["h", 3_600_000],
        ["min", 60_000],
      ] as const
    ).find(([, each]) => ms >= each) ?? [];
  return size ? `${Math.floor(ms / size)} ${unit} ago` : "just now";
}

const value = (number: Value | null): string =>
  number === null ? "" : typeof number === "number" ? formatValue(number) : number;

const stateOf = ({ status, stalled }: Summary): string => (stalled ? "stalled" : status);

const COLUMNS: Record<string, (summary: Summary) => string> = {
  step: ({ step, totalSteps }) =>
    step === null ? "" : totalSteps === null ? `${step}` : `${step} / ${totalSteps}`,
  loss: ({ values }) => value(values.loss?.last ?? null),
  reward: ({ values }) => value(values.reward?.last ?? null),
  goodput: ({ goodput }) => (goodput === null ? "" : `${Math.round(100 * goodput)}%`),
};

export function renderRunList(all: readonly Summary[], nowMs: number): string {
  const runs = all.map((summary) => ({ ...summary, summary, updatedMs: Date.parse(summary.updatedAt) }));
  const columns = Object.entries(COLUMNS).filter(([, read]) => runs.some(({ summary }) => read(summary)));
  const heads = ["status", ...columns.map(([name]) => name), "updated"].map(
    (name) => html`<th scope="col">${name}</th>`,
  );
  // Running jobs keep their places, though they take turns at being the latest.
  const running = runs
    .filter(({ summary }) => summary.status === "running")
    .sort((a, b) => a.id.localeCompare(b.id));
  const rows = [...running, ...runs.filter(({ summary }) => summary.status !== "running")].map(
    ({ id, name, updatedMs, summary }) => html`<tr>
    <th scope="row"><input type="checkbox" value="${id}" aria-label="Compare ${name}"> <a href="#run/${id}">${name}</a></th>
    <td class="status ${stateOf(summary)}">${stateOf(summary)}${summary.cause && ` (${summary.cause.kind})`}</td>
    ${columns.map(([label, read]) => html`<td data-label="${label}">${read(summary)}</td>`)}<td>${ago(nowMs - updatedMs)}</td></tr>`,
  );
  const table = html`<div class="scroll" tabindex="0"><table class="grid"><tr><td></td>${heads}</tr>${rows}</table></div>
    <p><button type="button" id="compare" disabled>Compare</button> <span class="note">Tick two runs to overlay them.</span></p>`;
  const empty = html`<p>No runs yet. Start one with <code>xtrain run</code>, tail a log with <code>--tail</code>, or send OTLP to this address.</p>`;
  return String(
    html`<div class="report runs"><section class="card"><h1>Runs</h1>${runs.length > 0 ? table : empty}</section></div>`,
  );
}
