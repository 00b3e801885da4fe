import type { RunDetail, ServedReport } from "@x/run-session/query-client";
import { useMemo } from "preact/hooks";
import { addressOf, type View } from "../address/view.js";
import type { Line } from "../charts/metric-spec.js";
import { Workspace } from "../charts/workspace.js";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { LogPane } from "../log/log-pane.js";
import { Waiting } from "../parts/controls.js";
import { useTitle } from "../parts/hooks.js";
import { RunHeader } from "./run-header.js";
import { Settings } from "./settings.js";
import { TimeTab } from "./time-tab.js";
import { Verdict } from "./verdict.js";

function Tabs({ view, report }: { view: View; report: ServedReport }) {
  const tabs: [View["tab"], string][] = [
    [undefined, "Overview"],
    ["log", "Log"],
    ["time", report.ranks?.length ? "Time and ranks" : "Time"],
    ["settings", "Settings"],
  ];
  return (
    <nav class="tabs" aria-label="Parts of the run">
      {tabs.map(([tab, title], index) => (
        <a
          key={title}
          href={addressOf({ ...view, tab })}
          aria-current={tab === view.tab ? "page" : undefined}
          aria-keyshortcuts={String(index + 1)}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

function Charts({ run, view }: { run: RunDetail; view: View }) {
  const lines = useMemo(
    (): Line[] => [{ id: run.id, label: "", color: "blue", marks: run.marks, cause: run.cause }],
    [JSON.stringify([run.marks, run.cause])],
  );
  return <Workspace metrics={run.metrics} lines={lines} view={view} hasClock={run.hasClock} />;
}

export function RunPage({ view }: { view: View }) {
  const [id = ""] = view.runs;
  const { data, error } = useLive(
    id,
    () => Promise.all([queries.getRun(id), queries.getReport(id, { series: "none" })]),
    [id],
  );
  useTitle(data && `${data[0].name}: ${data[0].verdict}`);
  if (!data || error?.code === "not_found") return <Waiting error={error} />;
  const [run, report] = data;
  const isDocked = view.tab !== "log" && (view.line !== undefined || view.step !== undefined);
  return (
    <>
      <main class="report one-run">
        <RunHeader run={run} />
        <Tabs view={view} report={report} />
        {view.tab === undefined && <Verdict run={run} report={report} view={view} />}
        {view.tab === undefined && <Charts run={run} view={view} />}
        {view.tab === "log" && <LogPane run={run} report={report} view={view} />}
        {view.tab === "time" && <TimeTab run={run} report={report} />}
        {view.tab === "settings" && <Settings report={report} view={view} />}
      </main>
      {isDocked && <LogPane isDocked run={run} report={report} view={view} />}
    </>
  );
}
