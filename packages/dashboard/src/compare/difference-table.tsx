import type { RunSummary, RunsComparison } from "@x/run-session/query-client";
import { printable } from "@x/user-text";
import { runAddress } from "../address/view.js";
import type { Line } from "../charts/metric-spec.js";
import { VerdictCells } from "../parts/verdict-cells.js";
import { type Fact, factsOf } from "./differences.js";

/** Past this many, settings go down the page and not across it. */
const MAX_SETTINGS_ACROSS = 6;

interface Props {
  comparison: RunsComparison;
  lines: readonly Line[];
  onHighlight(label: string | undefined): void;
  onRemove(id: string): void;
}

function Cell({ fact: { kind, cells }, index }: { fact: Fact; index: number }) {
  const text = cells[index];
  const tone =
    kind === "setting"
      ? index > 0 && text !== cells[0] && "changed"
      : /^NaN$|Infinity$/.test(text ?? "") && "bad";
  return (
    <td class={`${kind} ${tone || ""}`} title={text}>
      <span>{text || (kind === "setting" ? "not set" : "")}</span>
    </td>
  );
}

/** The legend of the overlay, and what differs. Settings that are not as in run A are marked. */
export function DifferenceTable({ comparison, lines, onHighlight, onRemove }: Props) {
  const { runs } = comparison;
  const facts = factsOf(comparison);
  const settings = facts.filter(({ kind }) => kind === "setting");
  const isTall = settings.length > MAX_SETTINGS_ACROSS;
  const across = facts.filter(({ kind }) => !isTall || kind !== "setting");
  const letter = (index: number) => <b class={`letter ${lines[index]?.color}`}>{lines[index]?.letter}</b>;
  const row = (run: RunSummary, index: number) => (
    <tr
      key={run.id}
      onPointerEnter={() => onHighlight(lines[index]?.label)}
      onPointerLeave={() => onHighlight(undefined)}
      onFocusIn={() => onHighlight(lines[index]?.label)}
      onFocusOut={() => onHighlight(undefined)}
    >
      <th scope="row">
        <div class="name">
          {letter(index)}
          <a href={runAddress(run.id)} title={run.name}>
            {printable(run.name)}
          </a>
          {runs.length > 1 && (
            <button
              type="button"
              class="quiet remove"
              aria-label={`Remove ${run.name}`}
              onClick={() => onRemove(run.id)}
            >
              ✕
            </button>
          )}
        </div>
      </th>
      <VerdictCells run={run} />
      {across.map((fact) => (
        <Cell key={fact.detail + fact.name} fact={fact} index={index} />
      ))}
    </tr>
  );
  return (
    <>
      <div class="sheet differences">
        <table aria-label="What differs">
          <thead>
            <tr>
              <th scope="col" data-column="name">
                Run
              </th>
              <th scope="col" data-column="status">
                Status
              </th>
              <th scope="col" data-column="cause">
                Why
              </th>
              {across.map(({ name, kind, detail }) => (
                <th key={detail + name} scope="col" class={kind} title={detail}>
                  {printable(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{runs.map(row)}</tbody>
        </table>
      </div>
      {isTall && (
        <div class="sheet differences tall">
          <table aria-label="Settings that differ">
            <thead>
              <tr>
                <th scope="col" data-column="name">
                  {settings.length} settings differ
                </th>
                {runs.map(({ id, name }, index) => (
                  <th key={id} scope="col" title={name}>
                    {letter(index)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {settings.map((fact) => (
                <tr key={fact.detail}>
                  <th scope="row">{printable(fact.detail ?? "")}</th>
                  {runs.map(({ id }, index) => (
                    <Cell key={id} fact={fact} index={index} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
