import { expect, it } from "vitest";
import { reportOf } from "../test/report-of.js";

const STEPS = [1, 2, 3, 4, 5, 6];
const lossAt = (step) => 8 - step + 0.25;
const line = (step) => `step ${step}/6 loss=${lossAt(step)}`;
const each = (draw) => STEPS.map(draw).join("");
const wipe = (rows) => `\r\x1b[2K${"\x1b[1A\x1b[2K".repeat(rows - 1)}`;
const RICH_BAR = "train \x1b[38;5;237m━━━━\x1b[0m \x1b[35m  0%\x1b[0m \x1b[36m-:--:--\x1b[0m";
const facts = (text) => {
  const { status, steps, series, attempts, findings } = reportOf(text);
  return { status, steps, series, attempts, findings };
};

const row = (step) => `│ ${step} │ ${lossAt(step)} │`;
const table = (last) =>
  [
    "┏━━━━━━┳━━━━━━┓",
    "┃ step ┃ loss ┃",
    "┡━━━━━━╇━━━━━━┩",
    ...STEPS.slice(0, last).map(row),
    "└──────┴──────┘",
  ].join("\n");
const filler = "| lr 1.0000e-05 | grad_norm 1.23456 | mfu 41.2345 | memory 12.34 |";
const long = (step, space = " ") => `step ${step}/6 ${filler}${space}loss ${lossAt(step)}\n`;
const piped = each((step) => `${line(step)}\n`);

it.each([
  ["CRLF and colours", each((step) => `\x1b[38:5:2mstep\x1b(B\x1b[m${line(step).slice(4)}\r\n`), piped],
  [
    "titles and links",
    each((step) => `\x1b]0;x\x07${line(step)} \x1b]8;id=7;file:///a\x1b\\\x1b]8;;\x1b\\\n`),
    piped,
  ],
  ["prints above a Rich bar", RICH_BAR + each((step) => `${wipe(1)}${line(step)}\n${RICH_BAR}`), piped],
  ["another process's lines after a Rich bar", each((step) => `${wipe(1)}${RICH_BAR}${line(step)}\n`), piped],
  ["a live table that grows", `${each((step) => wipe(step + 3) + table(step))}\n`, `${table(6)}\n`],
  [
    "lines that are drawn again after a cursor-up",
    each((step) => `\x1b[${step}Alast steps\n${STEPS.slice(0, step).map(line).join("\n")}\n`),
    piped,
  ],
  ...[" \n", "\n"].map((end) => [
    `prints that Rich wraps with ${JSON.stringify(end)}`,
    `${wipe(1)}${RICH_BAR}${each((step) => wipe(1) + long(step, end) + RICH_BAR)}\n`,
    each((step) => long(step)),
  ]),
  [
    "long lines after a display has gone",
    `${wipe(1)}${RICH_BAR}${wipe(1)}${each((step) => long(step))}${RICH_BAR}\n`,
    each((step) => long(step)),
  ],
])("reads %s as it reads a pipe", (_, atTerminal, fromPipe) => {
  expect(facts(atTerminal).series.loss).toHaveLength(6);
  expect(facts(atTerminal)).toEqual(facts(fromPipe));
});

it("still sees a restart under a live display", () => {
  const lines = [...STEPS.slice(0, 5).map(line), ...STEPS.map((step) => `${line(step)}1`)];
  const drawn = lines.map((text) => `${wipe(1)}${text}\n${RICH_BAR}`);
  expect(facts(drawn.join("")).attempts).toHaveLength(2);
});

const cutBar = (step, postfix) => `\rtrain:  50%|▌| ${step}/6 [00:0${step}<00:01,  1.00it/s, ${postfix}`;

it("counts the steps of a bar that is cut at the terminal's width, and takes no value that may be cut", () => {
  const whole = facts(`${each((step) => cutBar(step, `loss=${lossAt(step)}, lr=1.5`))}\n`);
  expect([whole.steps.last, whole.series.loss.at(-1), whole.series.lr]).toEqual([6, [6, 2.25], undefined]);
  const cut = facts(`${each((step) => cutBar(step, "kl=0.5, loss=1.5"))}\n`);
  expect([cut.steps.last, cut.series.loss]).toEqual([6, undefined]);
});

it("finds an error that is glued to a cut bar", () => {
  const bars = [1, 2, 3].map((step) => cutBar(step, "loss=1.5, lr=1.5")).join("");
  const { failure } = reportOf(
    `${bars}torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n`,
  );
  expect(failure).toMatchObject({ kind: "cuda_oom", lastStep: 3 });
});
