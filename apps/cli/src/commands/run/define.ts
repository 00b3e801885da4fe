import { type Command, Option } from "commander";
import { positiveNumber } from "../../flags.js";

const HELP = `
The command's input, output, signals and exit status pass through. Its output is also
recorded in .xtrain/runs, or under XTRAIN_DIR, and the report follows on stderr.
PYTHONUNBUFFERED and MX_REFIT_TIMING_STDOUT are set to 1 unless you have set them.
A probe on PYTHONPATH records the steps, phases and settings of each PyTorch rank.
Without --kill-after, --restarts or --stop-on, xtrain never signals the job on its own.
With one, the job gets XTRAIN_ATTEMPT (from 1) and, on a restart, XTRAIN_CHECKPOINT.

Examples:
  xtrain run --name lora-r16 -- torchrun --nproc-per-node 8 train.py
  xtrain run --kill-after auto --restarts 3 \\
    --resume-with '--resume_from_checkpoint {checkpoint}' -- torchrun train.py`;

export function define(program: Command): void {
  program
    .command("run")
    .description("Run a training command, record it and explain it")
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments")
    .option("--name <name>", "a name to find this run by")
    .option(
      "--stall-after <seconds>",
      "warn when progress has stopped for this long (default: from the job's own pace)",
      positiveNumber,
    )
    .option(
      "--otlp <url>",
      "export live to an OTLP/HTTP backend, or `snowflake` (default: OTEL_EXPORTER_OTLP_ENDPOINT)",
    )
    .option(
      "--attach <path>",
      "also read a log file or TensorBoard folder that the job writes; repeatable",
      (path, paths: string[] = []) => [...paths, path],
    )
    .option(
      "--gpu-price <price>",
      "the price of one GPU for an hour, to turn GPU-hours into money",
      positiveNumber,
    )
    .option("--no-probe", "measure nothing inside or around the job: only read its output")
    .option(
      "--kill-after <seconds|auto>",
      "end the job when it has made no progress for this long; auto follows its pace",
    )
    .option(
      "--stop-on <nan,no-learning>",
      "end the job when its loss stays NaN, or it learns nothing",
      (list, lists: string[] = []) => [...lists, list],
    )
    .option("--grace <seconds>", "the time from SIGTERM to SIGKILL when xtrain ends the job (default: 30)")
    .option(
      "--restarts <n>",
      "start the job again, up to n times, after a hang or a failure that a restart can help",
    )
    .option(
      "--resume-with <args>",
      "arguments to add on a restart; {checkpoint} is the last complete checkpoint",
    )
    .option(
      "--checkpoint-dir <folder>",
      "where {checkpoint} is looked for (default: where the job was seen to save)",
    )
    .option(
      "--retry-exit-code <code>",
      "exit with this code when a restart can help, for a scheduler to act on",
    )
    .addOption(
      new Option("--webhook <url>", "post stalls, NaNs, restarts and the end to Slack or any URL").env(
        "XTRAIN_WEBHOOK_URL",
      ),
    )
    .passThroughOptions()
    .addHelpText("after", HELP)
    .action(async (command: string[], flags) => (await import("./run.js")).run(command, flags));
}
