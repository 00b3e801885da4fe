import { library } from "@x/tsconfig/tsdown";

export default library(["src/index.ts", "src/flags.ts", "src/openapi.ts"]);
