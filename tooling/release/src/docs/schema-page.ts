import { generatedPage } from "./generated-page.js";
import { type Schema, schemaBlocks } from "./schema-tables.js";

export function schemaPage({ definitions }: { definitions?: object }, schemaPath: string): string {
  return generatedPage("The report as JSON", "the types in packages/run-report/src/report.ts", [
    `\`xtrain report --json\` prints a \`Report\`. \`@x/run-report\` exports that type, and its [JSON Schema](../../${schemaPath}). A field marked \`?\` may be absent. [Reports](report.md#the-ledger) explains the time buckets, and [Failures](failures.md#kinds) the kinds of failure.`,
    ...Object.entries(definitions as Record<string, Schema>).flatMap(([name, schema]) => [
      `## ${name}`,
      ...schemaBlocks(schema),
    ]),
  ]);
}
