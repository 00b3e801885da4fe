import { labelOf, type Metric, type RunDetail, type RunSummary } from "@x/run-session/query-client";
import { runStyle } from "@x/run-view/browser";
import { plural } from "@x/user-text";
import { useMemo, useState } from "preact/hooks";
import { change } from "../address/history.js";
import { toggled, type View } from "../address/view.js";
import type { Line } from "../charts/metric-spec.js";
import { Workspace } from "../charts/workspace.js";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { Problem, State, Waiting } from "../parts/controls.js";
import { useTitle } from "../parts/hooks.js";
import { Prose } from "../parts/markup.js";
import { Picker } from "../parts/picker.js";
import { DifferenceTable } from "./difference-table.js";

/** Of more runs, the key metrics are drawn, and the names of the rest are fetched when the reader asks. */
const MAX_RUNS_IN_DETAIL = 6;

function AddRuns({ chosen, onToggle }: { chosen: readonly string[]; onToggle(id: string): void }) {
  const [isWanted, setIsWanted] = useState(false);
  const { data = [] } = useLive(isWanted, () => queries.listRuns({ settings: "none", sort: "-started" }));
  const choices = data.map(({ id, name, verdict }) => ({
    id,
    name,
    note: <State verdict={verdict} />,
    isOn: chosen.includes(id),
  }));
  return (
    <Picker
      title="Add runs"
      searchLabel="Find a run"
      choices={choices}
      onToggle={onToggle}
      onOpen={() => setIsWanted(true)}
    />
  );
}

function linesOf(runs: readonly RunSummary[], details: readonly RunDetail[]): Line[] {
  return runs.map(({ id, name, cause }, index) => ({
    id,
    letter: labelOf(index),
    label: `${labelOf(index)} ${name}`,
    ...runStyle(index),
    cause,
    marks:
      details.find((detail) => detail.id === id)?.marks ??
      (cause?.step == null ? [] : [{ kind: "failure", step: cause.step, seconds: null, label: cause.title }]),
  }));
}

export function ComparePage({ view }: { view: View }) {
  const ids = view.runs;
  useTitle(`${plural(ids.length, "run")} compared`);
  const [highlight, setHighlight] = useState<string>();
  const [wantsAll, setWantsAll] = useState(false);
  const { data: comparison, error, isStale } = useLive("comparison", () => queries.compareRuns(ids), ids);
  const isInDetail = ids.length <= MAX_RUNS_IN_DETAIL || wantsAll || view.metric !== undefined;
  const details = useLive(isInDetail, () => Promise.all(ids.map((id) => queries.getRun(id))), ids);
  const fresh = linesOf(comparison?.runs ?? [], details.data ?? []);
  const lines = useMemo(() => fresh, [JSON.stringify(fresh)]);
  if (!comparison || error?.code === "not_found") return <Waiting error={error} />;

  const metrics: Metric[] = [
    ...comparison.runs.flatMap(({ values }) =>
      Object.keys(values).map((name) => ({ name, x: "step" as const })),
    ),
    ...(details.data ?? []).flatMap((run) => (ids.includes(run.id) ? run.metrics : [])),
  ];
  function toggle(id: string): void {
    setHighlight(undefined);
    if (ids.length > 1 || ids[0] !== id) change({ runs: toggled(ids, id) });
  }
  return (
    <main class="report compare">
      <header class="title">
        <h1>
          <Prose text={comparison.headline} />
        </h1>
        <AddRuns chosen={ids} onToggle={toggle} />
      </header>
      {isStale && <Problem error={error} />}
      <DifferenceTable comparison={comparison} lines={lines} onHighlight={setHighlight} onRemove={toggle} />
      <Workspace
        metrics={metrics}
        lines={lines}
        view={view}
        highlight={highlight}
        hasClock={comparison.runs.some(({ durationSeconds }) => durationSeconds !== null)}
        isLoading={isInDetail && details.isStale}
      />
      {!isInDetail && (
        <p>
          <button type="button" onClick={() => setWantsAll(true)}>
            Show all metrics
          </button>
        </p>
      )}
    </main>
  );
}
