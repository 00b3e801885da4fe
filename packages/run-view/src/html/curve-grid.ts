import { plural } from "../format.js";
import { mainSeries } from "../series.js";
import { type Content, html, type Markup, note } from "./markup.js";

/** These keep a page small enough to mail. */
const MAX_OTHER_SERIES = 200;
const OTHER_POINTS = 500;

/** The main charts, and the rest folded away. `draw` is told how many points it may keep. */
export function curveGrid(
  names: readonly string[],
  draw: (name: string, maxPoints: number) => Markup,
  stepTime: Content,
): Markup {
  const main = mainSeries(names);
  const others = names.filter((name) => !main.includes(name));
  const left = others.length - MAX_OTHER_SERIES;
  return html`<p class="note tools" hidden>Drag across a chart to zoom them all.
    <button type="button" data-action="reset">Reset zoom</button>
    <button type="button" data-action="log" aria-pressed="false">Log scale</button>
    <label>Smoothing <input type="range" data-action="smooth" min="0" max="0.99" step="0.01" value="0"></label></p>
    <div class="charts">${main.map((name) => draw(name, Infinity))}${stepTime}</div>
    ${
      others.length > 0 &&
      html`<details data-key="other-series"><summary>${plural(others.length, "more curve")}</summary>
        <div class="charts">${others.slice(0, MAX_OTHER_SERIES).map((name) => draw(name, OTHER_POINTS))}</div>
        ${left > 0 && note(`${left} more are not drawn: \`xtrain report --csv\` has them all.`)}</details>`
    }`;
}
