import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it } from "vitest";
import { importsUnder } from "../deps/imports-of.js";
import { deadLinks } from "../docs/markdown.js";
import { listFiles } from "../list-files.js";
import { run } from "../run.js";
import { isOurs, publicPackages, runtimeDependencies } from "../workspace.js";
import { useTarballs } from "./use-tarballs.js";

const tarballOf = useTarballs();
const tool = (name) => join(import.meta.dirname, "../../node_modules/.bin", name);
const NOTICES = "dist/THIRD-PARTY-NOTICES.txt";

async function unpack(pkg) {
  const dir = tempDir();
  await run("tar", ["-xzf", tarballOf(pkg), "-C", dir, "--strip-components=1"]);
  return { dir, files: listFiles(dir), read: (file) => readFileSync(join(dir, file), "utf8") };
}

describe.each(publicPackages())("the tarball of $name", (pkg) => {
  it("holds no test, fixture or workspace range", async () => {
    const { files, read } = await unpack(pkg);
    const unwanted = /\.(test|real|bench)\.|(^|\/)(src|tests?|_*fixtures_*|vectors|corpus|\.turbo)\//;
    expect(files.filter((file) => unwanted.test(file))).toEqual([]);
    expect(read("package.json")).not.toMatch(/"(workspace|catalog):/);
  });

  it("needs only what it declares, and no private package", async () => {
    const { dir, read } = await unpack(pkg);
    const needed = runtimeDependencies(JSON.parse(read("package.json")));
    const installable = pkg.bin ? [] : publicPackages("packages").map(({ name }) => name);
    expect(needed.filter((name) => isOurs(name) && !installable.includes(name))).toEqual([]);
    const undeclared = importsUnder(dir).filter(({ name }) => name !== pkg.name && !needed.includes(name));
    // Third-party code in an app probes for optional packages, and does without them.
    expect(undeclared.filter(({ name }) => !pkg.bin || isOurs(name))).toEqual([]);
  });

  it("keeps the licence of the code that it bundles", async () => {
    const { files, read } = await unpack(pkg);
    const code = files
      .filter((file) => /\.c?js$/.test(file))
      .map(read)
      .join("\n");
    // The bundler marks where each module came from.
    const bundled = new Set(code.match(/(?<=^\/\/#region .*node_modules\/)(@[^/]+\/)?\w[^/]*/gm));
    if (pkg.bin) expect(bundled).toContain("commander");
    const notices = files.includes(NOTICES) ? `\n${read(NOTICES)}` : "";
    expect([...bundled].filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
    if (code.includes(".uplot")) expect(code.includes("Leon Sorokin"), "uPlot's notice").toBe(true);
  });

  it("has no link that is dead once it is installed", async () => {
    const { dir, files } = await unpack(pkg);
    const pages = files.filter((file) => file.endsWith(".md"));
    expect(pages).toContain("README.md");
    expect(pages.flatMap((page) => deadLinks(dir, page))).toEqual([]);
  });

  // A package has no changelog before its first release.
  it.skipIf(pkg.version === "0.0.0")("holds its changelog, which opens with its version", async () => {
    const { read } = await unpack(pkg);
    expect(read("CHANGELOG.md").split("\n", 3)).toEqual([`# ${pkg.name}`, "", `## ${pkg.version}`]);
  });

  it("passes publint", () => run(tool("publint"), ["run", tarballOf(pkg), "--strict"]));

  if (pkg.exports)
    // Node 20.19 can require an ES module, which attw does not know.
    it("passes attw", () =>
      run(tool("attw"), [tarballOf(pkg), "--ignore-rules=cjs-resolves-to-esm", "--no-definitely-typed"]));
});

it("takes along the pages that a README links to", async () => {
  const { read } = await unpack(publicPackages().find(({ name }) => name === "@x/foundry-submit"));
  expect(read("README.md")).toContain("](docs/reference/foundry.md)");
  expect(read("docs/reference/foundry.md")).toContain("xtrain foundry");
});
