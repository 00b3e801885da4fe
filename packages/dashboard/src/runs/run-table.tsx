import type { RunSummary } from "@x/run-session/query-client";
import { printable } from "@x/user-text";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { change } from "../address/history.js";
import { addressOf, runAddress, toggled, type View } from "../address/view.js";
import { VerdictCells } from "../parts/verdict-cells.js";
import { type Column, nextSort } from "./columns.js";
import { keepOrder } from "./find-runs.js";

/** Rows are added as the reader scrolls, so a long list opens as fast as a short one. */
const ROWS_AT_A_TIME = 40;

/** Where the reader left the table, to come back to. */
let left = { list: "", limit: ROWS_AT_A_TIME, top: 0 };

function Heading({
  column,
  sort,
}: {
  column: Pick<Column, "id" | "title" | "kind" | "isHighFirst">;
  sort: string | undefined;
}) {
  const { id, title, kind } = column;
  const order = sort === id ? "ascending" : sort === `-${id}` ? "descending" : undefined;
  return (
    <th scope="col" class={kind} data-column={id} aria-sort={order}>
      <button type="button" title={id} onClick={() => change({ sort: nextSort(column, sort) })}>
        {printable(title)}
      </button>
    </th>
  );
}

function Row({
  run,
  columns,
  isPicked,
  onPick,
}: {
  run: RunSummary;
  columns: readonly Column[];
  isPicked: boolean;
  onPick(isRange: boolean): void;
}) {
  return (
    <tr class={isPicked ? "is-picked" : undefined}>
      <td class="tick">
        <input
          type="checkbox"
          aria-label={`Tick ${run.name}`}
          checked={isPicked}
          onClick={({ shiftKey }) => onPick(shiftKey)}
        />
      </td>
      <th scope="row">
        <div class="name">
          <a href={runAddress(run.id)} title={run.name}>
            {printable(run.name)}
          </a>
          {run.tags.map((tag) => (
            <button key={tag} type="button" class="tag" onClick={() => change({ tag })}>
              {printable(tag)}
            </button>
          ))}
          {run.note && (
            <span class="has-note" role="img" aria-label={`Note: ${run.note}`} title={run.note}>
              ✎
            </span>
          )}
        </div>
      </th>
      <VerdictCells run={run} />
      {columns.map(({ id, title, kind, text, detail }) => {
        const shown = text(run);
        const isBad = kind === "metric" && /^NaN$|Infinity$/.test(shown);
        return (
          <td
            key={id}
            class={isBad ? `${kind} bad` : kind}
            data-column={id}
            data-label={title}
            title={detail?.(run)}
          >
            {shown}
          </td>
        );
      })}
    </tr>
  );
}

export function RunTable({
  runs: sorted,
  columns,
  view,
}: {
  runs: RunSummary[];
  columns: readonly Column[];
  view: View;
}) {
  const list = addressOf({ ...view, pick: undefined, show: undefined, hide: undefined });
  const box = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const drawn = useRef({ list, runs: sorted });
  if (left.list !== list) left = { list, limit: ROWS_AT_A_TIME, top: 0 };
  // New values must not move a row from under the pointer or the focus.
  const isHeld = drawn.current.list === list && box.current?.querySelector("tbody:hover, tbody:focus-within");
  const runs = isHeld ? keepOrder(sorted, drawn.current.runs) : sorted;
  drawn.current = { list, runs };

  function extend(): void {
    if (!box.current) return;
    const { scrollTop, scrollHeight, clientHeight } = box.current;
    left.top = scrollTop;
    if (left.limit >= runs.length || scrollHeight - scrollTop > 1.3 * clientHeight) return;
    left.limit += ROWS_AT_A_TIME;
    redraw({});
  }
  useLayoutEffect(() => box.current?.scrollTo({ top: left.top }), [list]);
  useLayoutEffect(extend);

  const picked = new Set(view.pick);
  const areAllPicked = runs.length > 0 && runs.every(({ id }) => picked.has(id));
  function pick(id: string, isRange: boolean): void {
    const ids = runs.map((run) => run.id);
    const [from, to] = [ids.indexOf(view.pick?.at(-1) ?? ""), ids.indexOf(id)];
    const between =
      isRange && from >= 0 && !picked.has(id)
        ? ids.slice(Math.min(from, to), Math.max(from, to) + 1)
        : undefined;
    change({ pick: between ? [...picked, ...between] : toggled(view.pick, id) }, { merge: true });
  }
  return (
    <div class="sheet" ref={box} onScroll={extend}>
      <table aria-rowcount={runs.length + 1}>
        <thead>
          <tr>
            <td class="tick">
              <input
                type="checkbox"
                aria-label="Tick all that are listed"
                checked={areAllPicked}
                onChange={() =>
                  change({ pick: areAllPicked ? undefined : [...picked, ...runs.map(({ id }) => id)] })
                }
              />
            </td>
            {[
              { id: "name", title: "Name", kind: "field" } as const,
              { id: "status", title: "Status", kind: "field" } as const,
              { id: "cause", title: "Why", kind: "field" } as const,
              ...columns,
            ].map((column) => (
              <Heading key={column.id} column={column} sort={view.sort} />
            ))}
          </tr>
        </thead>
        <tbody onPointerLeave={() => redraw({})}>
          {runs.slice(0, left.limit).map((run) => (
            <Row
              key={run.id}
              run={run}
              columns={columns}
              isPicked={picked.has(run.id)}
              onPick={(isRange) => pick(run.id, isRange)}
            />
          ))}
        </tbody>
      </table>
      {runs.length === 0 && (
        <p class="empty">
          No run matches. <a href="#runs">Show all runs</a>
        </p>
      )}
    </div>
  );
}
