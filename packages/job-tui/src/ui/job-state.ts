import type { Evidence, Finding, Report } from "@x/run-report";
import type { JobEvent } from "@x/run-session/jobs";
import { jobEvents } from "../session/job-events.js";
import type { JobSession } from "../session/job-session.js";
import { ChartPane } from "./chart/chart-pane.js";
import { findingsOf } from "./findings-of.js";
import { LogPane } from "./log/log-pane.js";
import type { Prompt } from "./prompt.js";
import type { TaskHost } from "./task-slot.js";
import { within } from "./view.js";

export const TABS = ["Overview", "Report", "Findings", "Events", "Log", "Charts"] as const;
export type Tab = (typeof TABS)[number];

/** Where the user is in a job's views. */
export class JobState {
  readonly session: JobSession;
  readonly log: LogPane;
  readonly chart: ChartPane;
  #file: string | undefined;
  #memo: { report: Report | undefined; last: JobEvent | undefined; values: Map<string, unknown> } | undefined;
  tab: Tab = "Overview";
  /** The first row of the report, and the chosen finding and event. The latest event stays chosen. */
  readonly at: Record<"Report" | "Findings" | "Events", number> = {
    Report: 0,
    Findings: 0,
    Events: Infinity,
  };
  prompt: Prompt | undefined;
  showsNumbers = true;
  /** Steps by which the left pane is wider than usual. */
  widen = 0;
  /** As of the last drawing. */
  drawn: { page: number; hasLog: boolean; reportRows: number } = { page: 10, hasLog: true, reportRows: 0 };

  constructor(session: JobSession, host: TaskHost) {
    this.session = session;
    this.chart = new ChartPane(session, host);
    this.log = new LogPane(() => session.logs.get(this.file)?.lines ?? []);
  }

  get files(): string[] {
    return [...this.session.logs.keys()];
  }

  get file(): string {
    return this.#file !== undefined && this.session.logs.has(this.#file) ? this.#file : (this.files[0] ?? "");
  }

  set file(file: string) {
    this.#file = file;
    this.log.follow();
  }

  get findings(): Finding[] {
    return findingsOf(this.session.report);
  }

  get events(): JobEvent[] {
    return this.remembered("events", () => jobEvents(this.session));
  }

  /** The finding or event at the cursor. The overview's is the first finding. */
  get chosen(): { text: string; evidence: Evidence | undefined } | undefined {
    if (this.tab === "Log" || this.tab === "Charts") return undefined;
    if (this.tab === "Events") {
      const event = this.events[within(this.at.Events, this.events.length)];
      return event && { text: `${event.kind}: ${event.text}`, evidence: event.evidence };
    }
    const finding =
      this.findings[this.tab === "Findings" ? within(this.at.Findings, this.findings.length) : 0];
    return (
      finding && {
        text: `${finding.summary}\n${finding.advice}`,
        evidence: finding.evidence.find(({ line }) => line > 0),
      }
    );
  }

  /** Works a value out once for each report, so that a key press does not wait for charts. */
  remembered<T>(key: string, make: () => T): T {
    const { report, events } = this.session;
    if (
      !this.#memo ||
      this.#memo.report !== report ||
      this.#memo.last !== events.at(-1) ||
      this.#memo.values.size > 20
    )
      this.#memo = { report, last: events.at(-1), values: new Map() };
    if (!this.#memo.values.has(key)) this.#memo.values.set(key, make());
    return this.#memo.values.get(key) as T;
  }
}
