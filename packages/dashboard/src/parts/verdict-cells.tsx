import type { RunSummary } from "@x/run-session/query-client";
import { State } from "./controls.js";
import { Why } from "./why.js";

/** The status and the cause in a run's row of a table. */
export function VerdictCells({ run }: { run: RunSummary }) {
  return (
    <>
      <td data-column="status">
        <State verdict={run.verdict} />
      </td>
      <td data-column="cause">
        <Why run={run} />
      </td>
    </>
  );
}
