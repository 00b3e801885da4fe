import type { RunSummary } from "@x/run-session/query-client";
import { capitalized, formatCount } from "@x/run-view/browser";
import { printable } from "@x/user-text";
import { useMemo, useState } from "preact/hooks";
import { change } from "../address/history.js";
import { addressOf, type View } from "../address/view.js";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { Problem, Search, Toggle, Waiting } from "../parts/controls.js";
import { useTitle } from "../parts/hooks.js";
import { ColumnPicker } from "./column-picker.js";
import { allColumns, shownColumns } from "./columns.js";
import { FailureGroups } from "./failure-groups.js";
import { findRuns } from "./find-runs.js";
import { RunTable } from "./run-table.js";

const VERDICTS = ["running", "stalled", "failed", "succeeded", "unknown"] as const;

function Statuses({ runs, view }: { runs: readonly RunSummary[]; view: View }) {
  return (
    <fieldset class="segments" aria-label="Status">
      <Toggle
        isOn={!view.status && !view.cause}
        onChange={() => change({ status: undefined, cause: undefined })}
      >
        All <small>{formatCount(runs.length)}</small>
      </Toggle>
      {VERDICTS.map((status) => {
        const count = runs.filter(({ verdict }) => verdict === status).length;
        return (
          (count > 0 || view.status === status) && (
            <Toggle
              key={status}
              isOn={view.status === status}
              onChange={(isOn) => change({ status: isOn ? status : undefined, cause: undefined })}
            >
              <i class={`state ${status}`} />
              {capitalized(status)} <small>{formatCount(count)}</small>
            </Toggle>
          )
        );
      })}
    </fieldset>
  );
}

const NoRuns = () => (
  <main class="empty">
    <h1>No runs yet</h1>
    <p>Put xtrain in front of your training command, and the run appears here.</p>
    <pre>xtrain run -- torchrun --nproc-per-node 8 train.py</pre>
    <p>
      To see logs that you already have, start the server with <code>--tail 'logs/*.out'</code>. It also takes
      OTLP at this address.
    </p>
  </main>
);

export function RunsPage({ view }: { view: View }) {
  useTitle("Runs");
  // Settings that are the same in every run are most of the list's size, and are fetched only when they may be wanted.
  const [isChoosing, setIsChoosing] = useState(false);
  const settings = isChoosing || view.show || view.q ? "all" : "differing";
  const { data: runs, error, isStale } = useLive(settings, () => queries.listRuns({ settings }));
  const found = useMemo(
    () => findRuns(runs ?? [], view),
    [runs, view.q, view.tag, view.status, view.cause, view.sort],
  );
  const all = useMemo(() => allColumns(runs ?? []), [runs]);
  const columns = useMemo(
    () => shownColumns(all, found, view),
    [all, found, view.show?.join(), view.hide?.join()],
  );
  if (!runs) return <Waiting error={error} />;
  if (runs.length === 0) return <NoRuns />;

  const ids = new Set(runs.map(({ id }) => id));
  const picked = (view.pick ?? []).filter((id) => ids.has(id));
  return (
    <main class="runs">
      <div class="toolbar">
        <h1>Runs</h1>
        <Search
          label="Search runs"
          hint="Search, or filter: loss<0.8"
          value={view.q}
          onChange={(q) => change({ q }, { merge: true })}
        />
        <Statuses runs={found.searched} view={view} />
        {view.tag && (
          <Toggle isOn onChange={() => change({ tag: undefined })}>
            Tag: {printable(view.tag)} ✕
          </Toggle>
        )}
        <ColumnPicker all={all} shown={columns} view={view} onOpen={() => setIsChoosing(true)} />
      </div>
      <FailureGroups all={runs} runs={found.searched} view={view} />
      {!isStale && <Problem error={found.error} />}
      <RunTable runs={found.listed} columns={columns} view={view} />
      {picked.length > 0 && (
        <div class="picked">
          <span>{formatCount(picked.length)} ticked</span>
          <button type="button" class="quiet" onClick={() => change({ pick: undefined })}>
            Clear
          </button>
          <a class="button primary" aria-keyshortcuts="c" href={addressOf({ page: "compare", runs: picked })}>
            Compare
          </a>
        </div>
      )}
    </main>
  );
}
