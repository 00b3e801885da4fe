import { SCRIPT } from "@x/dashboard";
import { capitalized } from "@x/run-view";
import { html } from "hono/html";
import type { App } from "../api/create-app.js";
import { refuse } from "../otlp/answer.js";
import type { RequestError } from "../otlp/request-error.js";
import { page } from "./page.js";

const NO_SCRIPT = '<noscript><main class="empty"><p>The dashboard needs JavaScript.</p></main></noscript>';

export function addDashboardRoutes(app: App): void {
  app.get("/", (c) => {
    const { html, headers } = page(NO_SCRIPT, SCRIPT);
    return c.body(html, 200, headers);
  });
}

/** A refusal for a person who opened the dashboard. It has the headers that make a browser ask for a password. */
export function refusalPage(refusal: RequestError): Response {
  const { status, message } = refusal;
  const title = status === 401 ? "The token is missing or wrong" : "This dashboard cannot be shown";
  const shown = page(
    String(html`<main class="empty"><h1>${title}</h1><p>${capitalized(message.replace(/\.?$/, "."))}</p>
      <p><a class="button" href="">Try again</a></p></main>`),
  );
  const headers = { ...Object.fromEntries(refuse(refusal).headers), ...shown.headers };
  return new Response(shown.html, { status, headers });
}
