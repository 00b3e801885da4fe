import type { LogFile, PageLine, RunDetail, ServedReport } from "@x/run-session/query-client";
import { formatCount } from "@x/run-view/browser";
import { printable } from "@x/user-text";
import { useMemo, useRef } from "preact/hooks";
import { change } from "../address/history.js";
import { addressOf, NO_PLACE, type View } from "../address/view.js";
import { queries } from "../live/server.js";
import { useLive } from "../live/use-live.js";
import { Problem, Search, Toggle } from "../parts/controls.js";
import { isSameLine, type LogWindow } from "./log-window.js";
import { type Log, useLog } from "./use-log.js";

interface Props {
  run: RunDetail;
  report: ServedReport;
  view: View;
  /** Under another tab, at one place. */
  isDocked?: boolean;
}

const shortName = (file: string): string => printable(file.replace(/[^:]*\//, ""));
const shownText = (text: string): string => text.split("\t").map(printable).join("\t");

function Text({ text, match }: PageLine) {
  if (!match) return <samp>{shownText(text)}</samp>;
  return (
    <samp>
      {shownText(text.slice(0, match[0]))}
      <mark>{shownText(text.slice(...match))}</mark>
      {shownText(text.slice(match[1]))}
    </samp>
  );
}

function rowsOf({ lines, unfinished, hasNewer, target, filter }: LogWindow, view: View) {
  const all = hasNewer ? lines : [...lines, ...unfinished];
  const hasManyFiles = all.some(({ file }) => file !== all[0]?.file);
  return all.map((each) => {
    const { file, line, timeMs } = each;
    const address = () => addressOf({ ...view, ...NO_PLACE, at: file, line });
    return (
      <div key={`${file}:${line}`} class={isSameLine(each, target) ? "target" : undefined}>
        <a
          href={address()}
          tabIndex={filter ? 0 : -1}
          title={`${file}:${line}${timeMs ? `, ${new Date(timeMs).toISOString()}` : ""}`}
        >
          {hasManyFiles && `${shortName(file)}:`}
          {line}
        </a>
        <Text {...each} />
      </div>
    );
  });
}

function describe({ window, isBusy }: Log, files: readonly LogFile[], { step, q }: View): string {
  if (isBusy) return q ? "Searching…" : "Loading…";
  if (!window) return "";
  const { filter, lines, target, hasNewer, hasOlder } = window;
  if (filter)
    return lines.length === 0
      ? "No line matches"
      : `${formatCount(lines.length)}${hasNewer || hasOlder ? "+" : ""} matching ${lines.length === 1 ? "line" : "lines"}`;
  if (target)
    return `${step === undefined ? "" : `Step ${formatCount(step)} · `}${shortName(target.file)}:${target.line}`;
  const count = files.find(({ file }) => file === window.file)?.lastLine;
  return count ? `${formatCount(count)} ${count === 1 ? "line" : "lines"}` : "No output";
}

function Filters({
  view,
  files,
  report,
  file,
}: Pick<Props, "view" | "report"> & { files: readonly LogFile[]; file: string | undefined }) {
  const ranks = [...new Set([...(report.ranks ?? []), ...files].flatMap(({ rank }) => rank ?? []))];
  const set = (changes: Partial<View>): void => change({ ...NO_PLACE, ...changes }, { merge: true });
  return (
    <>
      <Search label="Search the whole log" value={view.q} onChange={(q) => set({ q })} />
      <Toggle isOn={view.regex} onChange={(regex) => set({ regex })}>
        Regex
      </Toggle>
      <input
        class="rank"
        aria-label="Rank"
        placeholder="All ranks"
        inputMode="numeric"
        list="ranks"
        value={view.rank ?? ""}
        onInput={({ currentTarget: { value } }) =>
          set({ rank: /\d/.test(value) ? Number(value.replace(/\D/g, "")) : undefined })
        }
      />
      <datalist id="ranks">
        {ranks.map((rank) => (
          <option key={rank} value={rank} />
        ))}
      </datalist>
      {files.length > 1 && (
        <select
          aria-label="File"
          value={file ?? view.file ?? ""}
          onChange={({ currentTarget }) => set({ file: currentTarget.value })}
        >
          {!file && <option value="">All files</option>}
          {files.map((each) => (
            <option key={each.file} value={each.file}>
              {printable(each.file)}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

export function LogPane({ run, report, view, isDocked }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const log = useLog(run.id, view, scroller);
  const { data: files = [] } = useLive(!isDocked, () => queries.listFiles(run.id), [run.id]);
  const { window } = log;
  const rows = useMemo(() => window && rowsOf(window, view), [window, addressOf(view)]);
  return (
    <section class={isDocked ? "log-pane docked" : "log-pane"} aria-label="Log">
      <div class="toolbar">
        {!isDocked && <Filters view={view} files={files} report={report} file={window?.file} />}
        <span class="note" role="status">
          {describe(log, files, view)}
        </span>
        {isDocked ? (
          <>
            <a class="button last" href={addressOf({ ...view, tab: "log" })}>
              Whole log
            </a>
            <button type="button" aria-keyshortcuts="Escape" onClick={() => change(NO_PLACE)}>
              Close
            </button>
          </>
        ) : (
          <>
            {window?.target && (view.q || view.rank !== undefined) && (
              <a href={addressOf({ ...view, ...NO_PLACE })}>Back to the matches</a>
            )}
            <span class="last" />
            {!window?.filter && window?.file && (
              <a
                class="button"
                href={addressOf({
                  ...view,
                  ...NO_PLACE,
                  at: window.file,
                  line: files.find(({ file }) => file === window.file)?.firstLine ?? 1,
                })}
              >
                Start
              </a>
            )}
            <Toggle isOn={log.isFollowing} onChange={log.setFollowing}>
              {run.status === "running" ? "Follow" : "End"}
            </Toggle>
          </>
        )}
      </div>
      <Problem error={log.error} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
      <div class="lines" tabIndex={0} aria-busy={log.isBusy} ref={scroller} onScroll={log.onScroll}>
        {rows}
      </div>
    </section>
  );
}
