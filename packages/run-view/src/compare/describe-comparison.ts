import { type Change, type Comparison, formatDuration, type Phase, type RunEnd } from "@x/run-report";
import { describeCause, PHASE_NAMES } from "../words.js";
import { formatApart } from "./comparison-tables.js";

/** The part that moved furthest in the direction of `whole`, if it explains at least half of that. */
function mainPart(parts: Record<string, Change>, whole: number): [name: string, delta: number] | undefined {
  const [top] = Object.entries(parts)
    .map(([name, { delta }]): [string, number] => [name, delta ?? 0])
    .sort(([, a], [, b]) => (b - a) * Math.sign(whole));
  return top && top[1] / whole >= 0.5 ? top : undefined;
}

const signed = (seconds: number): string => `${seconds < 0 ? "-" : "+"}${formatDuration(Math.abs(seconds))}`;

/** Whether steps got slower, and where. */
function describeStepTime({ stepSeconds, phases, refit }: Comparison): string {
  const { a, b, delta, ratio, verdict } = stepSeconds;
  if (a === null || b === null || delta === null) {
    const which = a !== null ? "B's log has" : b !== null ? "A's log has" : "the logs have";
    return `Step times cannot be compared: ${which} none.`;
  }
  const [before, after] = formatApart(a, b);
  const both = `${after} against ${before}`;
  if (verdict === "unknown")
    return `A step takes ${after} in B and ${before} in A, but the steps are too few or too uneven to tell that from noise.`;
  if (verdict === "same") return `Steps take about as long in B as in A: ${both}.`;

  const size =
    ratio === null
      ? "longer"
      : ratio >= 2
        ? `${ratio.toFixed(1)} times as long`
        : `${Math.round(Math.abs(ratio - 1) * 100)}% ${verdict === "slower" ? "longer" : "less time"}`;
  const phase = mainPart(phases, delta);
  const stage = !phase || phase[0] === "weight_sync" ? mainPart(refit?.stages ?? {}, delta) : undefined;
  const where = [
    phase && `${PHASE_NAMES[phase[0] as Phase]} (${signed(phase[1])})`,
    stage && `the refit's ${stage[0]} (${signed(stage[1])})`,
  ].filter(Boolean);
  return `Steps take ${size} in B: ${both}.${where.length > 0 ? ` The main change is in ${where.join(", in ")}.` : ""}`;
}

function describeEnd(label: string, { status, failure, lastStep }: RunEnd): string {
  if (failure && status === "failed") {
    const when =
      failure.lastStep === null
        ? ""
        : `${failure.kind === "nan_loss" ? " by" : " after"} step ${failure.lastStep}`;
    return `${label} failed${when}: ${describeCause(failure)}.`;
  }
  const words = {
    succeeded: "succeeded",
    failed: "failed",
    running: "is running",
    unknown: "shows no error",
  };
  return `${label} ${words[status]}${lastStep === null ? "" : `, at step ${lastStep}`}.`;
}

/** What matters most: that a run died, and else whether steps got slower. */
export function describeComparison(comparison: Comparison): string {
  const { a, b } = comparison.ends;
  if (a.status !== "failed" && b.status !== "failed") return describeStepTime(comparison);
  const ends = [describeEnd("A", a), describeEnd("B", b)];
  const hasMoved = ["slower", "faster"].includes(comparison.stepSeconds.verdict);
  return [
    ...(a.status === "failed" ? ends : ends.reverse()),
    ...(hasMoved ? [describeStepTime(comparison)] : []),
  ].join(" ");
}
