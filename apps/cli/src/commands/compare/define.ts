import type { Command } from "commander";

const HELP = `
Each run is a log file, a folder, a run's id or name, foundry:<job>, or - for stdin. They are called
A, B, C and so on, in your order. Two runs are also compared by step time, phases, refit and goodput.

Examples:
  xtrain compare baseline.log candidate.log
  xtrain compare lr-1e-5 lr-3e-5 lr-1e-4
  xtrain compare logs/before logs/after --html changes.html`;

export function define(program: Command): void {
  program
    .command("compare")
    .description("Say which runs died, which did best, and what differs between them")
    .argument("<a>", "the run to compare with")
    .argument("<b>", "the run whose changes are shown")
    .argument("[more...]", "more runs")
    .option("--json", "print the comparison as JSON")
    .option("--html <file>", "also write one self-contained page, with the runs' curves")
    .addHelpText("after", HELP)
    .action(async (a: string, b: string, more: string[], flags) =>
      (await import("./compare.js")).compare([a, b, ...more], flags),
    );
}
