import type { RunQueries } from "@x/run-session/query";
import { bodyLimit } from "hono/body-limit";
import { streamSSE } from "hono/streaming";
import { encodingOf } from "../otlp/answer.js";
import { RequestError } from "../otlp/request-error.js";
import type { App } from "./create-app.js";
import { QUERY_ROUTES } from "./query-routes.js";

const MAX_BODY_BYTES = 128 * 1024;

const limitBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError(c) {
    // The rest of the body is not read.
    c.env.outgoing.setHeader("connection", "close");
    throw new RequestError(413, `the body may be ${MAX_BODY_BYTES / 1024} KiB at most`);
  },
});

async function jsonOf(request: Request): Promise<unknown> {
  if (encodingOf(request.headers.get("content-type") ?? undefined) !== "json")
    throw new RequestError(415, "send the body as application/json");
  return request.json().catch(() => Promise.reject(new RequestError(400, "the body is not JSON")));
}

export function addApiRoutes(app: App, queries: RunQueries): void {
  for (const { method, path, input: schemaIn, handle } of Object.values(QUERY_ROUTES)) {
    if (method !== "get") app.on(method, path, limitBody);
    app.on(method, path, async (c) => {
      // zod is slow to load, and a sidecar that is only scraped never needs it.
      const schemas = await import("@x/run-session/query-schemas");
      const schema = schemaIn?.(schemas);
      const given =
        schema && (method === "get" ? schemas.fromText(schema, c.req.queries()) : await jsonOf(c.req.raw));
      const input = schema && schemas.parseInput(schema, given);
      const answer = await handle(queries, { id: c.req.param("id") ?? "", input, signal: c.req.raw.signal });
      return c.body(JSON.stringify(answer), 200, { "content-type": "application/json" });
    });
  }

  app.get("/api/events", (c) => {
    // nginx would hold the events back.
    c.header("x-accel-buffering", "no");
    // Hono answers HEAD by this route too, and would leave the stream running.
    if (c.env.incoming.method === "HEAD") return c.body(null, 200, { "content-type": "text/event-stream" });
    const gone = new AbortController();
    c.env.outgoing.once("close", () => gone.abort());
    return streamSSE(c, async (stream) => {
      try {
        for await (const update of queries.updates(gone.signal))
          await stream.writeSSE({ data: JSON.stringify(update) });
      } catch {
        // The store has closed or failed. The stream ends, which tells the client.
      }
    });
  });

  app.get("/api/openapi.json", async (c) => c.json((await import("./openapi.js")).openApiDocument()));
}
