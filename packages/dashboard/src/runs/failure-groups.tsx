import { type FailureGroup, groupFailures, type RunSummary } from "@x/run-session/query-client";
import { printable } from "@x/user-text";
import { change } from "../address/history.js";
import { runAddress, type View } from "../address/view.js";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { Toggle } from "../parts/controls.js";
import { Prose } from "../parts/markup.js";
import { causeTitle } from "../parts/why.js";

import { settingsOnlyIn } from "./settings-only-in.js";

/** The error and its fix, as the group's first run has them. */
function Remedy({ group: { runs, message }, all }: { group: FailureGroup; all: readonly RunSummary[] }) {
  const [id = ""] = runs;
  const { data, isStale } = useLive(id, () => queries.getReport(id, { series: "none" }), [id]);
  const shared = settingsOnlyIn(runs, all);
  const advice = isStale ? undefined : data?.failure?.advice;
  return (
    <div class="remedy">
      <samp title={message}>{printable(message)}</samp>
      <p>
        <b>Fix</b> {advice && <Prose text={advice} />}{" "}
        <a href={runAddress(id)}>{runs.length > 1 ? "See the first of them" : "See the run"} →</a>
      </p>
      {shared.length > 0 && (
        <p>
          <b>In common</b> All {runs.length} have <code>{printable(shared.join(", "))}</code>, and no other
          run does.
        </p>
      )}
    </div>
  );
}

export function FailureGroups({
  runs,
  all,
  view,
}: {
  runs: readonly RunSummary[];
  all: readonly RunSummary[];
  view: View;
}) {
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
            <b title={group.id}>{causeTitle(group.title)}</b>
            <span>{group.runs.length === 1 ? "1 run" : `${group.runs.length} runs, same error`}</span>
          </Toggle>
        ))}
      </div>
      {chosen && <Remedy all={all} group={chosen} />}
    </section>
  );
}
