import type { HttpBindings } from "@hono/node-server";
import { createQueries, QueryError } from "@x/run-session/query";
import { printable } from "@x/user-text";
import { Hono } from "hono";
import type { Catalog } from "../catalog.js";
import type { Context } from "../context.js";
import { addDashboardRoutes, refusalPage } from "../dashboard/dashboard-routes.js";
import { encodingOf, refuse } from "../otlp/answer.js";
import { RequestError } from "../otlp/request-error.js";
import { ServedRuns } from "../served-runs.js";
import type { Settings } from "../settings.js";
import { isStoreUnavailable } from "../store/database.js";
import type { Target } from "../store/outbox.js";
import type { TailIntoStore } from "../store/tail-into-store.js";
import { addApiRoutes } from "./api-routes.js";
import { checkAccess, checkOrigin } from "./guard.js";
import { addMetricsRoute } from "./metrics-route.js";
import { addOtlpRoutes } from "./otlp-routes.js";

export type App = Hono<{ Bindings: HttpBindings }>;

export interface Parts {
  catalog: Catalog;
  tailer: TailIntoStore;
  targets: readonly Target[];
}

const STATUSES = { bad_query: 400, not_found: 404, unavailable: 503 } as const;

function toRefusal(error: Error, { store, warn }: Context): RequestError {
  if (error instanceof RequestError) return error;
  if (error instanceof QueryError) return new RequestError(STATUSES[error.code], error.message);
  if (error.name === "AbortError") return new RequestError(400, "the request was given up");
  if (isStoreUnavailable(error)) {
    store.makeRoom();
    warn("store", `cannot write to the store, and will keep trying: ${error.message}`);
    return new RequestError(
      503,
      "the store cannot be written to: its disk is short of room, or failing. Send this again later.",
    );
  }
  warn(error.message, `this is a bug in xtrain. Please report it with this text: ${error.stack}`);
  return new RequestError(500, "the server failed. Its log says why.");
}

export function createApp(context: Context, settings: Settings, parts: Parts): App {
  const app: App = new Hono();
  // Liveness alone: a restart would not mend a full disk.
  app.get("/healthz", (c) => c.json({ status: "ok" }));
  app.use(async (c, next) => {
    checkOrigin(c.env.incoming);
    await checkAccess(c.env.incoming, { path: c.req.path, token: c.req.query("token") }, settings);
    c.env.outgoing.setHeader("x-content-type-options", "nosniff").setHeader("cache-control", "no-store");
    return next();
  });
  addOtlpRoutes(app, context, parts.targets, settings.maxBodyBytes);
  const queries = createQueries(new ServedRuns(context, parts.catalog));
  addApiRoutes(app, queries);
  addMetricsRoute(app, context, parts);
  addDashboardRoutes(app);
  app.notFound(() => {
    throw new RequestError(
      404,
      "there is no such route. OTLP goes to /v1/logs, /v1/metrics and /v1/traces, and /api/runs lists the runs.",
    );
  });
  app.onError((error, c) => {
    const refusal = toRefusal(error, context);
    const { status, message } = refusal;
    context.metrics.count("refused_requests", 1, String(status));
    // A sender tries again after 429 and 503, and gives its data up after any other refusal.
    if (/^\/v1\/(logs|metrics|traces)$/.test(c.req.path) && status !== 503) {
      const line = `refused a request to ${c.req.path} with ${status}: ${message}`;
      if (status === 429) context.warn("busy", line);
      else context.log.warn(printable(line));
    }
    const isForPerson = c.req.path === "/" && c.req.header("accept")?.includes("text/html");
    const response = isForPerson
      ? refusalPage(refusal)
      : refuse(refusal, encodingOf(c.req.header("content-type")));
    // Where the token comes in a link, a browser should show why it failed, and not ask for a password.
    if (status === 401 && settings.linkToken)
      response.headers.set("www-authenticate", 'Bearer realm="xtrain"');
    return response;
  });
  return app;
}
