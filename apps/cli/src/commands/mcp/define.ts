import type { Command } from "commander";

const HELP = `
A coding agent starts it, and talks to it on stdin and stdout. Its tools are list_runs, get_report,
get_series, search_log and compare_runs. They read the recorded runs and the logs under the working
folder, and change none of them.

Example:
  To have an agent start xtrain mcp in its working folder, add this to its MCP settings:
  { "mcpServers": { "xtrain": { "command": "xtrain", "args": ["mcp"] } } }`;

export function define(program: Command): void {
  program
    .command("mcp")
    .description("Let a coding agent ask about runs, as an MCP server")
    .addHelpText("after", HELP)
    .action(async () => (await import("./mcp.js")).mcp(program.version() ?? ""));
}
