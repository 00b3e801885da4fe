import type { Command } from "commander";
import { positiveInteger, wholeNumber } from "../../flags.js";
import { addFilterFlags } from "../../queries/filter-flags.js";

const HELP = `
Each run is a log file, a folder, a run's id or name, foundry:<job>, or - for stdin. With none, it
takes the recorded runs that pass the filters. Lines are numbered as a report's evidence is, and
their secrets are masked. It exits with 1 if no line matches.

Examples:
  xtrain search 'loss scale' sft --limit 1
  xtrain search --regex 'NCCL (WARN|ERROR)' --status failed -C 2
  xtrain search '' train.log --rank 3`;

export function define(program: Command): void {
  const command = program
    .command("search")
    .description("Search the whole logs of one or many runs")
    .argument("<text>", "what to find, in any case")
    .argument("[runs...]", "the runs")
    .option("--regex", "the text is a JavaScript regular expression")
    .option("--match-case", "tell upper case from lower")
    .option("--rank <rank>", "only the lines of this rank", wholeNumber)
    .option("-C, --context <lines>", "also show this many lines before and after each match", wholeNumber)
    .option("--limit <count>", "the most matches in each run", positiveInteger)
    .option("--json", "print { lines: [{ run, file, line, text, match }] }");
  addFilterFlags(command)
    .addHelpText("after", HELP)
    .action(async (text: string, runs: string[], flags) =>
      (await import("./search.js")).search(text, runs, flags),
    );
}
