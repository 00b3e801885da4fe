import { bundleForBrowser } from "@x/run-view/bundle-for-browser";
import { thirdPartyNotices } from "@x/tsconfig/third-party-notices";

const bundle = bundleForBrowser({
  entry: "src/main.tsx",
  styles: ["shell", "runs", "run", "log"].map((name) => `src/styles/${name}.css`),
  licenses: ["node_modules/preact"],
});

export default { ...bundle, plugins: [...bundle.plugins, thirdPartyNotices] };
