import type { RunDetail, ServedReport } from "@x/run-session/query-client";
import { gpus, ledger, metrics, otherRuns, phases, ranks, refit } from "@x/run-view/browser";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { Markup } from "../parts/markup.js";

const SECTIONS = [ledger, ranks, phases, gpus, refit, metrics, otherRuns];

export function TimeTab({ run: { id }, report }: { run: RunDetail; report: ServedReport }) {
  // The chart of the phases needs their curves, which the short report leaves out.
  const hasPhases = Object.keys(report.time.phases).length > 0;
  const { data: byStep = {} } = useLive(hasPhases, async () => (await queries.getReport(id)).time.byStep, [
    id,
  ]);
  const whole = { ...report, time: { ...report.time, byStep } };
  return (
    <>
      {SECTIONS.map((section, index) => (
        <Markup key={index} content={section(whole)} />
      ))}
    </>
  );
}
