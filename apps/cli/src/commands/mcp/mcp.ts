import { serveOnStdio } from "@x/run-mcp";
import { localQueries } from "@x/run-session/query";
import { localOptions } from "../../queries/find-runs.js";

export async function mcp(version: string): Promise<void> {
  const queries = localQueries({ ...(await localOptions()), isConfined: true });
  if (process.stdin.isTTY)
    process.stderr.write("Waiting for an MCP client on stdin. See xtrain mcp --help.\n");
  await serveOnStdio(queries, version);
}
