import { library } from "@x/tsconfig/tsdown";

export default library([
  "src/index.ts",
  "src/csv.ts",
  "src/format.ts",
  "src/foundry.ts",
  "src/jobs.ts",
  "src/query.ts",
  "src/query-client.ts",
  "src/query-schemas.ts",
]);
