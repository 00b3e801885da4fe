import type { Range } from "./chart-spec.js";

/** Places are shares of the area's width, from 0 to 1. */
export interface PointerActions {
  point(at: number | undefined): void;
  select(span: Range | undefined): void;
  zoom(span: Range | undefined): void;
  /** Gives what to do once it is plain that no second click follows. */
  pick(): () => void;
}

const MIN_DRAG_PIXELS = 8;
const DOUBLE_CLICK_MS = 280;

/** A drag zooms, a double click zooms out, and a click picks. A finger's first tap only points. */
export function listenToPointer(area: HTMLElement, actions: PointerActions): void {
  let start: number | undefined;
  let tapped: number | undefined;
  let picking: ReturnType<typeof setTimeout> | undefined;
  const shareOf = ({ clientX }: PointerEvent): number => {
    const { left, width } = area.getBoundingClientRect();
    return Math.max(0, Math.min(1, (clientX - left) / width));
  };
  const isDrag = (from: number, to: number): boolean =>
    Math.abs(to - from) * area.clientWidth >= MIN_DRAG_PIXELS;
  const spanOf = (from: number, to: number): Range => [Math.min(from, to), Math.max(from, to)];
  const stop = (): void => {
    start = undefined;
    actions.select(undefined);
  };

  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    clearTimeout(picking);
    start = shareOf(event);
    area.setPointerCapture(event.pointerId);
    actions.point(start);
  });
  area.addEventListener("pointermove", (event) => {
    const at = shareOf(event);
    actions.point(at);
    if (start !== undefined) actions.select(isDrag(start, at) ? spanOf(start, at) : undefined);
  });
  area.addEventListener("pointerup", (event) => {
    const [from, to] = [start, shareOf(event)];
    stop();
    if (from === undefined) return;
    if (isDrag(from, to)) actions.zoom(spanOf(from, to));
    else if (event.pointerType !== "touch" || (tapped !== undefined && !isDrag(tapped, to)))
      picking = setTimeout(actions.pick(), DOUBLE_CLICK_MS);
    tapped = to;
  });
  area.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType !== "touch" && actions.point(undefined),
  );
  area.addEventListener("pointercancel", () => {
    stop();
    actions.point(undefined);
  });
  area.addEventListener("dblclick", () => {
    clearTimeout(picking);
    actions.zoom(undefined);
  });
}
