import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { run } from "../run.js";
import { commitAll, scratchClone } from "../scratch-clone.js";
import { REPO, readWorkspace } from "../workspace.js";

const version = (cwd) =>
  run(join(REPO, "node_modules/.bin/tsx"), [join(import.meta.dirname, "main.ts")], { cwd });

/** Releases whatever is pending, and then a change to each package in `types`. Gives the new changelog entries. */
async function release(types) {
  const cwd = await scratchClone();
  await version(cwd);
  await commitAll(cwd);
  const before = readWorkspace(cwd);
  for (const [at, [name, type]] of Object.entries(types).entries())
    writeFileSync(
      join(cwd, `.changeset/fix-${at}.md`),
      `---\n"${name}": ${type}\n---\n\nMend fault ${at}.\n`,
    );
  await version(cwd);
  const status = await run("git", ["status", "--porcelain"], { cwd });
  expect(status).not.toContain(".changeset");
  const touched = readWorkspace(cwd).filter(({ dir }) => status.includes(`${dir.slice(cwd.length + 1)}/`));
  const entries = {};
  for (const pkg of touched) {
    const [major, minor, patch] = before
      .find((old) => old.name === pkg.name)
      .version.split(".")
      .map(Number);
    const isMinor = types[pkg.name] === "minor";
    expect(pkg.version, pkg.name).toBe(
      isMinor ? `${major}.${minor + 1}.0` : `${major}.${minor}.${patch + 1}`,
    );
    expect(pkg.private, pkg.name).toBeUndefined();
    entries[pkg.name] = readFileSync(join(pkg.dir, "CHANGELOG.md"), "utf8").split("\n## ")[1];
    expect(entries[pkg.name]).toMatch(new RegExp(`^${pkg.version}\n`));
  }
  const root = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  expect(root.version).toBe(touched.find(({ name }) => name === "@x/cli").version);
  return entries;
}
const names = (entries) => Object.keys(entries).sort();

it("gives every public package a version from the changesets so far", async () => {
  const cwd = await scratchClone();
  await version(cwd);
  const unreleased = readWorkspace(cwd).filter((pkg) => !pkg.private && pkg.version.startsWith("0.0."));
  expect(unreleased.map(({ name }) => name)).toEqual([]);
});

it("bumps a package and the one app that bundles it", async () => {
  const entries = await release({ "@x/peft": "minor" });
  expect(names(entries)).toEqual(["@x/cli", "@x/peft"]);
  expect(entries["@x/peft"]).toContain("\n- Mend fault 0.\n");
  expect(entries["@x/cli"]).toContain(`- Updates \`@x/peft\` to ${entries["@x/peft"].split("\n")[0]}.`);
});

it("bumps dependants, and the apps that bundle those", async () => {
  expect(names(await release({ "@x/refit-timing": "patch" }))).toEqual([
    "@x/cli",
    "@x/job-tui",
    "@x/refit-timing",
    "@x/run-report",
    "@x/sidecar",
    "@x/train-logs",
  ]);
});

it("leaves alone a package that uses the changed one only in its tests", async () => {
  expect(names(await release({ "@x/otlp-emitter": "patch" }))).not.toContain("@x/telemetry-provider");
});

it("gives a private package's words to all that bundle it, also beside their own", async () => {
  const entries = await release({ "@x/http-retry": "patch", "@x/otlp-emitter": "patch" });
  for (const name of ["@x/foundry-submit", "@x/otlp-emitter", "@x/sidecar", "@x/cli"])
    expect(entries[name], name).toContain("- Mend fault 0.");
  expect(entries["@x/otlp-emitter"]).toContain("- Mend fault 1.");
  expect(Object.values(entries).join()).not.toContain("http-retry");
  expect(names(entries)).not.toContain("@x/peft");
});
