import { criRecords } from "@x/testkit/cri-records";
import { lossAt, simulateTrainer } from "@x/testkit/simulated-trainer";
import fc from "fast-check";
import { expect, it } from "vitest";
import { analysisOf, reportOf } from "../../test/report-of.js";

const textOf = (job) =>
  simulateTrainer(job)
    .map(({ text }) => text)
    .join("");
function lossesOf({ steps, logEvery, logFirstStep = false, resumeFrom = 0, stopAfter = steps }) {
  const all = Array.from({ length: stopAfter - resumeFrom }, (_, index) => resumeFrom + index + 1);
  return all
    .filter((step) => step % logEvery === 0 || (logFirstStep && step === 1))
    .map((step) => [step, lossAt(step)]);
}

const FAILED =
  "E0101 00:00:00.000000 9 api.py:874] failed (exitcode: -9) local_rank: 1 (pid: 24) of binary: python\n";
const TRACEBACK = 'Traceback (most recent call last):\n  File "t.py", line 1, in <module>\nValueError: no\n';

const jobs = fc
  .record({
    logEvery: fc.constantFrom(1, 2, 3, 5, 10, 25),
    records: fc.integer({ min: 4, max: 60 }),
    extraSteps: fc.nat(20),
    epochs: fc.constantFrom(0.5, 1, 1.6, 3),
    pace: fc.constantFrom(0.01, 0.04, 0.3, 6),
    logFirstStep: fc.boolean(),
    oldNumbers: fc.boolean(),
  })
  .map(({ records, extraSteps, epochs, pace, ...job }) => {
    const steps = records * job.logEvery + extraSteps;
    return {
      ...job,
      steps,
      stepsPerEpoch: Math.round(steps / epochs),
      stepSeconds: (step) => pace * (1 + Math.sin(step * step) / 10),
    };
  });
const check = (arbitrary, property) => fc.assert(fc.property(arbitrary, property), { seed: 7, numRuns: 150 });

it("gives each record its step from the bar, even where the bar lags", () => {
  check(jobs, (job) => {
    expect(reportOf(textOf(job)).series.loss).toEqual(lossesOf(job));
  });
});

it("does so for records that come late out of a buffer, in a run that stopped or not", () => {
  check(fc.tuple(jobs, fc.constantFrom(3, 50, 1000), fc.boolean()), ([base, bufferedRecords, stops]) => {
    const job = { ...base, bufferedRecords, stopAfter: base.steps - (stops ? 1 : 0) };
    const { series, steps } = reportOf(textOf(job));
    // With no summary, steps too quick for the bar may leave nothing to go by.
    const mayNotKnow = stops && job.stepSeconds(1) < 0.1 && steps.basis === "ordinal";
    expect(series.loss).toEqual(
      lossesOf(job).map(([step, loss], index) => [mayNotKnow ? index + 1 : step, loss]),
    );
  });
});

it("does so from epochs and the summary when there is no bar", () => {
  check(jobs, (job) => {
    const report = reportOf(textOf({ ...job, bar: false }));
    expect(report.series.loss).toEqual(lossesOf(job));
    expect(report.steps.basis).toBe("derived");
    expect(Math.abs(report.steps.last - job.steps)).toBeLessThanOrEqual(
      job.oldNumbers ? 0.01 * job.stepsPerEpoch : 0,
    );
  });
});

it("counts the steps that a resumed run does again", () => {
  check(
    jobs.filter((job) => job.stepSeconds(1) > 0.1),
    (job) => {
      const [resumeFrom, stopAfter] = [Math.ceil(job.steps / 2) + 1, job.steps - 1];
      const report = reportOf(textOf({ ...job, stopAfter }) + textOf({ ...job, resumeFrom }));
      expect(report.attempts).toMatchObject([{ lastStep: stopAfter }, { resumedFrom: resumeFrom }]);
      expect(report.steps.redone).toBe(stopAfter - resumeFrom);
      expect(report.series.loss).toEqual(lossesOf(job));
    },
  );
});

it("bounds the redone steps with no bar, wherever between two records the run stopped and resumed", () => {
  const shares = fc.tuple(fc.double({ min: 0.3, max: 0.95, noNaN: true }), fc.nat(60), fc.boolean());
  check(fc.tuple(jobs, shares), ([base, [share, back, launcher]]) => {
    const job = { ...base, bar: false, oldNumbers: false };
    const stopAfter = Math.max(job.logEvery, Math.floor(share * job.steps));
    const resumeFrom = Math.max(0, stopAfter - back);
    const crash = launcher ? FAILED : `${TRACEBACK}trainable params: 8\n`;
    const { steps, attempts } = reportOf(
      textOf({ ...job, stopAfter }) + crash + textOf({ ...job, resumeFrom }),
    );
    const [least, most] = steps.redoneRange ?? [steps.redone, steps.redone];
    fc.pre(job.steps - (job.steps % job.logEvery) > resumeFrom);
    expect(attempts).toHaveLength(2);
    expect([null, stopAfter - resumeFrom]).toContain(steps.redone);
    expect(least).toBeLessThanOrEqual(stopAfter - resumeFrom);
    expect(most).toBeGreaterThanOrEqual(stopAfter - resumeFrom);
    expect(most - least).toBeLessThanOrEqual(2 * (job.logEvery - 1));
  });
});

it("sees a restart with no bar and no launcher in the one record that is told again", () => {
  const job = { steps: 40, stepsPerEpoch: 20, logEvery: 4, stepSeconds: () => 1, bar: false };
  const report = reportOf(textOf({ ...job, stopAfter: 26 }) + TRACEBACK + textOf({ ...job, resumeFrom: 22 }));
  expect(report.attempts).toMatchObject([{ lastStep: 24 }, { resumedFrom: 20, resumedAtMost: 23 }]);
  expect(report.steps).toMatchObject({ redone: null, redoneRange: [1, 7] });
  expect(report.findings[0].summary).toBe("The run restarted once and redid 1 to 7 steps.");
});

it("takes the bar before a record when the record is glued to it, though the rate holds steady", () => {
  const log = [5, 6, 7].map(
    (step) => `\r 5%|#| ${step}/99 [00:${step * 6}<09:00,  6.00s/it]{'loss': ${step}.0, 'epoch': 0.1}\n`,
  );
  expect(reportOf(log.join("")).series.loss).toEqual([
    [5, 5],
    [6, 6],
    [7, 7],
  ]);
});

it("knows every record's step in a long run", () => {
  const job = { steps: 240_000, stepsPerEpoch: 100_000, logEvery: 2, stepSeconds: () => 0.01, bar: false };
  const analysis = analysisOf(textOf(job));
  const { loss } = Object.fromEntries(analysis.result().series);
  expect([0, 77_777, 119_999].map((index) => loss.steps[index])).toEqual([2, 155_556, 240_000]);
  expect(analysis.report().series.loss.filter(([step, loss]) => loss !== lossAt(step))).toEqual([]);
});

it("gives each record its step when stdout and stderr are read out of turn, after a resume too", () => {
  const turns = fc.array(fc.integer({ min: -2, max: 1 }), { minLength: 1, maxLength: 7 });
  check(fc.tuple(jobs, turns, fc.boolean()), ([base, shifts, resumes]) => {
    const job = { ...base, oldNumbers: false, resumeFrom: resumes ? Math.floor(base.steps / 3) : 0 };
    let records = 0;
    // A record is written between the clearing of the bar and its redraw, and read a little earlier or later.
    const log = simulateTrainer(job)
      .map(({ seconds, text }, index) => {
        const isRecord = text.startsWith("{");
        const place = isRecord ? index + 1.1 * shifts[records++ % shifts.length] : index;
        return { seconds, place, record: criRecords(seconds * 1000, text, isRecord ? "stdout" : "stderr") };
      })
      .sort((a, b) => a.seconds - b.seconds || a.place - b.place);
    expect(reportOf(log.map(({ record }) => record).join("")).series.loss).toEqual(lossesOf(job));
  });
});

/** W&B's copy of a console: a few drawings of the bar, each written over a record. */
function wandbLog({ total, every, stopAfter = total, loses = (_step) => false }) {
  const bar = (step) => `${Math.floor((100 * step) / total)}%|#| ${step}/${total} `;
  let text = `${bar(0)}[00:00<?, ?it/s]\n${bar(stopAfter)}[09:00<00:00,  2.00it/s]\n`;
  for (let step = every; step <= stopAfter; step += every)
    if (!loses(step)) text += `{'loss': ${step}.0, 'epoch': ${(step / total).toFixed(2)}}\n`;
  return stopAfter < total ? text : `${text}{'train_runtime': 540.0, 'epoch': 1.0}\n`;
}
const isAtItsStep = ([step, loss]) => step === loss;

it("only counts records when some are lost and the epochs are too coarse to say which", () => {
  const { steps } = reportOf(wandbLog({ total: 400, every: 1, loses: (step) => step % 9 === 0 }));
  expect(steps).toMatchObject({ last: 400, basis: "ordinal" });
});

it("places the records that are left by their epochs, where those are fine enough", () => {
  const { steps, series } = reportOf(wandbLog({ total: 700, every: 20, loses: (step) => step % 120 === 0 }));
  expect(steps.basis).toBe("derived");
  expect(series.loss.filter(isAtItsStep)).toHaveLength(30);
});

it("numbers a stopped run from one drawing of the bar, only if the run comes to whole epochs", () => {
  const job = { total: 1700, every: 25, stopAfter: 810 };
  expect(reportOf(wandbLog(job)).series.loss.filter(isAtItsStep)).toHaveLength(32);
  expect(reportOf(wandbLog({ ...job, loses: (step) => step > 400 })).steps.basis).toBe("ordinal");
});
