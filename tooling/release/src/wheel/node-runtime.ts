import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { platformTag } from "./platform-tag.js";
import { readBinaries } from "./read-binary.js";

/** From `bin/node`: in an archive from nodejs.org, and in NodeSource's packages. */
const LICENCES = ["../../LICENSE", "../../share/doc/nodejs/LICENSE"];
const ADVICE = "Build with a Node from nodejs.org, as nvm, fnm and the node Docker images install it.";

/** A Node that can be packed: one file that needs only the system's libraries, with its licence at hand. */
export function nodeRuntime(path: string): { program: Buffer; licence: Buffer } {
  const real = realpathSync(path);
  const program = readFileSync(real);
  try {
    platformTag(new Map(readBinaries(program).map((binary) => [real, binary])));
  } catch (cause) {
    throw new Error(`${(cause as Error).message} ${ADVICE}`, { cause });
  }
  const licence = LICENCES.map((file) => join(real, file))
    .filter(existsSync)
    .map((file) => readFileSync(file))
    .find((text) => text.includes("Node.js is licensed for use as follows"));
  if (!licence) throw new Error(`${real} has no LICENSE beside it, and the wheel must carry one. ${ADVICE}`);
  return { program, licence };
}
