import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import applyReleasePlan from "@changesets/apply-release-plan";
import assembleReleasePlan from "@changesets/assemble-release-plan";
import { read as readConfig } from "@changesets/config";
import readChangesets from "@changesets/read";
import { getPackages } from "@manypkg/get-packages";
import { builtImports } from "../deps/imports-of.js";
import { isOurs, readWorkspace, runtimeDependencies } from "../workspace.js";
import { type Changeset, routeChangeset, type Shipped, updatedThrough } from "./route-changesets.js";

/** The wheel and the root package hold both apps, under this one's version. */
const CLI = "@x/cli";

const isBreak = ({ summary }: Changeset): boolean => summary.startsWith("**Breaking");

function readShipped(root: string): Shipped[] {
  const shipped = readWorkspace(root).filter(({ group }) => group !== "tooling");
  const otherApps = shipped.filter(({ name, group }) => group === "apps" && name !== CLI);
  return shipped.map((pkg) => ({
    name: pkg.name,
    private: pkg.private,
    isApp: pkg.group === "apps",
    uses: [
      ...[...runtimeDependencies(pkg), ...builtImports(pkg.dir)].filter(isOurs),
      ...(pkg.name === CLI ? otherApps.map(({ name }) => name) : []),
    ],
  }));
}

/** `changeset version`, made aware of what is bundled. Gives the new version of each package that has one. */
export async function versionPackages(root: string): Promise<Map<string, string>> {
  const [packages, shipped] = [await getPackages(root), readShipped(root)];
  // The config file versions private packages only so that `changeset add` offers them.
  const config = { ...(await readConfig(root, packages)), privatePackages: { version: false, tag: false } };
  const plan = (changesets: Changeset[]) => assembleReleasePlan(changesets, packages, config, undefined);

  const written = (await readChangesets(root))
    .map((changeset) => routeChangeset(changeset, shipped))
    .sort((a, b) => Number(isBreak(b)) - Number(isBreak(a)));
  const changed = written.flatMap(({ releases }) => releases.filter(({ type }) => type !== "none"));
  const updated = updatedThrough(
    changed.map(({ name }) => name),
    shipped,
  );
  const withUpdates = (versions?: Map<string, string>): Changeset[] => [
    ...written,
    ...[...updated].map(([name, held], at) => ({
      id: `updates-${at}`,
      summary: `Updates ${held.map((each) => `\`${each}\` to ${versions?.get(each)}`).join(", ")}.`,
      releases: [{ name, type: "patch" as const }],
    })),
  ];
  const bumped = plan(withUpdates()).releases.filter(({ type }) => type !== "none");
  const versions = new Map(bumped.map(({ name, newVersion }) => [name, newVersion]));
  await applyReleasePlan(plan(withUpdates(versions)), packages, config);

  const manifest = join(root, "package.json");
  const version = versions.get(CLI);
  if (version)
    writeFileSync(manifest, readFileSync(manifest, "utf8").replace(/(?<="version": ")[^"]+/, version));
  return versions;
}
