import { LIMITS, type RunDetail, type RunNotes } from "@x/run-session/query-client";
import { printable } from "@x/user-text";
import { useRef, useState } from "preact/hooks";
import { addressOf } from "../address/view.js";
import { announce, queries } from "../live/server.js";
import { Problem, State } from "../parts/controls.js";
import { formatTime } from "../runs/columns.js";

/** The run's name, and the tags and the note that are stored with it. */
export function RunHeader({ run }: { run: RunDetail }) {
  const [error, setError] = useState<Error>();
  const [tag, setTag] = useState("");
  /** What is being typed, which an update must not replace. It stays if it cannot be saved. */
  const [draft, setDraft] = useState<string>();
  /** What this page saved, until the server's own answer about the run catches up. */
  const [saved, setSaved] = useState<{ over: RunDetail; notes: RunNotes }>();
  const latest = useRef(run);
  latest.current = run;
  const { tags, note } = saved?.over === run ? saved.notes : run;

  async function save(changes: Partial<RunNotes>): Promise<boolean> {
    try {
      const notes = await queries.setNotes(run.id, changes);
      setSaved({ over: latest.current, notes });
      setError(undefined);
      announce([run.id]);
      return true;
    } catch (cause) {
      setError(new Error(`Not saved: ${(cause as Error).message}`));
      return false;
    }
  }
  async function addTag(event: Event): Promise<void> {
    event.preventDefault();
    if (!tag.trim()) return;
    setTag("");
    if (!(await save({ tags: [...new Set([...tags, tag.trim()])] }))) setTag(tag);
  }
  async function saveNote(): Promise<void> {
    if (draft === undefined || !(await save({ note: draft }))) return;
    setDraft((now) => (now === draft ? undefined : now));
  }

  return (
    <header class="run-header">
      <div class="title">
        <h1>{printable(run.name)}</h1>
        <State verdict={run.verdict} />
        <span class="note">
          {[run.trainer !== "generic" && run.trainer, run.startedAt && `started ${formatTime(run.startedAt)}`]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <a class="button last" href={addressOf({ page: "runs", runs: [], pick: [run.id] })}>
          Compare with…
        </a>
      </div>
      <form class="notes" onSubmit={addTag}>
        {tags.map((each) => (
          <span key={each} class="tag">
            <a href={addressOf({ page: "runs", runs: [], tag: each })}>{printable(each)}</a>
            <button
              type="button"
              aria-label={`Remove the tag ${each}`}
              onClick={() => save({ tags: tags.filter((other) => other !== each) })}
            >
              ✕
            </button>
          </span>
        ))}
        <input
          aria-label="Add a tag"
          placeholder="+ Add a tag"
          maxLength={LIMITS.tagChars}
          value={tag}
          onInput={({ currentTarget }) => setTag(currentTarget.value)}
          onBlur={addTag}
        />
        <textarea
          aria-label="Note"
          placeholder="Add a note"
          rows={1}
          maxLength={LIMITS.noteChars}
          value={draft ?? note}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onBlur={saveNote}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            void saveNote();
          }}
        />
      </form>
      <Problem error={error} />
    </header>
  );
}
