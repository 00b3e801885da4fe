import { library } from "@x/tsconfig/tsdown";

export default library({
  index: "src/index.ts",
  alerts: "src/alerts/index.ts",
  options: "src/options/index.ts",
});
