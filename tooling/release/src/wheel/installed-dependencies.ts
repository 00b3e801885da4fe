import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Manifest } from "../workspace.js";

function findPackage(name: string, from: string): string | undefined {
  const folders = createRequire(join(from, "package.json")).resolve.paths(name) ?? [];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  return found && realpathSync(found);
}

/** The folder of each package that those in `dirs` load at run time, as the lockfile installed it here. */
export function installedDependencies(dirs: readonly string[]): Map<string, string> {
  const found = new Map<string, string>();
  const pending = new Set(dirs);
  for (const dir of pending) {
    const manifest: Manifest = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
    const { dependencies, optionalDependencies = {} } = manifest;
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const path = findPackage(name, dir);
      // The addons of other platforms are optional, and not installed.
      if (!path && name in optionalDependencies) continue;
      if (!path) throw new Error(`${manifest.name} needs ${name}, which is not installed.`);
      if ((found.get(name) ?? path) !== path)
        throw new Error(`the apps need 2 versions of ${name}, and the wheel has room for 1.`);
      found.set(name, path);
      pending.add(path);
    }
  }
  return found;
}
