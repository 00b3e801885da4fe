import { Chart, type ChartSpec, type ChartView, type Range } from "@x/run-view/browser";
import { printable } from "@x/user-text";
import type { ComponentChildren, Ref } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface FigureProps {
  name: string;
  summary: ComponentChildren;
  /** Undefined until it has loaded. */
  spec: ChartSpec | undefined;
  view: ChartView;
  onZoom(range: Range | undefined): void;
  onPick?: ((step: number) => void) | undefined;
  /** Shown over the chart. */
  message?: string | undefined;
  isBusy?: boolean;
  figureRef?: Ref<HTMLElement>;
}

export function Figure(props: FigureProps) {
  const { name, summary, spec, view, message } = props;
  const box = useRef<HTMLDivElement>(null);
  const readout = useRef<HTMLSpanElement>(null);
  const chart = useRef<Chart | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  useLayoutEffect(() => {
    if (!spec || !box.current || !readout.current) return;
    chart.current ??= new Chart(box.current, {
      readout: readout.current,
      onZoom: (range) => latest.current.onZoom(range),
      onPick: (step) => latest.current.onPick?.(step),
    });
    chart.current.show(spec, view);
  }, [spec, JSON.stringify(view)]);
  useLayoutEffect(() => () => chart.current?.close(), []);
  return (
    <figure class="chart" data-chart={name} aria-busy={props.isBusy} ref={props.figureRef}>
      <figcaption>
        <b title={name}>{printable(name)}</b>
        <span class="summary">{summary}</span>
        <span class="readout" ref={readout} />
      </figcaption>
      <div class="plot" role="img" aria-label={`Chart of ${name}`} ref={box} />
      {message && <p class="over">{message}</p>}
    </figure>
  );
}
