import type { RunSummary } from "@x/run-session/query-client";
import { capitalized } from "@x/run-view/browser";
import { printable } from "@x/user-text";

/** A title may be a catalogue id, which is spelt as it is. */
export const causeTitle = (title: string): string =>
  printable(title.includes("/") ? title : capitalized(title));

/** What ended a run or, with no failure, what is most worth knowing. */
export function Why({ run: { cause, finding, stalled } }: { run: RunSummary }) {
  if (cause)
    return (
      <span class="why bad" title={cause.message}>
        {causeTitle(cause.title)}
      </span>
    );
  if (stalled) return <span class="why">No progress</span>;
  return (
    finding && (
      <span class="why" title={finding.summary}>
        {printable(finding.summary.replaceAll("`", ""))}
      </span>
    )
  );
}
