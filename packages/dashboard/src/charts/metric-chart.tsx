import { DEFAULT_POINTS, type Metric, type NamedSeries } from "@x/run-session/query-client";
import { capitalized, formatCount, formatValue } from "@x/run-view/browser";
import { formatBytes } from "@x/user-text";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { change } from "../address/history.js";
import { NO_PLACE, type View } from "../address/view.js";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { useIsNear } from "../parts/hooks.js";
import { Figure } from "./figure.js";
import { type Line, metricSpec } from "./metric-spec.js";

/** The runs of an overlay share these, down to about one for each pixel. */
const POINTS_IN_ALL = 10_000;
const MIN_POINTS = 500;

interface Props {
  metric: Metric;
  lines: readonly Line[];
  view: View;
  highlight?: string | undefined;
}

function Thinned({ answers }: { answers: readonly NamedSeries[] }) {
  if (answers.every(({ exact }) => exact)) return null;
  const count = formatCount(answers.reduce((sum, each) => sum + each.count, 0));
  return (
    <span
      class="thinned"
      title={`Of ${count} points, the highest and lowest are drawn. Zoom in to see every one.`}
    >
      thinned
    </span>
  );
}

/** One metric. It loads when it is scrolled to, and loads the points of each zoom anew. */
export function MetricChart({ metric: { name, x: own }, lines, view, highlight }: Props) {
  const figure = useRef<HTMLElement>(null);
  const x = view.x ?? own;
  const zoomOf = (isTime: boolean) => (isTime ? view.seconds : view.steps);
  const [from, to] = zoomOf(x === "time") ?? [];
  const run = lines.map(({ id }) => id);
  const points = Math.max(MIN_POINTS, Math.min(DEFAULT_POINTS, Math.floor(POINTS_IN_ALL / run.length)));
  const query = { run, name: [name], from, to, points, x: view.x, means: view.smooth ? true : undefined };
  const { data, error, isStale } = useLive(
    useIsNear(figure) && query,
    () => queries.getManySeries(query),
    run,
  );
  const spec = useMemo(() => data && metricSpec(name, lines, data, x), [data, lines]);

  // The log opens at the foot of the window, where the chart that was clicked may be.
  useLayoutEffect(() => {
    if (view.step !== undefined && figure.current?.matches(":focus-within"))
      figure.current.scrollIntoView({ block: "nearest" });
  }, [view.step]);

  const isTime = spec?.xName === "second";
  const last = lines.length === 1 ? spec?.series[0]?.y.at(-1) : undefined;
  const isEmpty = !isStale && spec?.series.every((series) => series.x.length === 0);
  const hasNoFinite =
    !isStale && spec?.series.every(({ y }) => y.every((value) => typeof value === "string"));
  const none =
    data?.length === 0 && view.x
      ? "These steps have no times."
      : from === undefined
        ? "No values."
        : "No values in this range.";
  const left = isStale || isEmpty || !spec ? 0 : lines.length - spec.series.length;
  return (
    <Figure
      figureRef={figure}
      name={name}
      summary={
        <>
          {left > 0 && `${lines.length - left} of ${lines.length} runs `}
          {data && <Thinned answers={data} />}
          {typeof last === "number" && spec?.unit === "bytes"
            ? formatBytes(last)
            : last !== undefined && formatValue(last)}
          {last !== undefined && spec?.unit === "seconds" && " s"}
        </>
      }
      spec={spec}
      view={{
        range: zoomOf(isTime),
        log: view.log,
        smoothing: view.smooth,
        highlight,
        pin: isTime ? undefined : view.step,
      }}
      isBusy={isStale && !error}
      message={
        error && isStale
          ? capitalized(error.message)
          : isEmpty
            ? none
            : hasNoFinite
              ? "No value is finite."
              : undefined
      }
      onZoom={(range) =>
        change({ [isTime ? "seconds" : "steps"]: range && [Math.max(0, range[0]), range[1]] })
      }
      onPick={view.page === "run" ? (step) => change({ ...NO_PLACE, step }) : undefined}
    />
  );
}
