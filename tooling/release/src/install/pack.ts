import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listFiles } from "../list-files.js";
import { run } from "../run.js";
import { type Package, publicPackages } from "../workspace.js";
import { shipDocs } from "./ship-docs.js";

export function tarballPath(dir: string, { name, version }: Package): string {
  return join(dir, `${name.slice(1).replace("/", "-")}-${version}.tgz`);
}

/** Only pnpm replaces `workspace:` and `catalog:` ranges, and its hook can change nothing but the manifest. */
async function pack(pkg: Package, dir: string): Promise<void> {
  const tarball = tarballPath(dir, pkg);
  const cwd = mkdtempSync(join(tmpdir(), "xtrain-pack-"));
  try {
    await run("pnpm", ["pack", "--pack-destination", dir], { cwd: pkg.dir });
    await run("tar", ["-xzf", tarball], { cwd });
    shipDocs(pkg.dir, join(cwd, "package"));
    const changelog = join(pkg.dir, "CHANGELOG.md");
    if (existsSync(changelog)) cpSync(changelog, join(cwd, "package/CHANGELOG.md"));
    // Without the variable, macOS adds a file of attributes for each file.
    const env = { ...process.env, COPYFILE_DISABLE: "1" };
    await run("tar", ["--numeric-owner", "-czf", tarball, ...listFiles(cwd)], { cwd, env });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** Packs every public package, as built, into `dir`. */
export async function packAll(dir: string): Promise<void> {
  for (const pkg of publicPackages()) await pack(pkg, dir);
}
