import type { Command } from "commander";
import { positiveInteger, repeated } from "../../flags.js";
import { addFilterFlags } from "../../queries/filter-flags.js";

const HELP = `
Runs are read from .xtrain/runs, or under XTRAIN_DIR. Name logs or folders to list the jobs in those.

A column is a metric's last value (loss), its best (best_loss), a setting (args.lr, or lr), or one of
id, name, status, cause, trainer, step, goodput, step_seconds, duration, gpu_hours, restarts, started
and updated.

Examples:
  xtrain runs --sort best_eval_loss --limit 5
  xtrain runs --failures
  xtrain runs --status failed --where 'lr>1e-4'
  xtrain runs slurm-*.out`;

export function define(program: Command): void {
  const command = program
    .command("runs")
    .description("List runs with their verdicts, newest first")
    .argument("[logs...]", "logs or folders, in place of the recorded runs");
  addFilterFlags(command)
    .option("--sort <column>", "lowest first; with - before the column, highest first")
    .option("--limit <count>", "the most runs to list", positiveInteger)
    .option("--show <column>", "also show this column; may be repeated", repeated)
    .option("--failures", "count the failed runs by their error")
    .option("--json", "print them as JSON")
    .addHelpText("after", HELP)
    .action(async (logs: string[], flags) => (await import("./runs.js")).runs(logs, flags));
}
