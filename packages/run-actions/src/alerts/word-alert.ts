import type { Failure, Stall } from "@x/run-report";
import { describeStall } from "@x/run-view";
import { maskSecrets, printable } from "@x/user-text";

export interface Alert {
  kind: "failure" | "nan" | "stall" | "restart" | "end";
  /** The first follows the run's name. */
  lines: string[];
  /** For programs. */
  details: object;
}

/** In Slack these three would start a link or a mention. */
const slackText = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A failure's message, its place in the log, and the fix. */
export function causeAndFix({ message, advice, evidence: [at] }: Failure): string[] {
  return [message.slice(0, 1000), ...(at?.line ? [`${at.file}:${at.line}`] : []), advice];
}

export const detailsOf = (failure: Failure | null, attempt: number): object => ({
  attempt,
  ...(failure && { step: failure.lastStep, failureKind: failure.kind, rank: failure.rank }),
});

export function alertOfFailure(failure: Failure, attempt: number, restarted: boolean): Alert {
  const { kind, rank, lastStep } = failure;
  const isNan = kind === "nan_loss";
  const where = `${rank === null ? "" : ` on rank ${rank}`}${lastStep === null ? "" : ` ${isNan ? "at" : "after"} step ${lastStep}`}`;
  const what = isNan ? "has a loss that is not finite" : `failed (${kind})`;
  return {
    kind: isNan ? "nan" : "failure",
    lines: [`${what}${where}${restarted ? ", and was restarted" : ""}`, ...causeAndFix(failure)],
    details: detailsOf(failure, attempt),
  };
}

export function alertOfStall(stall: Stall, attempt: number, more: readonly string[] = []): Alert {
  const lines = [describeStall(stall).replace(/^the job /, ""), ...more];
  return { kind: "stall", lines, details: { attempt, step: stall.step } };
}

/** The JSON that Slack takes, and its lines, with secrets masked. `key` is the same for the same alert of a run. */
export function toPayload(
  { id, name }: { id: string | number; name: string },
  key: string,
  { kind, lines: [what, ...more], details }: Alert,
): { payload: string; lines: string[] } {
  const lines = [`${name} ${what}`, ...more].map((line) => printable(maskSecrets(line)));
  const xtrain = { id: `${id}:${key}`, run: id, name, kind, ...details };
  return { payload: JSON.stringify({ text: slackText(lines.join("\n")), xtrain }), lines };
}
