export type { NamedReport } from "./compare/comparison-tables.js";
export type { ContextOf } from "./html/evidence.js";
export { renderComparisonHtml } from "./html/render-comparison-html.js";
export { type HtmlOptions, renderHtml } from "./html/render-html.js";
export { renderRunsHtml } from "./html/render-runs-html.js";
