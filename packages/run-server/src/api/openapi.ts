import * as schemas from "@x/run-session/query-schemas";
import { z } from "zod";
import { QUERY_ROUTES, type QueryRoute } from "./query-routes.js";

type Json = Record<string, unknown>;

const ID = {
  name: "id",
  in: "path",
  required: true,
  description: "A run's id, or else its name, which stands for the latest run of that name.",
  schema: { type: "string" },
};
const refusal = z
  .object({
    code: z.number().describe("The gRPC status code, as OTLP's refusals have it."),
    message: z.string().describe("What is wrong, and what to do."),
  })
  .meta({ id: "Refusal" });

/** The server's routes in OpenAPI 3.1, made of the schemas that check their input. */
export function openApiDocument(): Json {
  const components: Json = {};
  function jsonSchema(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
    // Inside an array, a schema that has an id is a reference even if it is the whole answer.
    const text = JSON.stringify(z.toJSONSchema(z.array(schema), { io: "input" }));
    const { items, $defs = {} } = JSON.parse(text.replaceAll("#/$defs/", "#/components/schemas/"));
    for (const [name, { id: _, ...shared }] of Object.entries<Json>($defs)) components[name] = shared;
    return items;
  }
  const content = (schema: z.ZodType, type = "application/json"): Json => ({
    [type]: { schema: jsonSchema(schema) },
  });
  const responses = (ok: Json): Json => ({
    200: ok,
    default: {
      description:
        "400 for a wrong query or one past a limit, 404 for a run, metric or file that is not there.",
      content: content(refusal),
    },
  });

  function operation(
    operationId: string,
    { method, path, summary, input, answer }: QueryRoute<unknown>,
  ): Json {
    const { properties = {}, required = [] } = input && method === "get" ? jsonSchema(input(schemas)) : {};
    const parameters = Object.entries(properties as Record<string, Json>).map(
      ([name, { description, ...schema }]) => ({
        name,
        in: "query",
        required: required.includes(name),
        description,
        schema,
      }),
    );
    return {
      operationId,
      summary,
      parameters: [...(path.includes(":id") ? [ID] : []), ...parameters],
      ...(input && method !== "get" && { requestBody: { required: true, content: content(input(schemas)) } }),
      responses: responses({ description: "The answer.", content: content(answer(schemas)) }),
    };
  }
  const plain = (operationId: string, summary: string, ok: Json): Json => ({
    operationId,
    summary,
    responses: responses(ok),
  });
  const otlp = (signal: string): [string, Json] => [
    `/v1/${signal}`,
    {
      post: {
        ...plain(`export${signal.replace(/^./, (first) => first.toUpperCase())}`, `Takes OTLP ${signal}.`, {
          description: "They are on disk.",
        }),
        requestBody: { required: true, content: { "application/json": {}, "application/x-protobuf": {} } },
      },
    },
  ];

  const paths = {
    ...Object.fromEntries(
      Object.entries(QUERY_ROUTES).map(([name, route]) => [
        route.path.replace(":id", "{id}"),
        { [route.method]: operation(name, route) },
      ]),
    ),
    "/api/events": {
      get: plain("updates", "Server-sent events that name the runs which have changed.", {
        description:
          "One comes at once, and then at least every 2 seconds. One that names no run is a heartbeat.",
        content: content(schemas.update, "text/event-stream"),
      }),
    },
    "/api/openapi.json": { get: plain("getOpenApi", "This description.", { description: "OpenAPI 3.1." }) },
    "/metrics": {
      get: plain("getMetrics", "Prometheus metrics.", { description: "Prometheus's text format." }),
    },
    "/healthz": {
      get: {
        ...plain("getHealth", "Whether the process serves.", { description: "Even on a full disk." }),
        security: [],
      },
    },
    ...Object.fromEntries(["logs", "metrics", "traces"].map(otlp)),
  };
  return {
    openapi: "3.1.0",
    info: { title: "xtrain", version: "1", description: "The routes of xtrain serve and xtrain-sidecar." },
    security: [{}, { token: [] }],
    paths,
    components: {
      schemas: components,
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "XTRAIN_SIDECAR_TOKEN, where it is set." },
      },
    },
  };
}
