import { openApiDocument } from "@x/run-server/openapi";
import { code, contents, generatedPage, table } from "./generated-page.js";
import { type Schema, schemaBlocks, typeOf } from "./schema-tables.js";

/** By media type. */
type Content = Record<string, { schema?: Schema }>;

interface Operation {
  summary: string;
  parameters?: { name: string; required: boolean; description?: string; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<"200" | "default", { description: string; content?: Content }>;
}

/** The part of OpenAPI that the server's document uses. */
interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

function bodyBlocks(label: string, content: Content): string[] {
  const types = Object.keys(content).map(code).join(" or ");
  const schema = Object.values(content)[0]?.schema;
  if (!schema) return [`${label}: ${types}.`];
  const { properties = {} } = (schema.items as Schema | undefined) ?? schema;
  if (Object.keys(properties).length > 0) return [`${label} (${types}):`, ...schemaBlocks(schema)];
  return [`${label} (${types}): ${typeOf(schema)}. ${schema.description ?? ""}`.trim()];
}

function operationBlocks({ summary, parameters = [], requestBody, responses }: Operation): string[] {
  const rows = parameters.map(({ name, required, description = "", schema }) => [
    code(required ? name : `${name}?`),
    typeOf(schema),
    description + (schema.default === undefined ? "" : ` Default: ${code(String(schema.default))}.`),
  ]);
  const { description, content } = responses[200];
  return [
    summary,
    ...(rows.length > 0 ? [table(["Parameter", "Type", "Meaning"], rows)] : []),
    ...(requestBody ? bodyBlocks("Body", requestBody.content) : []),
    ...(content ? bodyBlocks("Answer", content) : []),
    ...(description === "The answer." ? [] : [`200: ${description}`]),
  ];
}

export function routesPage(): string {
  const { paths, components } = openApiDocument() as unknown as OpenApi;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${path}`,
      operation,
    })),
  );
  return generatedPage("HTTP routes", "the server's OpenAPI document", [
    `\`xtrain serve\` and \`xtrain-sidecar\` answer these. [Queries](queries.md) has examples, and [the sidecar](sidecar.md) says who may ask. A name marked \`?\` is optional. An error is a [Refusal](#refusal): ${routes[0]?.operation.responses.default.description}`,
    contents(routes.map(({ name }) => name)),
    ...routes.flatMap(({ name, operation }) => [`## ${name}`, ...operationBlocks(operation)]),
    "## Types",
    ...Object.entries(components.schemas).flatMap(([name, schema]) => [
      `### ${name}`,
      ...schemaBlocks(schema),
    ]),
  ]);
}
