import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const FILE = "THIRD-PARTY-NOTICES.txt";
export const RULE = `\n${"=".repeat(120)}\n`;

export function noticeOf(dir) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
  const texts = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(dir, entry.name), "utf8").trim());
  if (texts.length === 0)
    texts.push(`It has no licence file. Author: ${author?.name ?? author ?? "not given"}`);
  return `${name} ${version} (${license})\n\n${texts.join("\n\n")}\n`;
}

/** A workspace package's build may itself hold other people's code. */
function inheritedNotices(id) {
  const path = join(dirname(id), FILE);
  return existsSync(path) ? readFileSync(path, "utf8").split(RULE) : [];
}

/** Writes the licence of every third-party package in a bundle beside it, as most of those licences require. */
export const thirdPartyNotices = {
  name: "third-party-notices",
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []);
    const dirs = new Set(ids.flatMap((id) => /^\/.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []));
    const notices = new Set([...[...dirs].map(noticeOf), ...ids.flatMap(inheritedNotices)]);
    if (notices.size > 0)
      this.emitFile({ type: "asset", fileName: FILE, source: [...notices].sort().join(RULE) });
  },
};
