import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface CodeBlock {
  /** What follows the opening fence, such as `js`. */
  info: string;
  text: string;
  /** Of the opening fence, from 1. */
  line: number;
}

const FENCED = /^( *)(`{3,})([^`\n]*)\n([\s\S]*?)^ *\2$/gm;
const INLINE_CODE = /`[^`\n]*`/g;
const LOCAL_LINK = /(!?\[([^[\]]*)\])\((?![a-z]+:|#)([^\s)]+)\)/;

export function codeBlocks(markdown: string): CodeBlock[] {
  return [...markdown.matchAll(FENCED)].map(({ 1: indent, 3: info = "", 4: text = "", index }) => ({
    info: info.trim(),
    text: text.replace(new RegExp(`^${indent}`, "gm"), ""),
    line: markdown.slice(0, index).split("\n").length,
  }));
}

/** The targets of links and pictures that stay inside the repo. */
export function localLinks(markdown: string): string[] {
  const prose = markdown.replace(FENCED, "").replace(INLINE_CODE, "");
  const targets = prose.match(/(?<=\]\(|^\[[^\]]+\]: |\b(?:src|href)=")[^\s)"]+/gm) ?? [];
  return targets.filter((target) => !/^[a-z]+:/.test(target));
}

/** Gives each inline link or picture inside the repo a new target. One that gets none becomes its text. */
export function relink(markdown: string, retarget: (target: string) => string | undefined): string {
  const codeOrLink = new RegExp(`${FENCED.source}|${INLINE_CODE.source}|${LOCAL_LINK.source}`, "gm");
  return markdown.replace(codeOrLink, (all, ...groups: string[]) => {
    const [label, text = "", target] = groups.slice(4);
    if (label === undefined || target === undefined) return all;
    const moved = retarget(target);
    return moved === undefined ? text : `${label}(${moved})`;
  });
}

/** The links of `page`, a path under `root`, to a file or a heading that is not there. */
export function deadLinks(root: string, page: string): string[] {
  const read = (path: string) => readFileSync(join(root, path), "utf8");
  const dead = localLinks(read(page)).filter((link) => {
    const [path, anchor] = decodeURI(link).split("#");
    const target = path ? join(dirname(page), path) : page;
    if (target.startsWith("..") || !existsSync(join(root, target))) return true;
    return anchor && target.endsWith(".md") && !anchors(read(target)).includes(anchor);
  });
  return dead.map((link) => `${page}: ${link}`);
}

export const slugOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** The fragments that GitHub gives a page's headings. */
export function anchors(markdown: string): string[] {
  const headings = markdown.replace(FENCED, "").match(/(?<=^#{1,6} ).*/gm) ?? [];
  const slugs = headings.map(slugOf);
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}
