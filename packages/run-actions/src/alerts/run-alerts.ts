import type { EndedRun } from "@x/run-recorder";
import { formatDuration, type Report } from "@x/run-report";
import { describeOutcome, nextStep } from "@x/run-view";
import { type Alert, causeAndFix, detailsOf } from "./word-alert.js";

/** `why` is the decision's own sentence. */
export function alertOfRestart({ failure }: Report, attempt: number, why: string): Alert {
  return {
    kind: "restart",
    lines: ["is being restarted", why, ...(failure ? causeAndFix(failure) : [])],
    details: detailsOf(failure, attempt),
  };
}

export function alertOfEnd(report: Report, { last, decision }: Pick<EndedRun, "last" | "decision">): Alert {
  const { status, failure, findings, time } = report;
  const took = time.wallSeconds === null ? "" : ` in ${formatDuration(time.wallSeconds)}`;
  const top = findings.find(({ severity }) => severity !== "info");
  const lines = [
    `${status === "unknown" ? "ended" : status}${took}: ${describeOutcome(report)}`,
    ...(failure ? causeAndFix(failure) : [top?.summary, nextStep(report)]),
    decision,
  ];
  return {
    kind: "end",
    lines: lines.filter((line) => line !== undefined),
    details: { ...detailsOf(failure, last.attempt), status, exit: last.exit },
  };
}
