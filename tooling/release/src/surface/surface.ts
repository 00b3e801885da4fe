import { execFileSync } from "node:child_process";
import { basename, join } from "node:path";
import { commandsPage } from "../docs/commands-page.js";
import { errorsPage } from "../docs/errors-page.js";
import { findingsPage } from "../docs/findings-page.js";
import { REFERENCE_DIR } from "../docs/generated-page.js";
import { routesPage } from "../docs/routes-page.js";
import { schemaPage } from "../docs/schema-page.js";
import { publicPackages, REPO } from "../workspace.js";
import { apiReport } from "./api-report.js";
import { helpPages } from "./help-pages.js";
import { httpReport } from "./http-report.js";
import { reportSchema, SCHEMA_PATH } from "./report-schema.js";

export const SURFACE_DIR = "tooling/release/surface";

function formatted(schema: object): string {
  const input = JSON.stringify(schema);
  const biome = join(REPO, "node_modules/.bin/biome");
  return execFileSync(biome, ["format", `--stdin-file-path=${SCHEMA_PATH}`], {
    cwd: REPO,
    input,
    encoding: "utf8",
  });
}

/** The records of what the built workspace promises, and the generated pages of the manual, by their path in the repo. */
export async function surface(): Promise<Map<string, string>> {
  const schema = reportSchema({ additionalProperties: true });
  const files = new Map([[SCHEMA_PATH, formatted(schema)]]);
  for (const pkg of publicPackages("packages"))
    files.set(`${SURFACE_DIR}/${basename(pkg.dir)}.api.txt`, apiReport(pkg));
  files.set(`${REFERENCE_DIR}/commands.md`, commandsPage(await helpPages()));
  files.set(`${REFERENCE_DIR}/routes.md`, routesPage());
  files.set(`${REFERENCE_DIR}/findings.md`, await findingsPage());
  files.set(`${REFERENCE_DIR}/errors.md`, errorsPage());
  files.set(`${REFERENCE_DIR}/report-schema.md`, schemaPage(schema, SCHEMA_PATH));
  files.set(`${SURFACE_DIR}/xtrain-sidecar.http.txt`, await httpReport());
  return files;
}
