import { type Command, Option } from "commander";
import { positiveInteger, repeated, wholeNumber } from "../../flags.js";
import { addFilterFlags } from "../../queries/filter-flags.js";

const HELP = `
Each run is a log file, a folder, a run's id or name, foundry:<job>, or - for stdin. With none, it
takes the recorded runs that pass the filters.

The CSV has every point, in the columns run, run_name, series, step, seconds and value. Host and GPU
curves have no step, and for them --from and --to are seconds.

Examples:
  xtrain series sft --name loss --from 4312 --to 4312
  xtrain series --tag sweep --name loss --name eval_loss --csv sweep.csv`;

export function define(program: Command): void {
  const command = program
    .command("series")
    .description("Print the metrics of one or many runs, as one CSV or as JSON")
    .argument("[runs...]", "the runs")
    .option("--name <metric>", "such as loss; may be repeated (default: all)", repeated)
    .option("--from <step>", "the first step", wholeNumber)
    .option("--to <step>", "the last step", wholeNumber)
    .option(
      "--points <count>",
      "thin each series to this many, keeping its spikes (default with --json: 2000)",
      positiveInteger,
    )
    .option("--csv <file>", "write the CSV there, and not to stdout")
    .addOption(new Option("--json", "print JSON, as /api/series gives it").conflicts("csv"));
  addFilterFlags(command)
    .addHelpText("after", HELP)
    .action(async (runs: string[], flags) => (await import("./series.js")).series(runs, flags));
}
