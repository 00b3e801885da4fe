import { formatDuration } from "@x/run-report";
import type { Fill } from "../charts/chart-spec.js";
import { formatShare } from "../format.js";
import { fillClass } from "./fills.js";
import { html, type Markup, percentOf } from "./markup.js";

interface Row {
  name: string;
  fill: Fill;
  seconds: number;
  percent: number;
  estimated?: boolean;
}

/** Parts of a whole. It is also the legend of the picture above it. */
export function shareTable(rows: readonly Row[]): Markup {
  const total = rows.reduce((sum, { seconds }) => sum + seconds, 0);
  const body = rows.map(
    ({ name, fill, seconds, percent, estimated }) => html`<tr>
      <th scope="row"><i class="swatch ${fillClass(fill)}"></i>${name}</th>
      <td>${estimated && "~"}${formatDuration(seconds)}</td><td>${formatShare(percent)}</td>
      <td class="bar"><i class="${fillClass(fill)}" style="width:${percentOf(seconds, total)}"></i></td></tr>`,
  );
  return html`<table class="shares">${body}</table>`;
}
