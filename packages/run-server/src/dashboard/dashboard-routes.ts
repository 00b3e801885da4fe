import type { RunQueries, ServedReport } from "@x/run-session/query";
import { capitalized, describeStall } from "@x/run-view";
import { type NamedReport, renderComparisonBody, renderReportBody } from "@x/run-view/html";
import { html } from "hono/html";
import type { App } from "../api/create-app.js";
import type { Context } from "../context.js";
import { renderRunList } from "./run-list.js";
import { POLICY, SHELL } from "./shell.js";

/** The page at `/`, and under `/ui` the markup that it shows, which is no stable interface. */
export function addDashboardRoutes(app: App, { store, now }: Context, queries: RunQueries): void {
  async function named(id: string): Promise<NamedReport & { report: ServedReport }> {
    const report = await queries.getReport(id);
    const { name } = await queries.getRun(id);
    // Under its own name, a curve by time would be compared with the other run's curve by step.
    const titleOf = (key: string): string => (report.seriesByTime?.includes(key) ? `${key}, by time` : key);
    const series = Object.fromEntries(
      Object.entries(report.series).map(([key, points]) => [titleOf(key), points]),
    );
    const titled: ServedReport = { ...report, series, seriesByTime: report.seriesByTime?.map(titleOf) };
    return { name, report: titled };
  }

  const fullNotice = (): string =>
    store.writable
      ? ""
      : `<p class="card stall">The server's disk is short of room, so it takes no new data. Its log says what to do.</p>`;

  app.get("/", (c) => c.html(SHELL, 200, { "content-security-policy": POLICY }));
  app.get("/ui/runs", async (c) => c.text(fullNotice() + renderRunList(await queries.listRuns(), now())));
  app.get("/ui/run/:id", async (c) => {
    const { name, report } = await named(c.req.param("id"));
    const stall = report.stall && capitalized(describeStall(report.stall));
    const notice = stall ? html`<p class="card stall">${stall}</p>` : "";
    const title = html`<span id="title" hidden>${name}: ${stall ? "stalled" : report.status}</span>`;
    return c.text(`<div>${fullNotice()}${notice}</div>${renderReportBody(report, { title: name })}${title}`);
  });
  app.get("/ui/compare/:a/:b", async (c) =>
    c.text(renderComparisonBody(await named(c.req.param("a")), await named(c.req.param("b")))),
  );
}
