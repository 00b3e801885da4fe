/** A line that the user is typing, on the last row. */
export interface Prompt {
  label: string;
  text: string;
  hint: string;
  /** The text has changed. */
  onEdit?(text: string): void;
  /** A key that is no edit, such as an arrow. */
  onKey?(key: string): void;
  onEnter?(text: string): void;
  onEscape?(): void;
}

const MAX_CHARS = 200;

/** Gives whether the prompt stays open. */
export function typeInto(prompt: Prompt, key: string): boolean {
  const before = prompt.text;
  if (key === "return") prompt.onEnter?.(before);
  else if (key === "escape") prompt.onEscape?.();
  else if (key === "ctrl+u") prompt.text = "";
  else if (key === "backspace") prompt.text = [...before].slice(0, -1).join("");
  else if ([...key].length > 1) prompt.onKey?.(key);
  else if (before.length < MAX_CHARS) prompt.text += key;
  if (prompt.text !== before) prompt.onEdit?.(prompt.text);
  return key !== "return" && key !== "escape";
}

/** Whether the text holds every word that was typed, in any order and case. */
export function hasWords(text: string, typed: string): boolean {
  const lower = text.toLowerCase();
  return typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}
