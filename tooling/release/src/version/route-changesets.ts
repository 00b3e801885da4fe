export interface Changeset {
  id: string;
  summary: string;
  releases: { name: string; type: "major" | "minor" | "patch" | "none" }[];
}

export interface Shipped {
  name: string;
  private?: boolean;
  isApp: boolean;
  /** The workspace packages that its code imports. */
  uses: readonly string[];
}

/** What `pkg` uses, however indirectly, looking into only the packages that `opens` accepts. */
function reach(pkg: Shipped, all: readonly Shipped[], opens: (used: Shipped) => boolean): Set<string> {
  const held = new Set(pkg.uses);
  for (const name of held) {
    const used = all.find((other) => other.name === name);
    if (used && opens(used)) for (const next of used.uses) held.add(next);
  }
  return held;
}

const STRONGEST_FIRST = ["major", "minor", "patch"] as const;

/**
 * Nobody installs a private package, so its changeset goes to each public package that bundles it. An app
 * bundles everything, and a library only what is private. A package that the changeset names keeps its own type.
 */
export function routeChangeset(changeset: Changeset, all: readonly Shipped[]): Changeset {
  const releases = all.flatMap((pkg) => {
    if (pkg.private) return [];
    const named = changeset.releases.find(({ name }) => name === pkg.name);
    if (named) return named;
    const bundled = reach(pkg, all, (used) => pkg.isApp || used.private === true);
    const changed = changeset.releases.filter(
      ({ name }) => bundled.has(name) && all.some((other) => other.name === name && other.private),
    );
    const type = STRONGEST_FIRST.find((each) => changed.some((release) => release.type === each));
    return type ? { name: pkg.name, type } : [];
  });
  if (releases.length === 0 && changeset.releases.length > 0)
    throw new Error(`.changeset/${changeset.id}.md reaches no public package. Name one, or delete it.`);
  return { ...changeset, releases };
}

/** Each public package that depends on or bundles a changed public one, with the public ones it gets anew. */
export function updatedThrough(changed: readonly string[], all: readonly Shipped[]): Map<string, string[]> {
  const held = all
    .filter((pkg) => !pkg.private)
    .map((pkg) => [pkg.name, reach(pkg, all, () => true)] as const);
  const holders = held.filter(([, names]) => changed.some((name) => names.has(name)));
  const released = [...new Set([...changed, ...holders.map(([name]) => name)])].sort();
  return new Map(holders.map(([name, names]) => [name, released.filter((other) => names.has(other))]));
}
