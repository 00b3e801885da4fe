import {
  type EventOrigin,
  type TroubleEvent,
  troubleOfExit,
  troubleOfReason,
  troubleOfSignal,
} from "@x/train-logs";
import type { RunState } from "../run/run-state.js";
import { type Attempt, isSchedulersNotice, type Trouble } from "./attempt.js";

/** One step can still be printed after another rank's fatal error. Two show that training went on. */
export const STEPS_TO_SURVIVE = 2;
const MAX_ALIKE = 500;
/** How long a job may go on after a scheduler's notice, by the clock or failing that in steps. */
const NOTICE = { ms: 5 * 60_000, steps: 200 };

function noticeHolds(notice: Trouble, nowMs: number | null): boolean {
  if (notice.timeMs === null || nowMs === null) return notice.stepsSince < NOTICE.steps;
  return Math.abs(nowMs - notice.timeMs) < NOTICE.ms;
}

export function addTrouble({ troubles }: Pick<Attempt, "troubles">, event: TroubleEvent & EventOrigin): void {
  if (event.corrects !== undefined) {
    const index = troubles.findLastIndex(
      ({ at, related }) =>
        at.file === event.at.file && [at.line, related?.[0]?.line].includes(event.corrects),
    );
    const [replaced] = index < 0 ? [] : troubles.splice(index, 1);
    addTrouble({ troubles }, { ...event, speaker: replaced?.speaker ?? event.speaker, corrects: undefined });
    return;
  }
  let alike = 0;
  for (const trouble of troubles) {
    const { kind, weight, stepsSince, rank, localRank, message } = trouble;
    if (kind !== event.kind || weight !== event.weight || stepsSince > 0) continue;
    const same = message === event.message && rank === event.rank && localRank === event.localRank;
    if (same && event.pasted) trouble.pasted = true;
    else if (same) trouble.repeats++;
    if (same && trouble.at.file === event.at.file) trouble.lastLine = event.at.line;
    if (same || ++alike >= MAX_ALIKE) return;
  }
  troubles.push({ ...event, stepsSince: 0, repeats: 0 });
}

/** How the whole command ended. */
export function addExit(attempt: Attempt, exit: NonNullable<RunState["exit"]>): void {
  const { code, signal, reason, at, timeMs, speaker } = exit;
  if (code === 0) return;
  const verdict = signal
    ? troubleOfSignal(signal, "The job")
    : reason
      ? troubleOfReason(reason)
      : troubleOfExit(code, "The job");
  addTrouble(attempt, { at, timeMs, speaker, type: "trouble", ...verdict, rank: null, localRank: null });
}

/** Training went on past the errors so far. Two files with no clock cannot say which came first. */
export function outliveTroubles(attempt: Attempt, { at, timeMs }: EventOrigin, steps = 1): void {
  if (attempt.troubles.length === 0) return;
  // Two steps that a format held back and told together count as one.
  const { lineIds, length } = attempt.ticks;
  const line = lineIds.get(length - 1);
  const together = lineIds.get(length - 2) === line && lineIds.get(length - 3) !== line;
  if (steps === 1 && together && !attempt.ticks.hasBar(length - 2)) return;
  for (const trouble of attempt.troubles) {
    // A format may hold a step back, and report it after later lines.
    const follows =
      trouble.at.file === at.file ? at.line >= trouble.at.line : timeMs !== null && trouble.timeMs !== null;
    if (follows) trouble.stepsSince += steps;
  }
  attempt.troubles = attempt.troubles.filter(
    (each) => each.stepsSince < STEPS_TO_SURVIVE || (isSchedulersNotice(each) && noticeHolds(each, timeMs)),
  );
}

export function forgetTroubles(attempt: Attempt, origin: EventOrigin): void {
  outliveTroubles(attempt, origin, STEPS_TO_SURVIVE);
}

export function dropQuoted(attempt: Attempt, quote: { fromLine: number } & EventOrigin): void {
  attempt.troubles = attempt.troubles.filter(
    ({ at, speaker }) => at.file !== quote.at.file || at.line < quote.fromLine || speaker !== quote.speaker,
  );
}
