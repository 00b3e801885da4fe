import type { Command } from "commander";

const HELP = `
They are kept in the run's folder, where xtrain runs and the dashboard find them. With no change
asked for, it prints them.

Examples:
  xtrain tag sft baseline sweep-3 --note 'new data mix'
  xtrain tag sft baseline --remove`;

export function define(program: Command): void {
  program
    .command("tag")
    .description("Give a recorded run tags and a note")
    .argument("<run>", "a run's id, name or folder")
    .argument("[tags...]", "the tags to add")
    .option("--remove", "remove these tags")
    .option("--note <text>", "replace the note")
    .option("--json", "print the tags and the note as JSON")
    .addHelpText("after", HELP)
    .action(async (run: string, tags: string[], flags) => (await import("./tag.js")).tag(run, tags, flags));
}
