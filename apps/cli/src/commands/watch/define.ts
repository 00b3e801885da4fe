import type { Command } from "commander";

const HELP = `
Targets:
  FILE... | FOLDER   a job's logs, as they grow; one that is not there yet is waited for
  RUN                a run folder, or the id or name of a run of xtrain run
  URL[#RUN]          a sidecar; its token is read from XTRAIN_SIDECAR_TOKEN
  foundry:[JOB]      the project that xtrain foundry uses
  cortex:[JOB]       set XTRAIN_SNOWFLAKE_URL, _PAT, _DATABASE and _SCHEMA

It never changes a job. Press / to search the whole log, m to chart any metric,
and ? for all keys. With no terminal it prints plain lines.

Examples:
  xtrain watch
  xtrain watch slurm-1234.out
  xtrain watch cortex:`;

export function define(program: Command): void {
  program
    .command("watch")
    .description("Follow a job in the terminal: its curves, events and log, with the diagnosis")
    .argument("[targets...]", "what to watch (default: the latest run)")
    .option("--list", "start at the list of jobs")
    .option("--plain", "print plain lines, even on a terminal")
    .addHelpText("after", HELP)
    .action(async (targets: string[], flags) => (await import("./watch.js")).watch(targets, flags));
}
