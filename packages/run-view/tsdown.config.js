import { library } from "@x/tsconfig/tsdown";
import { bundleForBrowser } from "./bundle-for-browser.js";

export default [
  {
    ...library(["src/index.ts", "src/browser.ts", "src/compare.ts", "src/html.ts", "src/markdown.ts"]),
    deps: { onlyBundle: false, neverBundle: ["#assets"] },
  },
  bundleForBrowser({ entry: "src/html/page-script.ts" }),
];
