import { type FailureGroup, groupFailures, type RunSummary } from "@x/run-session/query-client";
import { capitalized } from "@x/run-view/browser";
import { printable } from "@x/user-text";
import { change } from "../address/history.js";
import { runAddress, type View } from "../address/view.js";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { Toggle } from "../parts/controls.js";
import { Prose } from "../parts/markup.js";

/** The error and its fix, as the group's first run has them. */
function Remedy({ group: { runs, message } }: { group: FailureGroup }) {
  const [id = ""] = runs;
  const { data, isStale } = useLive(id, () => queries.getReport(id, { series: "none" }), [id]);
  const advice = isStale ? undefined : data?.failure?.advice;
  return (
    <div class="remedy">
      <samp title={message}>{printable(message)}</samp>
      <p>
        <b>Fix</b> {advice && <Prose text={advice} />}{" "}
        <a href={runAddress(id)}>{runs.length > 1 ? "From the latest of them" : "See the run"} →</a>
      </p>
    </div>
  );
}

/** Many errors are just an exception by their kind, and are told apart by their ids. */
const titleOf = ({ id, title }: FailureGroup): string =>
  title === "exception" ? id.replace(/^exception\//, "") : capitalized(title);

export function FailureGroups({ runs, view }: { runs: readonly RunSummary[]; view: View }) {
  const groups = groupFailures(runs);
  if (groups.length === 0 && !view.cause) return null;
  const chosen = groups.find(({ id }) => id === view.cause);
  return (
    <section class="failures" aria-label="Why runs failed">
      <div class="causes">
        {groups.map((group) => (
          <Toggle
            key={group.id}
            isOn={group.id === view.cause}
            onChange={(isOn) => change({ cause: isOn ? group.id : undefined, status: undefined })}
          >
            <b title={group.id}>{printable(titleOf(group))}</b>
            <span>{group.runs.length === 1 ? "1 run" : `${group.runs.length} runs, same error`}</span>
          </Toggle>
        ))}
      </div>
      {chosen && <Remedy group={chosen} />}
    </section>
  );
}
