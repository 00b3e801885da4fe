import type uPlot from "uplot";
import type { ChartSpec, ChartView, Range } from "./chart-spec.js";
import { createPlot } from "./create-plot.js";
import { colored, element } from "./element.js";
import { type Layout, layOut } from "./layers.js";
import { listenToPointer } from "./listen-to-pointer.js";
import { describeReadings, tooltipRows } from "./tooltip.js";
import { moveBy, type Reading, snap, valuesAt } from "./values-at.js";

export interface ChartOptions {
  /** Gets the value under the cursor, as text. */
  readout: HTMLElement;
  /** Called with no range to zoom out. The chart changes only when it is shown with a new view. */
  onZoom(range: Range | undefined): void;
  /** The reader chose a step, by a click or Enter. */
  onPick?: ((step: number) => void) | undefined;
}

const MARK_PIXELS = 6;
const KEYS_HELP = "Arrow keys read values, + and - zoom, 0 zooms out.";

/** Every chart on the page. Those with the same kind of x share one cursor. */
const charts = new Set<Chart>();
let cursor: { owner: Chart; x: number } | undefined;

/** One chart, for the pointer, a finger and the keyboard. The picture is drawn anew; what is over it stays. */
export class Chart {
  readonly #box: HTMLElement;
  readonly #options: ChartOptions;
  readonly #area = element("area");
  readonly #parts = {
    band: element("band"),
    pin: element("pin"),
    rule: element("rule"),
    dots: element("dots"),
  };
  readonly #tip = element("tip");
  readonly #sizes = new ResizeObserver(() => this.#size !== this.#sizeNow() && this.#draw());
  readonly #closing = new AbortController();
  #size = "";
  #shown: { spec: ChartSpec; view: ChartView; layout: Layout } | undefined;
  #plot: uPlot | undefined;
  /** Where the pointer rests, which is another x once the axis has grown. */
  #pointer: number | undefined;

  constructor(box: HTMLElement, options: ChartOptions) {
    this.#box = box;
    this.#options = options;
    const { signal } = this.#closing;
    this.#area.append(...Object.values(this.#parts));
    this.#tip.role = "status";
    box.replaceChildren(this.#area, this.#tip);
    Object.assign(box, {
      tabIndex: 0,
      role: "application",
      ariaRoleDescription: "chart",
      ariaDescription: KEYS_HELP,
    });
    box.addEventListener("keydown", (event) => this.#press(event), { signal });
    box.addEventListener("blur", () => this.#pointer === undefined && this.#point(undefined), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#draw(), { signal });
    listenToPointer(this.#area, {
      point: (at) => {
        this.#pointer = at;
        this.#point(at === undefined ? undefined : this.#xAt(at));
      },
      select: (span) => this.#place(this.#parts.band, ...(span ?? [])),
      zoom: (span) => this.#zoom(span && [this.#xAt(span[0]), this.#xAt(span[1])]),
      pick: () => {
        const x = cursor?.x;
        return () => this.#pick(x);
      },
    });
    this.#sizes.observe(box);
    charts.add(this);
  }

  show(spec: ChartSpec, view: ChartView): void {
    this.#shown = { spec, view, layout: layOut(spec, view) };
    this.#draw();
  }

  close(): void {
    this.#point(undefined);
    charts.delete(this);
    this.#closing.abort();
    this.#sizes.disconnect();
    this.#plot?.destroy();
  }

  #sizeNow = (): string => `${this.#box.clientWidth} ${this.#box.clientHeight}`;

  #draw(): void {
    this.#size = this.#sizeNow();
    if (!this.#shown || this.#box.clientWidth === 0) return;
    const { spec, layout, view } = this.#shown;
    this.#plot?.destroy();
    const plot = createPlot(this.#box, spec, layout, view, () => {
      if (plot !== this.#plot) return;
      const { left, top, width, height } = plot.over.style;
      Object.assign(this.#area.style, { left, top, width, height });
      this.#place(this.#parts.pin, view.pin === undefined ? undefined : this.#shareOf(view.pin));
      if (cursor?.owner === this && this.#pointer !== undefined) this.#point(this.#xAt(this.#pointer));
      else this.#showCursor();
    });
    this.#plot = plot;
  }

  #xAt(share: number): number {
    const [from, to] = this.#shown?.layout.shown ?? [0, 1];
    return from + share * (to - from);
  }

  #shareOf = (x: number): number => (x - this.#xAt(0)) / (this.#xAt(1) - this.#xAt(0));

  #place(part: HTMLElement, from?: number, to?: number): void {
    const isInView = from !== undefined && from >= 0 && from <= 1;
    part.style.cssText = isInView
      ? `display:block;left:${100 * from}%;width:${100 * ((to ?? from) - from)}%`
      : "";
  }

  #point(near: number | undefined): void {
    const x = near === undefined || !this.#shown ? undefined : snap(this.#shown.layout, near);
    if (x === undefined && cursor?.owner !== this) return;
    cursor = x === undefined ? undefined : { owner: this, x };
    for (const chart of charts) chart.#showCursor();
  }

  #showCursor(): void {
    if (!this.#shown || !this.#plot) return;
    const { spec, layout } = this.#shown;
    const plot = this.#plot;
    const linked = cursor && cursor.owner.#shown?.spec.xName === spec.xName ? cursor.x : undefined;
    const x = linked === undefined ? undefined : snap(layout, linked);
    const readings = x === undefined ? [] : valuesAt(layout, x);
    this.#place(this.#parts.rule, linked === undefined ? undefined : this.#shareOf(linked));
    this.#options.readout.textContent = x === undefined ? "" : describeReadings(spec, readings, x);
    const dots = readings.flatMap(({ layer: { series, heights, smoothed = heights }, index, x: own }) => {
      const [height, share] = [smoothed[index], this.#shareOf(own)];
      if (height == null || series.hatch || share < 0 || share > 1) return [];
      const dot = colored(element("dot"), series.color);
      Object.assign(dot.style, { left: `${100 * share}%`, top: `${plot.valToPos(height, "y")}px` });
      return dot;
    });
    this.#parts.dots.replaceChildren(...dots);
    if (x !== undefined && cursor?.owner === this) this.#showTip(spec, readings, x);
    else this.#tip.replaceChildren();
  }

  #showTip(spec: ChartSpec, readings: readonly Reading[], x: number): void {
    const width = this.#area.clientWidth;
    const pointed = [this.#shareOf(x), this.#pointer ?? Infinity];
    const marks = spec.marks.filter((mark) =>
      pointed.some((at) => Math.abs(this.#shareOf(mark.x) - at) * width <= MARK_PIXELS),
    );
    this.#tip.replaceChildren(...tooltipRows(spec, readings, x, marks));
    // Beside the cursor, on the side that has room in the window.
    const { left: origin, top } = this.#box.getBoundingClientRect();
    this.#tip.style.top = `${Math.min(16, innerHeight - 8 - top - this.#tip.offsetHeight)}px`;
    const at = origin + this.#area.offsetLeft + this.#shareOf(x) * width;
    const [own, most] = [this.#tip.offsetWidth, document.documentElement.clientWidth - 8];
    this.#tip.style.left = `${Math.max(8, at + 14 + own <= most ? at + 14 : at - 14 - own) - origin}px`;
  }

  #zoom(range: Range | undefined): void {
    const from = Math.floor(range?.[0] ?? 0);
    this.#options.onZoom(range && [from, Math.max(from + 1, Math.ceil(range[1]))]);
  }

  #pick(x: number | undefined): void {
    if (x === undefined || !this.#shown) return;
    const here = valuesAt(this.#shown.layout, x).find((each) => each.x === x);
    const step = this.#shown.spec.xName === "second" ? here?.layer.series.steps?.[here.index] : x;
    if (step !== undefined) this.#options.onPick?.(step);
  }

  #press(event: KeyboardEvent): void {
    if (!this.#shown || event.ctrlKey || event.metaKey || event.altKey) return;
    const { layout } = this.#shown;
    const [from, to] = layout.shown;
    const x = cursor?.owner === this ? cursor.x : undefined;
    const middle = x ?? (from + to) / 2;
    const stride = event.shiftKey ? 20 : 1;
    const move = (count: number) => () => {
      this.#pointer = undefined;
      this.#point(
        x === undefined && Number.isFinite(count) ? (count > 0 ? from : to) : moveBy(layout, middle, count),
      );
    };
    const scale = (factor: number) => () =>
      this.#zoom([
        Math.max(Math.min(0, from), middle - (middle - from) * factor),
        middle + (to - middle) * factor,
      ]);
    const actions: Record<string, () => void> = {
      ArrowRight: move(stride),
      ArrowLeft: move(-stride),
      Home: move(-Infinity),
      End: move(Infinity),
      "+": scale(1 / 4),
      "=": scale(1 / 4),
      "-": () => this.#shown?.view.range && scale(4)(),
      "0": () => this.#zoom(undefined),
      Enter: () => this.#pick(x),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  }
}
