import type { QueryError, RunSummary } from "@x/run-session/query-client";
import { capitalized } from "@x/run-view/browser";
import type { ComponentChildren } from "preact";

interface SearchProps {
  label: string;
  hint?: string;
  value: string | undefined;
  onChange(text: string): void;
  /** Leaves the `/` key to another field. */
  isMinor?: boolean;
}

export function Search({ label, hint, value = "", onChange, isMinor }: SearchProps) {
  return (
    <input
      type="search"
      class="search"
      aria-label={label}
      aria-keyshortcuts={isMinor ? undefined : "/"}
      placeholder={hint ?? label}
      spellcheck={false}
      autocapitalize="off"
      value={value}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

export function Toggle(props: {
  isOn: boolean | undefined;
  onChange(isOn: boolean): void;
  children: ComponentChildren;
}) {
  return (
    <button type="button" aria-pressed={props.isOn === true} onClick={() => props.onChange(!props.isOn)}>
      {props.children}
    </button>
  );
}

export const State = ({ verdict }: Pick<RunSummary, "verdict">) => (
  <span class={`state ${verdict}`}>{capitalized(verdict)}</span>
);

export const Problem = ({ error }: { error: Error | undefined }) =>
  error ? (
    <p class="problem" role="alert">
      {capitalized(error.message)}
    </p>
  ) : null;

/** A page whose first answer has not come, or cannot. */
export function Waiting({ error }: { error: QueryError | undefined }) {
  return (
    <main class="empty" aria-busy={!error}>
      {error?.code === "not_found" ? (
        <>
          <h1>No such run</h1>
          <p>
            It may have been deleted, or be on another server. <a href="#runs">See all runs</a>.
          </p>
        </>
      ) : error ? (
        <Problem error={error} />
      ) : (
        <p class="loading">Loading…</p>
      )}
    </main>
  );
}
