import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(path, "utf8");

const SHARED_STYLES = [
  "node_modules/uplot/dist/uPlot.min.css",
  ...["theme", "layout", "parts", "charts"].map((name) => `src/styles/${name}.css`),
].map(pathOf);

/** A package's build is one file, of which a page would get too much. From the source it gets what it calls. */
const fromSource = {
  name: "from-source",
  resolveId(id) {
    const [, name, entry = "index"] = /^@x\/([\w-]+)(?:\/([\w-]+))?$/.exec(id) ?? [];
    const path = name && pathOf(`../${name}/src/${entry}.ts`);
    return path && existsSync(path) ? path : null;
  },
};

/**
 * The build of `dist/assets.js`: a module of two strings, `SCRIPT` and `STYLES`, which a page inlines.
 * `licenses` are the folders of packages in the script, besides uPlot.
 */
export function bundleForBrowser({ entry, styles = [], licenses = [] }) {
  const asStrings = {
    name: "as-strings",
    generateBundle(_, bundle) {
      const chunk = bundle["assets.js"];
      const notices = [pathOf("node_modules/uplot"), ...licenses].map(
        (dir) => `/*! Includes ${dir.split("/").at(-1)}.\n${read(`${dir}/LICENSE`)}*/\n`,
      );
      const css = [...SHARED_STYLES, ...styles]
        .map(read)
        .join("")
        .replace(/\/\*.*?\*\//gs, "")
        .replace(/\s+/g, " ");
      chunk.code = `export const SCRIPT = ${JSON.stringify(notices.join("") + chunk.code)};\nexport const STYLES = ${JSON.stringify(css)};\n`;
    },
  };
  return {
    entry,
    format: "iife",
    platform: "browser",
    target: "es2022",
    minify: true,
    dts: false,
    deps: { onlyBundle: false, alwaysBundle: [/^(?!node:)/], neverBundle: [/^node:/] },
    treeshake: { moduleSideEffects: false },
    outputOptions: { entryFileNames: "assets.js" },
    plugins: [fromSource, asStrings],
  };
}
