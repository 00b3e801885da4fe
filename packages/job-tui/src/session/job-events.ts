import { type Bucket, formatDuration, type Report, type StepMark } from "@x/run-report";
import type { JobEvent } from "@x/run-session/jobs";
import { describeCause, plural } from "@x/run-view";
import type { JobSession } from "./job-session.js";

const KINDS: Partial<Record<Bucket, string>> = {
  checkpoint_save: "checkpoint",
  checkpoint_load: "load",
  eval: "evaluation",
  stall: "stall",
};
const MARKS: Partial<Record<StepMark["kind"], string>> = { save: "checkpoint", eval: "evaluation" };

function timeAt({ time }: Report, seconds: number | undefined): number | undefined {
  return time.startedAtMs === null || seconds === undefined ? undefined : time.startedAtMs + seconds * 1000;
}

function eventsOfReport(report: Report): JobEvent[] {
  return report.attempts.flatMap(({ failure, resumedFrom }, attempt) => {
    const own = report.time.timeline.filter((each) => each.attempt === attempt && each.bucket !== "down");
    const events: JobEvent[] = [];
    if (attempt > 0) {
      const from =
        resumedFrom === null ? "" : resumedFrom > 0 ? `, from step ${resumedFrom}` : ", from the start";
      events.push({
        kind: "restart",
        text: `attempt ${attempt + 1}${from}`,
        timeMs: timeAt(report, own[0]?.fromSeconds),
      });
    }
    for (const { bucket, basis, fromSeconds, toSeconds, afterStep } of own) {
      const kind = KINDS[bucket];
      if (!kind) continue;
      const length = `${basis === "estimated" ? "~" : ""}${formatDuration(toSeconds - fromSeconds)}`;
      const text = afterStep === null ? length : `after step ${afterStep}, ${length}`;
      events.push({ kind, text, timeMs: timeAt(report, fromSeconds) });
    }
    if (failure) {
      const text = `${describeCause(failure)}: ${failure.message}`;
      const timeMs = timeAt(report, own.at(-1)?.toSeconds);
      events.push({ kind: "failure", text, timeMs, evidence: failure.evidence[0] });
    }
    return events;
  });
}

/** Saves and evaluations that the ledger could not time. Those that it did get their line from here. */
function eventsOfMarks(marks: readonly StepMark[], timed: JobEvent[], report: Report): JobEvent[] {
  const known = new Map(timed.map((event) => [`${event.kind} ${event.text.split(",")[0]}`, event]));
  const inOrder = marks.toSorted((a, b) => a.step - b.step || (a.at?.line ?? 0) - (b.at?.line ?? 0));
  return inOrder.flatMap(({ kind: mark, step, seconds, at }) => {
    const [kind, text] = [MARKS[mark], `after step ${step}`];
    const [evidence, event] = [at && { ...at, text: "" }, known.get(`${kind} ${text}`)];
    if (event) event.evidence = evidence;
    return kind && !event ? { kind, text, evidence, timeMs: timeAt(report, seconds ?? undefined) } : [];
  });
}

/** What happened to a job, oldest first. An event with no time stays after the one before it. */
export function jobEvents({ report, notes, events, marks }: JobSession): JobEvent[] {
  const found = report ? eventsOfReport(report) : [];
  const work = [...(report ? eventsOfMarks(marks, found, report) : []), ...notes.work];
  if (report?.refit && !work.some(({ kind }) => kind === "refit")) {
    const { cycles, summary } = report.refit;
    work.push({
      kind: "refit",
      text: `${plural(cycles, "cycle")}, ${formatDuration(summary.totalMs / 1000)} in all`,
    });
  }
  // A stall that was noticed here is in the ledger too once that has caught up.
  const stalled = found.some(({ kind }) => kind === "stall");
  const told = events.filter(({ kind }) => kind !== "stall" || !stalled);
  let latestMs = 0;
  return [...work, ...found, ...told]
    .map((event) => {
      latestMs = event.timeMs ?? latestMs;
      return { event, atMs: latestMs };
    })
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ event }) => event);
}
