import { INFERRED_SERIES } from "@x/train-logs";
import type { Trouble } from "../attempts/attempt.js";
import { joinAttempts, type SettledAttempt } from "../attempts/settle-attempts.js";
import { STEPS_TO_SURVIVE } from "../attempts/troubles.js";
import type { InsideLog } from "../inside/inside-log.js";
import { NO_POINTS, Series } from "../series/series.js";
import { joinSeriesMaps, SeriesMap } from "../series/series-map.js";
import { countUpTo, tabulate } from "../statistics.js";
import { hasClock } from "./choose-lead.js";
import { mergeAttempt, mergeState } from "./merge-facts.js";
import { countRecords, lastStepOf, latestWithSteps, type SettledRun, settleJob } from "./settled-run.js";

const INFERRED: ReadonlySet<string> = new Set(Object.values(INFERRED_SERIES));
/** So many losses in a row that are not finite are no batch of padding. */
const LASTING = 3;

const endsBadly = ({ values }: Series): boolean =>
  values.length >= LASTING && !values.subarray(-LASTING).some(Number.isFinite);

/** A value comes from what the job logged, then from what it printed, and last from what the probe inferred. */
function mergeValues(
  own: SeriesMap,
  probe: SeriesMap,
  isTaken: (name: string) => boolean,
  shift = 0,
): SeriesMap {
  const inferred = (name: keyof typeof INFERRED_SERIES): Series => {
    const { steps, values, evidence } = probe.get(INFERRED_SERIES[name]) ?? NO_POINTS;
    return new Series(shift === 0 ? steps : steps.map((step) => step + shift), values, evidence);
  };
  const [exact, estimate] = [inferred("loss"), inferred("loss_estimate")];
  const loss = estimate.length > exact.length ? estimate : exact;
  const added = new Map<string, Series>();
  if (!isTaken("lr")) added.set("lr", inferred("lr"));
  if (!isTaken("loss")) added.set(loss === exact ? "loss" : "loss_estimate", loss);
  // A job may log its loss seldom, or leave NaN out of it.
  else if (endsBadly(loss) && !endsBadly(own.get("loss") ?? NO_POINTS)) added.set("loss_estimate", loss);
  const names = [...added].flatMap(([name, { length }]) => (length > 0 ? name : []));
  const logged = [...probe.keys()].filter((name) => !INFERRED.has(name) && (shift === 0 || !own.has(name)));
  return joinSeriesMaps([
    own,
    new SeriesMap([...logged, ...names], (name) => added.get(name) ?? probe.get(name) ?? NO_POINTS),
  ]);
}

/** The values of records that name no step, each at the step that was done when it was printed. */
function placeByTime(
  { attempts }: SettledRun,
  { ticks }: SettledAttempt,
  isWithin: (ms: number) => boolean,
): SeriesMap {
  const [timesMs, steps] = [ticks.timesMs.view(), ticks.steps.view()];
  return joinSeriesMaps(
    attempts.map(({ raw: { records } }) => {
      const { length, timesMs: printedMs } = records.unnumbered;
      const stepAt = (row: number): number =>
        isWithin(printedMs.get(row)) ? (steps[countUpTo(timesMs, printedMs.get(row)) - 1] ?? 0) : -1;
      return records.series(tabulate(length, stepAt)).between(0, Infinity);
    }),
  );
}

/** What to add to the probe's steps to get the trainer's; undefined if the two count different things. */
function shiftOf(known: SettledRun, probe: SettledRun): number | undefined {
  const own = latestWithSteps(known) as SettledAttempt;
  const shift = known.attempts.some(({ ticks }) => ticks.firstStep === 0 && ticks.stride === 1) ? -1 : 0;
  const ahead = lastStepOf(probe) + shift - lastStepOf(known);
  // Either may be a moment behind the other, and a job's last line may be written in between.
  return ahead >= -1 && ahead <= Math.max(own.slack.lastStep, own.ticks.stride - 1) + 2 ? shift : undefined;
}

/** The attempts of the probe, each with what the console said while it lasted. */
function ledByProbe(
  known: SettledRun,
  probe: SettledRun,
  isTaken: (name: string) => boolean,
): SettledAttempt[] {
  const hasSteps = latestWithSteps(known) !== undefined;
  const last = known.attempts.at(-1) as SettledAttempt;
  return probe.attempts.map((attempt, index) => {
    const fromMs = index === 0 ? -Infinity : (attempt.raw.startMs ?? -Infinity);
    const toMs = probe.attempts[index + 1]?.raw.startMs ?? Infinity;
    const isWithin = (ms: number): boolean => ms >= fromMs && (ms < toMs || toMs === Infinity);
    const within = <Item extends { timeMs: number | null }>(items: Item[]): Item[] =>
      items.filter(({ timeMs }) => isWithin(timeMs ?? Infinity));
    const said = {
      troubles: within(known.attempts.flatMap(({ raw }) => raw.troubles)),
      exits: within(known.attempts.flatMap(({ raw }) => raw.exits)),
      finish: toMs === Infinity ? last.raw.finish : undefined,
    };
    const same = (hasSteps ? known.attempts[index] : undefined) ?? {
      ...last,
      work: [],
      raw: { ...last.raw, ...said },
    };
    const printed = hasSteps ? same.series : placeByTime(known, attempt, isWithin);
    return { ...mergeAttempt(attempt, same, true), series: mergeValues(printed, attempt.series, isTaken) };
  });
}

/** The trainer's own attempts, with the probe's curves and saves. */
function ledByTrainer(
  known: SettledRun,
  probe: SettledRun,
  shift: number,
  isTaken: (name: string) => boolean,
): SettledAttempt[] {
  const isMatched = known.attempts.length === probe.attempts.length;
  const latest = latestWithSteps(known);
  return known.attempts.map((attempt, index) => {
    const same = isMatched ? probe.attempts[index] : attempt === latest ? latestWithSteps(probe) : undefined;
    if (!same) return attempt;
    const hasOwn = (kind: string): boolean => attempt.work.some((work) => work.kind === kind && work.seconds);
    const work = same.work.flatMap(({ afterStep, ...each }) =>
      afterStep === null || hasOwn(each.kind) ? [] : { ...each, afterStep: afterStep + shift },
    );
    return {
      ...attempt,
      work: [...attempt.work, ...work],
      series: mergeValues(attempt.series, same.series, isTaken, shift),
    };
  });
}

/** Adds the exceptions that no console showed, and to those that one did, their rank. */
function withExceptions(attempts: SettledAttempt[], exceptions: readonly Trouble[]): SettledAttempt[] {
  return attempts.map((attempt, index) => {
    const { ticks, raw } = attempt;
    const survivedMs = ticks.timesMs.known(ticks.length - STEPS_TO_SURVIVE);
    const fromMs = survivedMs ?? (index > 0 ? raw.startMs : null) ?? -Infinity;
    const toMs = attempts[index + 1]?.raw.startMs ?? Infinity;
    const own = exceptions.filter(({ timeMs }) => (timeMs ?? 0) >= fromMs && (timeMs ?? 0) < toMs);
    if (own.length === 0) return attempt;
    const troubles = raw.troubles.map((trouble) => {
      const [only, second] = own.filter(({ message }) => message === trouble.message);
      return only && !second && trouble.rank === null ? { ...trouble, rank: only.rank } : trouble;
    });
    for (const hidden of own.filter(
      ({ message }) => !raw.troubles.some((each) => each.message === message),
    )) {
      const later = troubles.findIndex(({ timeMs }) => (timeMs ?? Infinity) > (hidden.timeMs ?? 0));
      troubles.splice(later < 0 ? troubles.length : later, 0, hidden);
    }
    return { ...attempt, raw: { ...raw, troubles } };
  });
}

/** A traceback that was only printed can look like a fatal one. */
function withCaught(attempts: SettledAttempt[], uncaught: readonly Trouble[]): SettledAttempt[] {
  const mark = (trouble: Trouble): Trouble =>
    trouble.frame && !uncaught.some(({ message }) => message === trouble.message)
      ? { ...trouble, wasCaught: true }
      : trouble;
  return attempts.map((each) => ({ ...each, raw: { ...each.raw, troubles: each.raw.troubles.map(mark) } }));
}

function mergeSteps(known: SettledRun, probe: SettledRun): SettledRun {
  const isTaken = (name: string): boolean =>
    [...known.attempts, ...probe.attempts].some(({ series }) => series.has(name));
  const shift = latestWithSteps(known) && latestWithSteps(probe) ? shiftOf(known, probe) : undefined;
  const isFiner =
    shift === 0 &&
    known.attempts.length === probe.attempts.length &&
    (countRecords(probe) > 1.5 * countRecords(known) || !hasClock(known));
  if (latestWithSteps(probe) && (isFiner || !latestWithSteps(known)))
    return { run: mergeState(known.run, probe.run, true), attempts: ledByProbe(known, probe, isTaken) };
  if (shift !== undefined) return { ...known, attempts: ledByTrainer(known, probe, shift, isTaken) };

  // The probe's steps are not the trainer's, so only a NaN that lasts still says something.
  const last = known.attempts.at(-1) as SettledAttempt;
  const theirs = joinAttempts(probe.attempts, ({ series }) => series);
  if (!latestWithSteps(probe))
    return {
      ...known,
      attempts: known.attempts.with(-1, { ...last, series: joinSeriesMaps([theirs, last.series]) }),
    };
  const loss = [INFERRED_SERIES.loss, INFERRED_SERIES.loss_estimate]
    .flatMap((name) => theirs.get(name) ?? [])
    .find(endsBadly);
  if (!loss) return known;
  const series = joinSeriesMaps([last.series, new SeriesMap(["loss_estimate"], () => loss)]);
  return { ...known, attempts: known.attempts.with(-1, { ...last, series }) };
}

/**
 * Adds what `xtrain run`'s probe saw to what the job said. The probe's steps lead where the job printed none, or
 * only some of the same ones. A trainer that counts otherwise, as in RL, keeps its own.
 */
export function mergeProbe(known: SettledRun, { job, troubles }: InsideLog): SettledRun {
  const { run, attempts } = job ? mergeSteps(known, settleJob(job)) : known;
  return { run, attempts: withExceptions(job ? withCaught(attempts, troubles) : attempts, troubles) };
}
