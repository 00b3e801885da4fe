import { printable } from "@x/user-text";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { hasWords } from "../charts/group-metrics.js";
import { Search } from "./controls.js";

const MAX_CHOICES = 200;

interface Props {
  title: string;
  searchLabel: string;
  choices: readonly { id: string; name: string; note: ComponentChildren; isOn: boolean }[];
  onToggle(id: string, isOn: boolean): void;
  onOpen(): void;
}

/** A button that opens a list to search and tick. */
export function Picker({ title, searchLabel, choices, onToggle, onOpen }: Props) {
  const popover = useId();
  const [search, setSearch] = useState("");
  const [isOpen, setIsOpen] = useState(false);
  const found = isOpen ? choices.filter(({ name }) => hasWords(name, search)) : [];
  return (
    <>
      <button type="button" class="last" popovertarget={popover}>
        {title}
      </button>
      <div
        id={popover}
        class="picker"
        popover="auto"
        onToggle={({ currentTarget, newState }) => {
          setIsOpen(newState === "open");
          if (newState !== "open") return;
          onOpen();
          currentTarget.querySelector("input")?.focus();
        }}
      >
        <Search isMinor label={searchLabel} value={search} onChange={setSearch} />
        <div>
          {found.slice(0, MAX_CHOICES).map(({ id, name, note, isOn }) => (
            <label key={id}>
              <input type="checkbox" checked={isOn} onChange={() => onToggle(id, !isOn)} />
              <span>{printable(name)}</span>
              <small>{note}</small>
            </label>
          ))}
          {found.length > MAX_CHOICES && (
            <p class="note">Type to find the other {found.length - MAX_CHOICES}.</p>
          )}
          {found.length === 0 && <p class="note">Nothing has such a name.</p>}
        </div>
      </div>
    </>
  );
}
