import { bundleForBrowser } from "@x/run-view/bundle-for-browser";

export default bundleForBrowser({
  entry: "src/main.tsx",
  styles: ["shell", "runs", "run", "log"].map((name) => `src/styles/${name}.css`),
  licenses: ["node_modules/preact"],
});
