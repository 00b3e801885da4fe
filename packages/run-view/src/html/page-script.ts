// Runs in a page from `--html`. Its charts zoom together, and each is drawn when it first has room.
import { Chart } from "../charts/chart.js";
import type { ChartSpec, ChartView } from "../charts/chart-spec.js";

const reset = document.querySelector<HTMLButtonElement>("[data-action=reset]");
const log = document.querySelector<HTMLButtonElement>("[data-action=log]");
const smoothing = document.querySelector<HTMLInputElement>("[data-action=smooth]");
let view: ChartView = {};

const charts = [...document.querySelectorAll<HTMLElement>(".chart .plot")].map((box) => {
  const figure = box.parentElement as HTMLElement;
  const spec: ChartSpec = JSON.parse(figure.querySelector("script")?.textContent ?? "");
  // A range of steps means nothing on an axis of seconds, so such a chart has a zoom of its own.
  const isAlone = spec.xName === "second";
  let own: ChartView["range"];
  const show = (): void => chart.show(spec, isAlone ? { ...view, range: own } : view);
  const chart = new Chart(box, {
    readout: figure.querySelector(".readout") as HTMLElement,
    onZoom(range) {
      own = range;
      if (isAlone) show();
      else change({ range });
    },
  });
  return show;
});

function change(changes: ChartView): void {
  view = { ...view, ...changes };
  for (const show of charts) show();
  if (reset) reset.disabled = !view.range;
  if (reset) reset.textContent = view.range ? `Reset zoom (${view.range.join(" to ")})` : "Reset zoom";
  log?.setAttribute("aria-pressed", String(view.log === true));
}

reset?.addEventListener("click", () => change({ range: undefined }));
log?.addEventListener("click", () => change({ log: !view.log }));
smoothing?.addEventListener("input", () => change({ smoothing: smoothing.valueAsNumber }));
for (const tools of document.querySelectorAll<HTMLElement>(".tools")) tools.hidden = false;
change({});
