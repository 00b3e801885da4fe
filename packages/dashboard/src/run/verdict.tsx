import type { Evidence, Finding } from "@x/run-report";
import type { RunDetail, ServedReport } from "@x/run-session/query-client";
import { capitalized, describeStall, formatValue, verdictOf } from "@x/run-view/browser";
import { plural, printable } from "@x/user-text";
import { addressOf, NO_PLACE, type View } from "../address/view.js";
import { Prose } from "../parts/markup.js";
import { FIELDS } from "../runs/columns.js";

const MAX_EVIDENCE = 3;

function EvidenceLinks({
  evidence,
  view,
  quoted,
}: {
  evidence: readonly Evidence[];
  view: View;
  quoted?: string | undefined;
}) {
  return (
    <ul class="cited">
      {evidence.slice(0, MAX_EVIDENCE).map(({ file, line, text }) => (
        <li key={`${file}:${line}`}>
          {line > 0 && (
            <a href={addressOf({ ...view, ...NO_PLACE, at: file, line })} title={file}>
              {printable(file.replace(/.*\//, ""))}:{line}
            </a>
          )}
          <samp>{quoted && text.includes(quoted.slice(0, 80)) ? "the error above" : printable(text)}</samp>
        </li>
      ))}
    </ul>
  );
}

function Findings({
  findings,
  view,
  isFirst,
}: {
  findings: readonly Finding[];
  view: View;
  isFirst: boolean;
}) {
  return (
    <details class="more-findings">
      <summary>
        {plural(findings.length, isFirst ? "finding" : "more finding")}:{" "}
        <Prose text={findings[0]?.summary ?? ""} />
      </summary>
      <ol class="findings">
        {findings.map(({ id, severity, summary, advice, evidence }) => (
          <li key={id}>
            <p>
              <span class={`badge ${severity}`}>{severity}</span> <Prose text={summary} />
            </p>
            <p class="advice">
              <Prose text={advice} />
            </p>
            <EvidenceLinks evidence={evidence} view={view} />
          </li>
        ))}
      </ol>
    </details>
  );
}

function Figures({ run }: { run: RunDetail }) {
  const curve = run.values.reward ? "reward" : "loss";
  const judged = run.values.eval_loss && curve === "loss" ? "eval_loss" : curve;
  const [last, best] = [run.values[curve]?.last, run.values[judged]?.best];
  const { step, goodput, step_seconds, duration, gpu_hours } = FIELDS;
  const figures = [
    [step.title, step.text(run)],
    [`Last ${curve}`, last === undefined ? "" : formatValue(last)],
    [`Best ${judged}`, best === undefined ? "" : formatValue(best)],
    ...[step_seconds, duration, goodput, gpu_hours].map(({ title, text }) => [title, text(run)]),
  ];
  return (
    <dl class="figures">
      {figures.map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** How the run stands, why, what to change, and where the log says so. */
export function Verdict({ run, report, view }: { run: RunDetail; report: ServedReport; view: View }) {
  const { outcome, top, message, evidence, next, others } = verdictOf(report);
  return (
    <div class="standing">
      <section class={`card verdict ${run.verdict} ${top ? "has-finding" : ""}`} aria-label="Verdict">
        <h2>{capitalized(report.stall ? describeStall(report.stall) : outcome)}</h2>
        {top && (
          <p>
            <Prose text={top.summary} />
          </p>
        )}
        {message && <samp class="error">{printable(message)}</samp>}
        {next && (
          <p class="fix">
            <b>{report.failure ? "Fix" : "Next"}</b> <Prose text={next} />
          </p>
        )}
        {evidence.length > 0 && <EvidenceLinks evidence={evidence} view={view} quoted={message} />}
        {others.length > 0 && <Findings isFirst={!top && !message} findings={others} view={view} />}
      </section>
      <Figures run={run} />
    </div>
  );
}
