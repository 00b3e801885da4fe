import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { cleanEnv } from "@x/testkit/cli";
import { listenOnLoopback } from "@x/testkit/loopback-server";
import { tempDir } from "@x/testkit/temp-dir";
import { run } from "../run.js";

export interface Project {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** What was asked of the registry for the `@x` scope, which has no packages. */
  scopeRequests: string[];
  install(...args: string[]): Promise<string>;
}

/** A folder of links to the programs on PATH, less these and the workspace's tools. They may sit beside `sh`. */
export function pathWithout(...programs: string[]): string {
  const bin = tempDir();
  const taken = new Set(programs);
  for (const dir of (process.env.PATH ?? "").split(delimiter)) {
    if (dir.includes("node_modules") || !existsSync(dir)) continue;
    for (const name of readdirSync(dir)) {
      if (!taken.has(name)) symlinkSync(join(dir, name), join(bin, name));
      taken.add(name);
    }
  }
  return bin;
}

/** An empty npm project outside the repo, as someone with only Node and npm would have it. */
export async function newProject(): Promise<Project> {
  const scopeRequests: string[] = [];
  const { port } = await listenOnLoopback(
    createServer((request, response) => {
      scopeRequests.push(decodeURIComponent(request.url ?? ""));
      response.writeHead(404, { "content-type": "application/json" }).end("{}");
    }),
  );
  const registry = `http://127.0.0.1:${port}/`;
  const cwd = tempDir({ "package.json": '{ "private": true }', ".npmrc": `@x:registry=${registry}\n` });
  const fromOurRun =
    /^(pnpm_|turbo_|vitest|node_(path|env)$|npm_(?!config_)|npm_config_(user_agent|.*prefix|yes)$)/i;
  const env = {
    ...Object.fromEntries(Object.entries(cleanEnv()).filter(([name]) => !fromOurRun.test(name))),
    PATH: pathWithout("pnpm", "pnpx", "pn", "pnx", "corepack"),
    // Unlike .npmrc, this also holds for a global install, and in the clone that npm makes of a git URL.
    "npm_config_@x:registry": registry,
  };
  const flags = ["--prefer-offline", "--no-audit", "--no-fund"];
  return {
    cwd,
    env,
    scopeRequests,
    install: (...args) => run("npm", ["install", ...flags, ...args], { cwd, env }),
  };
}
