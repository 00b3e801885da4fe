import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildWheel } from "./build-wheel.js";

try {
  // pnpm passes on the `--` that npm needs.
  const args = process.argv.slice(2).filter((arg) => arg !== "--");
  const { values } = parseArgs({ args, options: { out: { type: "string", default: "dist" } } });
  // A script starts in the repository's root, and the path is meant from where the command was typed.
  console.log(await buildWheel(resolve(process.env.INIT_CWD ?? ".", values.out)));
} catch (error) {
  console.error(`error: ${(error as Error).message}\nUsage: npm run wheel -- --out DIR`);
  process.exitCode = 1;
}
