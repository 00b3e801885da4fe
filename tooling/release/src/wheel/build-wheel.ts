import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { noticeOf, RULE } from "@x/tsconfig/third-party-notices";
import { listFiles } from "../list-files.js";
import { publicPackages, REPO } from "../workspace.js";
import { installedDependencies } from "./installed-dependencies.js";
import { nodeRuntime } from "./node-runtime.js";
import { platformTag } from "./platform-tag.js";
import { type Binary, readBinaries } from "./read-binary.js";
import { type WheelFile, writeWheel } from "./write-wheel.js";

const PYTHON = join(REPO, "apps/python");
/** `_launch.py` knows this layout. */
const BUNDLE = "xtrain/_bundle";
const NOTICES = "THIRD-PARTY-NOTICES.txt";
const ENTRY_POINTS = `[console_scripts]
xtrain = xtrain._launch:main
xtrain-sidecar = xtrain._launch:sidecar
`;

function filesUnder(dir: string, to: string): WheelFile[] {
  return listFiles(dir, ["node_modules", "__pycache__"]).map((file) => ({
    path: `${to}/${file}`,
    bytes: readFileSync(join(dir, file)),
    isExecutable: (statSync(join(dir, file)).mode & 0o100) !== 0,
  }));
}

/** Leaves out what a package ships for other platforms, and finds the tag that the rest can promise. */
function forThisPlatform(all: readonly WheelFile[]): { files: WheelFile[]; platform: string } {
  const binaries = new Map<string, Binary>();
  const files = all.flatMap((file) => {
    const found = readBinaries(file.bytes);
    if (found.length === 0) return file;
    const ours = found.find(({ os, arch }) => os === process.platform && arch === process.arch);
    if (!ours) return [];
    binaries.set(file.path, ours);
    return { ...file, isExecutable: true };
  });
  return { files, platform: platformTag(binaries) };
}

/** Packs the apps as built, their native addons and the Node that runs this. Gives the wheel's path. */
export async function buildWheel(dir: string): Promise<string> {
  const node = nodeRuntime(process.execPath);
  const apps = publicPackages("apps");
  const cli = apps.find(({ name }) => name === "@x/cli");
  if (!cli || !/^\d+\.\d+\.\d+$/.test(cli.version))
    throw new Error("the wheel takes the version of @x/cli, which must be like 1.2.3.");
  const dependencies = installedDependencies(apps.map((app) => app.dir));

  const { files, platform } = forThisPlatform([
    ...filesUnder(join(PYTHON, "xtrain"), "xtrain"),
    { path: `${BUNDLE}/node`, bytes: node.program },
    { path: `${BUNDLE}/package.json`, bytes: Buffer.from('{ "type": "module" }\n') },
    ...apps.flatMap((app) => {
      const [to, changelog] = [`${BUNDLE}/${basename(app.dir)}`, join(app.dir, "CHANGELOG.md")];
      const changes = existsSync(changelog)
        ? [{ path: `${to}/CHANGELOG.md`, bytes: readFileSync(changelog) }]
        : [];
      return [...filesUnder(join(app.dir, "dist"), `${to}/dist`), ...changes];
    }),
    ...[...dependencies].flatMap(([name, from]) => filesUnder(from, `${BUNDLE}/node_modules/${name}`)),
  ]);
  const notices = new Set([
    ...apps.flatMap((app) => readFileSync(join(app.dir, "dist", NOTICES), "utf8").split(RULE)),
    ...[...dependencies.values()].map(noticeOf),
  ]);
  const METADATA = `Metadata-Version: 2.4
Name: xtrain
Version: ${cli.version}
Summary: Run, watch and explain LLM post-training jobs
Requires-Python: >=3.9
License-File: NODE-LICENSE.txt
License-File: ${NOTICES}
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

${readFileSync(join(PYTHON, "README.md"), "utf8")}`;
  const info = {
    METADATA,
    "entry_points.txt": ENTRY_POINTS,
    "licenses/NODE-LICENSE.txt": node.licence,
    [`licenses/${NOTICES}`]: [...notices].sort().join(RULE),
  };
  return writeWheel(dir, { name: "xtrain", version: cli.version, platform, files, info });
}
